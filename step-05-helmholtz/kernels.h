/// @file
/// The product, the diagonal and the load, for any equation. Kokkos side.
//: ## The cell matrix
//:
//: Nothing in this file names Helmholtz. We start with $A_e = B^T W B$, applied to the DoF values
//: in scratch. It is the middle of step 3's operator, with the equation's `apply` as $W$. All of
//: the mapping is in what we stored, so we stay on the reference cell. `StoredData` has called
//: `store` for all points, and `stored(q)` gives the result back, with a pack for each double.
//:
//: `shape` holds step 2's 1D matrices. Its type, `ReadingAhead`, changes only the speed, and step 8
//: opens it.
#pragma once

#include "step-04-hanging-nodes/hanging_nodes.h"
#include "support/equation/stored_data.h"
#include "support/tuning/read_ahead.h"

namespace course {

/// Multiplies by the cell matrices of `Equation`.
template <typename Equation, int dim, int degree, typename Number>
struct CellMatrix {
  using Evaluation = FEEvaluation<dim, degree, degree + 1, Number, HangingNodes>; ///< all sizes

  StoredData<Equation, Number> stored; ///< for all points

  /// Replaces the DoF values of `phi` by their product with the cell matrix.
  KOKKOS_FORCEINLINE_FUNCTION void apply(const typename Evaluation::Batch &batch,
                                         const Evaluation &phi) const
  {
    const ReadingAhead<dim, degree + 1, Number> shape(batch);
    phi.evaluate(Evaluate::both, shape);
    phi.apply_for_each_quad_point([&](const QuadPoint &q) {
      auto w = Equation::apply(stored(q), {phi.get_value(q), phi.get_reference_gradient(q)});
      phi.submit_reference_value(w.value, q);
      phi.submit_reference_gradient(w.gradient, q);
    });
    phi.integrate(Evaluate::both, shape);
  }
};

//: ## Three kernels
//:
//: The product is a gather, the cell matrix and a scatter. It can also read the fixed DoFs, those
//: with a boundary value. We need that once, to move the boundary values to the right-hand side.

/// Adds the product with `src` to `dst`.
template <typename CellMatrix>
struct ProductKernel {
  using Evaluation = typename CellMatrix::Evaluation; ///< fixes all sizes
  using Vector = typename Evaluation::Vector;         ///< what it acts on
  static constexpr const char *label = "product";     ///< for profilers

  CellMatrix cell_matrix; ///< with the equation's data
  bool reads_fixed;       ///< whether fixed DoFs count, or are read as zero

  /// Does one batch.
  KOKKOS_FUNCTION void operator()(const typename Evaluation::Batch &batch, const Vector &dst,
                                  const Vector &src) const
  {
    Evaluation phi(batch);
    if (reads_fixed)
      phi.read_dof_values_plain(src);
    else
      phi.read_dof_values(src);
    cell_matrix.apply(batch, phi);
    phi.distribute_local_to_global(dst);
  }
};

//: The diagonal entry $A_{ii}$ is a sum over the cells that hold DoF $i$. Each cell finds its share
//: by experiment: apply the cell matrix to unit vector $j$, and keep entry $j$ of the result. On a
//: cell that hangs, the matrix that counts is $H_e^T A_e H_e$, so the experiment must include the
//: interpolation and its transpose. `resolve_constraints` applies $H_e$, and with `<true>` it
//: applies $H_e^T$. Applying them to the finished diagonal would give a wrong one.
//:
//: `apply_for_each_dof` counts through the DoFs of all cells of the batch, so `i % n` is the number
//: of a DoF in its own cell. `submit_dof_value` sets that DoF to 1 or 0. `distribute_one_dof`
//: scatters entry $j$ of each cell, and no other. The last barrier keeps the next experiment from
//: overwriting a result that a slower thread has yet to read.

/// Adds the cells' shares of the diagonal to `dst`.
template <typename CellMatrix>
struct DiagonalKernel {
  using Evaluation = typename CellMatrix::Evaluation; ///< fixes all sizes
  using Vector = typename Evaluation::Vector;         ///< what it acts on
  static constexpr const char *label = "diagonal";    ///< for profilers

  CellMatrix cell_matrix; ///< with the equation's data

  /// Does one batch.
  KOKKOS_FUNCTION void operator()(const typename Evaluation::Batch &batch, const Vector &dst,
                                  const Vector &) const
  {
    constexpr int n = Evaluation::dofs_per_cell;
    Evaluation phi(batch);
    for (int j = 0; j < n; ++j) {
      phi.apply_for_each_dof([&](const int i) { phi.submit_dof_value(int(i % n == j), i); });
      phi.resolve_constraints();
      cell_matrix.apply(batch, phi);
      phi.template resolve_constraints<true>();
      phi.distribute_one_dof(dst, j);
      batch.team.team_barrier();
    }
  }
};

//: The load vector $(f, v)$ is the second half of an operator: submit, integrate, scatter.

/// Adds the integrals of f times each shape function to `dst`.
template <typename Sizes, typename Number>
struct LoadKernel {
  using Evaluation = Sizes;                    ///< an FEEvaluation
  using Vector = typename Evaluation::Vector;  ///< of the result
  static constexpr const char *label = "load"; ///< for profilers

  PointData<Number> weighted_f; ///< f times JxW

  /// Does one batch.
  KOKKOS_FUNCTION void operator()(const typename Evaluation::Batch &batch, const Vector &dst,
                                  const Vector &) const
  {
    Evaluation phi(batch);
    phi.apply_for_each_quad_point(
        [&](const QuadPoint &q) { phi.submit_reference_value(weighted_f(q), q); });
    phi.integrate(Evaluate::values);
    phi.distribute_local_to_global(dst);
  }
};

} // namespace course
