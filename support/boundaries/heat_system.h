/// @file
/// Step 9's linear system on any number of ranks, with multigrid. deal.II side. Link `heat`.
#pragma once

#include "step-05-helmholtz/discretization.h"
#include "step-09-boundaries/device.h"
#include "support/boundaries/free_pieces.h"
#include "support/core/timing.h"

#include <optional>

namespace course {

/// The system of a HeatData on one mesh. All ranks must make the same calls.
template <int dim>
class HeatSystem {
public:
  using HostVector = typename HeatData<dim>::HostVector; ///< a solution
  using Vector = DistributedVector<double>;              ///< on the device

  /// Sets up the operator. Both arguments must outlive it.
  HeatSystem(const Discretization<dim> &space, const HeatData<dim> &data);

  /// Verifies, times or solves, as the options say, and enters the results in `cycle`. `clock` has
  /// run since the set-up began. Without a solve, the result is empty.
  HostVector run(const Stopwatch &clock, Cycle &cycle) const;

private:
  using Inverse = std::function<void(Vector &, const Vector &)>;

  template <typename Number>
  Factory<dim, Number> on_levels(const Samples &shifted_a) const;
  FaceSamples<dim> coarse_H(const CellList<dim> &cells, const CellValues &from_finest) const;
  Inverse make_inverse(const Vector &inverse_diagonal) const;
  Vector solve(const Stopwatch &clock, Cycle &cycle) const;
  void verify(Cycle &cycle) const;

  const Discretization<dim> &space;
  const HeatData<dim> &data;
  Samples k, a, f; // on the finest level
  FaceSamples<dim> H, g;
  std::vector<bool> held; // for each cell
  double least_k = 0, contrast = 1;
  int jump_level = 0; // of the coarsest mesh that has no jump of k inside its cells
  std::optional<DistributedSystem<dim>> A;
  std::optional<FreePieces<dim>> free;
};

} // namespace course
