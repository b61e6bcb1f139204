/// @file
/// A scalar function beside a vector, in the same cell loop. Kokkos side.
//: ## A second field
//:
//: The two fields must meet at the same points, in the same batch. So the pressure gets no `MatrixFree`
//: of its own. It borrows the velocity's, with its schedule, its points and its geometry. Only three things
//: are its own: its nodes, its indices, and its copy of the masks, which has one for each cell where the velocity has `dim`.
#pragma once

#include "step-10-elasticity/fe_vector_evaluation.h"

namespace course {

/// The arrays of `first`, with the nodes and the indices of the scalar `list`, which has the same cells.
template <int dim>
typename MatrixFree<dim>::Device second_field(const MatrixFree<dim> &first,
                                              const CellList<dim> &list)
{
  typename MatrixFree<dim>::Device device = first.device();
  device.nodes = list.nodes;
  device.cells.dof_indices =
      interleave<double>(list.dof_indices, power(int(list.nodes.size()), dim), device.schedule);
  std::vector<Mask> masks;
  for (const Index cell : device.schedule.cells)
    masks.push_back(cell >= 0 ? list.masks[cell] : 0);
  device.cells.masks = DeviceVector<Mask>(masks);
  device.cells.all_free = DeviceVector<bool>(device.cells.all_free.size());
  // Cells of one colour share no free velocity. They may still share a pressure.
  device.cells.atomic = Kokkos::DefaultExecutionSpace().concurrency() > 1;
  return device;
}

//: The evaluation is step 3's, with two arguments that we have seldom set. It has more points than nodes, and
//: only as many slots as the velocity has packs of cells. Its points come from the velocity's loop, which counts
//: in slots of its own. `own` translates.

/// Evaluates and integrates the values of a scalar function, at the `n_q` points a direction of a vector.
template <int dim, int degree, int n_q, int packs = packs_per_team(dim, n_q, dim)>
class FESecondEvaluation : FEEvaluation<dim, degree, n_q, double, HangingNodes, packs> {
  using Scalar = FEEvaluation<dim, degree, n_q, double, HangingNodes, packs>;

public:
  using Scalar::evaluate, Scalar::integrate;
  using Scalar::read_dof_values, Scalar::distribute_local_to_global;
  using typename Scalar::Data;

  /// Claims what is left of the scratch of the vector's `batch`. `data` is from second_field().
  template <typename Batch>
  KOKKOS_FORCEINLINE_FUNCTION FESecondEvaluation(const Batch &batch, const Data &data)
      : Scalar({batch.team, data, batch.index, batch.scratch})
  {
    //> What the race checker must know of that
    if constexpr (checks_kernels) {
      this->n_dealt = 0;
      Kokkos::parallel_for(Kokkos::TeamThreadRange(batch.team, packs * Scalar::n_q_points),
                           [&](int) { ++this->n_dealt; });
    }
    //<
  }

  /// The value at the vector's point `q`.
  KOKKOS_FORCEINLINE_FUNCTION Pack<double> get_value(const QuadPoint &q) const
  {
    return Scalar::get_value(own(q));
  }

  /// Submits the factor of the test function there.
  KOKKOS_FORCEINLINE_FUNCTION void submit_value(const Pack<double> &value, const QuadPoint &q) const
  {
    Scalar::submit_reference_value(value * this->data.cells.JxW(q), own(q));
  }

private:
  KOKKOS_FORCEINLINE_FUNCTION QuadPoint own(QuadPoint q) const
  {
    q.in_batch = int(q.scheduled_point - Offset(this->batch) * packs * Scalar::n_q_points);
    return q;
  }
};

} // namespace course
