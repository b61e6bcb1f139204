/// @file
/// The member functions of HelmholtzOperator. Kokkos side.
//: Now we put the pieces together. The user picks the degree at run time, but a kernel needs it as
//: a template parameter. `with_degree(p, body)`, from `support/core/dispatch.h`, joins the two. It
//: compiles the lambda `body` for each degree from 1 to 8, and calls the version for `p`. The
//: lambda's argument carries the degree in its type, and `decltype(degree)::value` reads it as a
//: constant.
//:
//: The operator's `Matrices` are a `CellMatrices`, which makes and keeps the equation's
//: `StoredData`. Its `visit` uses `with_degree` to call our lambda with the `CellMatrix` of the
//: mesh's degree. $K$ and $\mu$ hold all that we need of the mapping, so `MatrixFree` stores no
//: geometry.
//:
//: If all cells are affine, as on the cube, `visit` hands us a faster cell matrix, which keeps the
//: geometry once a cell. Its numbers come from your two functions, and the set-up drops it unless it
//: agrees with them at every point. If you edit `CellMatrix` itself, try that on the ball.
#pragma once

#include "helmholtz.h"
#include "helmholtz_operator.h"

#include "support/equation/cell_matrices.h"

namespace course {

/// What a HelmholtzOperator keeps on the device.
template <int dim, typename Number>
struct HelmholtzOperator<dim, Number>::Matrices : CellMatrices<Helmholtz<dim>, dim, Number> {
};

template <int dim, typename Number>
HelmholtzOperator<dim, Number>::HelmholtzOperator(const CellList<dim> &cells, const HostFunction &a,
                                                  const Scatter scatter)
{
  matrix_free.reinit(cells, {scatter, /* store_geometry: */ false});
  const Helmholtz<dim> equation{Coefficient(a, matrix_free)};
  matrices = std::make_shared<Matrices>(Matrices{{matrix_free, equation}});
}

template <int dim, typename Number>
void HelmholtzOperator<dim, Number>::add_product(Vector &dst, const Vector &src, const int part,
                                                 const bool reads_fixed) const
{
  matrices->visit([&](auto cell_matrix) {
    const ProductKernel<decltype(cell_matrix)> kernel{cell_matrix, reads_fixed};
    matrix_free.cell_loop(kernel, dst.device(), src.device(), part);
  });
}

template <int dim, typename Number>
void HelmholtzOperator<dim, Number>::vmult(Vector &dst, const Vector &src) const
{
  require(&dst != &src, "dst and src are the same vector. vmult cannot work in place: use two.");
  dst = 0;
  add_product(dst, src, matrix_free.all_parts);
  matrix_free.copy_constrained_values(dst.device(), src.device());
}

//: The diagonal gets a 1 at each constrained DoF, for its row of the identity. The right-hand side
//: is the load vector, less the operator applied to the lift. `Weighted` multiplies a function by
//: `JxW`, here the `Coefficient` that we make of $f$. A cell loop always takes a `src`, also where
//: its kernel reads none.

template <int dim, typename Number>
SolverVector<Number> HelmholtzOperator<dim, Number>::diagonal() const
{
  Vector result = make_vector();
  matrices->visit([&](auto cell_matrix) {
    const DiagonalKernel<decltype(cell_matrix)> kernel{cell_matrix};
    matrix_free.cell_loop(kernel, result.device(), make_vector().device());
  });
  matrix_free.set_constrained_values(result.device(), 1);
  return result;
}

template <int dim, typename Number>
SolverVector<Number> HelmholtzOperator<dim, Number>::right_hand_side(const HostFunction &f,
                                                                     const Vector &g) const
{
  const auto weighted_f =
      matrix_free.evaluate_coefficients(Weighted<Coefficient>{{f, matrix_free}});
  Vector load = make_vector(), lift = make_vector();
  with_degree(matrix_free.degree(), [&](const auto degree) {
    const LoadKernel<dim, decltype(degree)::value, Number> kernel{weighted_f};
    matrix_free.cell_loop(kernel, load.device(), g.device());
  });
  add_product(lift, g, matrix_free.all_parts, /* reads_fixed: */ true);
  load.add(-1, lift);
  return load;
}

template <int dim, typename Number>
SolverVector<Number>
HelmholtzOperator<dim, Number>::make_free_vector(const std::vector<double> &values) const
{
  Vector vector(values);
  matrix_free.set_constrained_values(vector.device(), 0);
  return vector;
}

} // namespace course
