/// @file
/// The mass and Laplace operators. Kokkos side.
//: ## An operator in six lines
//:
//: We begin with the goal. Here are the five factors of the operator, from right to left, each as
//: one call. `phi` is an `FEEvaluation`: our function $u_h$ on the cells of one *batch*, the few
//: cells that a team works on together. The lambda in the middle is the weak form,
//: $(a u, v) + (\nabla u, \nabla v)$, where $v$ is the test function and $(u, v)$ the integral of
//: $u v$. It is the only part that changes with the equation.
//:
//: We call such a functor an *operation*. As in deal.II, `src` is the vector that we multiply, and
//: `dst` takes the result. `terms` says which of the two terms we want. `a(q)` looks up the
//: coefficient at the point `q`.
//:
//: `operator()` is `const`, and must be: all threads share the one functor. Whatever belongs to a
//: thread or a cell goes in a local variable.
#pragma once

#include "fe_evaluation.h"

namespace course {

/// The operator of (a u, v), of (grad u, grad v), or of their sum.
template <typename FEEvaluationType, typename Number>
struct MassAndLaplace {
  using Evaluation = FEEvaluationType;                     ///< fixes all sizes
  static constexpr const char *label = "mass and Laplace"; ///< for profilers

  Evaluate terms;      ///< values: the mass term; gradients: the Laplace term
  PointData<Number> a; ///< the coefficient of the mass term

  /// Adds one batch's share of the product with `src` to `dst`.
  KOKKOS_FUNCTION void operator()(const typename Evaluation::Batch &batch,
                                  const DeviceVector<Number> &dst,
                                  const DeviceVector<Number> &src) const
  {
    Evaluation phi(batch);
    phi.read_dof_values(src);
    phi.evaluate(terms);
    phi.apply_for_each_quad_point([&](const QuadPoint &q) {
      if (terms != Evaluate::gradients)
        phi.submit_value(a(q) * phi.get_value(q), q);
      if (terms != Evaluate::values)
        phi.submit_gradient(phi.get_gradient(q), q);
    });
    phi.integrate(terms);
    phi.distribute_local_to_global(dst);
  }
};

//: A coefficient is a functor of one point. `evaluate_coefficients`, below, calls it for all
//: points, and keeps the results in a `PointData`. `point.x` is the position in the real cell.

/// The coefficient a(x) = 1 + `curvature` |x|^2.
struct Paraboloid {
  double curvature; ///< zero gives the plain mass matrix

  /// The value at `point`.
  template <int dim>
  KOKKOS_FUNCTION double operator()(const MappedPoint<dim> &point) const
  {
    return 1 + curvature * point.x.norm_square();
  }
};

//: A `MatrixFree` stands for the mesh, and its `cell_loop` is the sum over $e$. A whole product has
//: three parts: start from zero, as a new vector does, add the cells, and copy the entries of the
//: constrained DoFs, such as those on the boundary. The cells leave those alone. The copy gives the
//: operator the rows of the identity there, which keeps it invertible and symmetric.

/// The product of the operator with `src`, from host to host.
template <typename Evaluation, int dim, typename Number>
std::vector<double> apply_operator(const MatrixFree<dim, Number> &matrix_free, const Evaluate terms,
                                   const double curvature, const std::vector<double> &src)
{
  const MassAndLaplace<Evaluation, Number> operation{
      terms, matrix_free.evaluate_coefficients(Paraboloid{curvature})};
  const DeviceVector<Number> u(src), Au(u.size());
  matrix_free.cell_loop(operation, Au, u);
  matrix_free.copy_constrained_values(Au, u);
  return to_host<double>(Au.view());
}

} // namespace course
