/// @file
/// The member functions of HelmholtzOperator. Kokkos side.
//: Now we put the pieces together. The operator keeps `CellMatrices`: the equation's stored data,
//: for a degree that is known only at run time. `visit` calls our lambda with the `CellMatrix` of
//: that degree. So each lambda is compiled for the degrees 1 to 8, as is one for `with_degree`.
//:
//: If all cells are affine, `CellMatrices` first calls `store` and `apply` to see whether $K$ is the
//: same throughout each cell. If so, it keeps that $K$ once a cell, and hands us a cell matrix that
//: reads less. Its numbers still come from your two functions.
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
//: is the load vector, less the operator applied to the lift. A cell loop always takes a `src`, also
//: where its kernel reads none.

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
