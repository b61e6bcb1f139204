/// @file
/// The diagonal of a vector's cell matrix, by sum factorisation. Kokkos side.
///
/// A diagonal entry joins one component to itself. So each slot is the scalar case of
/// quick_diagonal.h, with the block W_ab of its own component. A unit gradient along axis a gives that
/// block's column for all b, so a point is asked dim x dim times.
#pragma once

#include "support/tuning/quick_diagonal.h"

namespace course {

/// Adds the cells' shares of the diagonal of a VectorMatrix to `dst`, as a DiagonalKernel does.
template <typename VectorMatrix, typename Number>
struct DiagonalOfVector : QuickDiagonal<VectorMatrix, Number> {
  using Scalar = QuickDiagonal<VectorMatrix, Number>;   ///< has the sweeps
  using Evaluation = typename VectorMatrix::Evaluation; ///< fixes all sizes
  using Scalar::Scalar, Scalar::dim, Scalar::n;

  /// Does one batch.
  KOKKOS_FUNCTION void operator()(const typename Evaluation::Batch &batch,
                                  const DeviceVector<Number> &dst,
                                  const DeviceVector<Number> &src) const
  {
    if (!uses<Trick::diagonal> || batch.data.cells.batch_masks[batch.index] != 0)
      return this->by_experiment(batch, dst, src);

    const Evaluation phi(batch);
    Evaluation::Array::template for_each_entry<n>(
        batch.team, [&](const int i) { phi.values.template entry<n>(i) = 0; });
    for (int a = 0; a < dim; ++a) {
      phi.apply_for_each_quad_point([&](const QuadPoint &q) { fill(phi, a, q); });
      for (int b = 0; b < dim; ++b)
        compiled_once([&team = batch.team, this, a, b, term = phi.gradients[b], sum = phi.values] {
          this->add(team, a + 1, b + 1, term, sum);
        });
    }
    phi.distribute_local_to_global(dst);
  }

private:
  /// Sets the gradient array b of each component to its W_ab at `q`.
  KOKKOS_FORCEINLINE_FUNCTION void fill(const Evaluation &phi, const int a,
                                        const QuadPoint &q) const
  {
    typename Evaluation::Gradient inverse = phi.inverse_jacobian(q);
    typename Evaluation::Value along;
    for (int d = 0; d < dim; ++d)
      along += inverse[d] * Number(d == a);
    for (int c = 0; c < dim; ++c)
      compiled_once([&] {
        typename Evaluation::Gradient unit;
        typename Evaluation::Value pick;
        for (int d = 0; d < dim; ++d) {
          pick[d] = Number(d == c);
          unit[d] = along * pick[d];
        }
        auto row = pick * this->by_experiment.cell_matrix.flux(unit, q) * phi.JxW(q);
        for (int b = 0; b < dim; ++b)
          phi.gradients[b].template entry<n>(phi.of_component(q, c).in_batch) = inverse[b] * row;
      });
  }
};

} // namespace course
