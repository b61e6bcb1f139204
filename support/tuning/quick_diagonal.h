/// @file
/// The diagonal of a cell matrix by sum factorisation. Kokkos side.
//: ## A quicker diagonal
//:
//: Step 5 finds the diagonal by experiment, with one cell product for each DoF of a cell. At Q4
//: that is 125 of them, and on a core it takes nearly as long as a whole solve with multigrid.
//:
//: Write $B_0$ for the values of the shape functions at the points, and $B_1$ to $B_3$ for their
//: derivatives. The equation's `apply` is a small matrix $W$ at each point, and
//: $$A_{ii} = \sum_{a, b} \sum_q W_{ab}(q) \, B_a(q, i) \, B_b(q, i).$$
//: Both factors are products of 1D entries, from $S$ or from $G$. So their product is one too, with
//: $S_{qi}^2$, $S_{qi} G_{qi}$ or $G_{qi}^2$ along each axis. The sum over $q$ is then three sweeps.
//: The pairs $(a, b)$ and $(b, a)$ share them, which leaves 30 sweeps in place of 1,500.
//:
//: On a cell that hangs, the shape functions are no such products. A batch that has one takes step
//: 5's kernel.
#pragma once

#include "shortcuts.h"

#include "step-05-helmholtz/kernels.h"

namespace course {

/// What the equation of `matrix` does with `u` at the point `q`.
template <typename Equation, int dim, int degree, typename Number>
KOKKOS_FORCEINLINE_FUNCTION Terms<dim, Pack<Number>>
at_point(const CellMatrix<Equation, dim, degree, Number> &matrix, const QuadPoint &q,
         const Terms<dim, Pack<Number>> &u)
{
  return Equation::apply(matrix.stored(q), u);
}

/// Adds the cells' shares of the diagonal to `dst`, as a DiagonalKernel does.
template <typename CellMatrix, typename Number>
struct QuickDiagonal {
  using Evaluation = typename CellMatrix::Evaluation; ///< fixes all sizes
  using Array = typename Evaluation::Array;           ///< in scratch
  static constexpr int dim = Array::dim;              ///< the number of axes
  static constexpr int n = Array::n;                  ///< nodes, and points, along each
  static constexpr const char *label = "diagonal";    ///< for profilers

  DiagonalKernel<CellMatrix> by_experiment; ///< has the cell matrix
  Matrix<n, n, Number> squares[3];          ///< transposed, with 0, 1 and 2 derivatives

  /// `kernel` belongs to `matrix_free`.
  QuickDiagonal(const DiagonalKernel<CellMatrix> &kernel,
                const MatrixFree<dim, Number> &matrix_free)
      : by_experiment(kernel)
  {
    const auto &device = matrix_free.device();
    for (int i = 0; i < n; ++i)
      for (int q = 0; q < n; ++q) {
        const double S = lagrange(Shape::value, device.nodes, i, device.points[q]);
        const double G = lagrange(Shape::derivative, device.nodes, i, device.points[q]);
        squares[0].entries[i][q] = Number(S * S);
        squares[1].entries[i][q] = Number(S * G);
        squares[2].entries[i][q] = Number(G * G);
      }
  }

  /// Does one batch.
  KOKKOS_FUNCTION void operator()(const typename Evaluation::Batch &batch,
                                  const DeviceVector<Number> &dst,
                                  const DeviceVector<Number> &src) const
  {
    const CellData<dim, Number> &cells = batch.data.cells;
    if (n == 2 || !uses<Trick::diagonal> || cells.batch_masks[batch.index] != 0)
      return by_experiment(batch, dst, src);

    const Array sum(batch.scratch), term(batch.scratch);
    Array::template for_each_entry<n>(batch.team, [&](int i) { sum.template entry<n>(i) = 0; });
    for (int a = 0; a <= dim; ++a)
      for (int b = 0; b <= a; ++b) {
        fill(batch, a, b, term);
        compiled_once([&team = batch.team, this, a, b, term, sum] { add(team, a, b, term, sum); });
      }

    const BatchIndices<Array, n, Number> indices(cells, batch.index);
    Array::template for_each_entry<n>(batch.team, [&](const int i) {
      const Pack<Number> entry = sum.template entry<n>(i);
      for (int l = 0; l < n_lanes<Number>; ++l)
        if (const int index = indices(i, l); index >= 0 && cells.atomic)
          Kokkos::atomic_add(&dst[index], Number(lane(entry, l)));
        else if (index >= 0)
          dst[index] += lane(entry, l);
    });
  }

protected:
  //: We ask the equation for $W$, by handing it unit vectors. So the diagonal follows each edit of
  //: `apply`, as step 5's does.

  /// Sets `term` to W_ab + W_ba at each point, or to W_aa.
  KOKKOS_FORCEINLINE_FUNCTION void fill(const typename Evaluation::Batch &batch, const int a,
                                        const int b, const Array &term) const
  {
    Terms<dim, Pack<Number>> units[2];
    for (int k = 0; k < 2; ++k) {
      units[k].value = Number((k == 0 ? a : b) == 0);
      for (int d = 0; d < dim; ++d)
        units[k].gradient[d] = Number((k == 0 ? a : b) == d + 1);
    }
    const Offset before = Offset(batch.index) * Array::slots;
    share_out_points<dim, n>(batch.team, [&](const int i, const int slot, const int *at) {
      const QuadPoint q{i, before + slot, before * power(n, dim) + i, {at[0], at[1], at[2]}};
      Pack<Number> both = 0;
      for (int k = 0; k < 2; ++k) {
        const auto w = at_point(by_experiment.cell_matrix, q, units[k]);
        both += w.value * units[1 - k].value + w.gradient * units[1 - k].gradient;
      }
      term.template entry<n>(i) = both * Number(a == b ? 0.5 : 1);
    });
    batch.team.team_barrier();
  }

  /// Takes `term` from the points to the nodes, and adds it to `sum`.
  template <int axis = 0>
  KOKKOS_FORCEINLINE_FUNCTION void add(const Team &team, const int a, const int b,
                                       const Array &term, const Array &sum) const
  {
    constexpr bool is_last = axis + 1 == dim;
    promise_size(team);
    sweep<axis, is_last ? Write::add : Write::overwrite>(
        team, squares[int(a == axis + 1) + int(b == axis + 1)], term, is_last ? sum : term);
    team.team_barrier();
    if constexpr (!is_last)
      add<axis + 1>(team, a, b, term, sum);
  }
};

/// @cond
template <typename CellMatrix, int dim, typename Number>
QuickDiagonal(DiagonalKernel<CellMatrix>, MatrixFree<dim, Number>)
    -> QuickDiagonal<CellMatrix, Number>;
/// @endcond

} // namespace course
