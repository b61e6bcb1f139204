/// @file
/// Prolongation and restriction across ranks. deal.II side.
//: ## The transfer across ranks
//:
//: The patches are cells with global DoF numbers, so step 6 knows what to do with them. Their
//: ghosts are not those of the coarse operator, so the transfer keeps a coarse vector of its own.
//: Read the two functions side by side: each line of one is the transpose of a line of the other,
//: in reverse order.
#pragma once

#include "device.h"
#include "patches.h"

#include "step-06-mpi/ghost_exchange.h"

namespace course {

/// Interpolates between two neighbouring levels. All ranks must make the same calls.
template <int dim, typename Number>
class Transfer {
public:
  using Vector = SolverVector<Number>; ///< on either level, with the owned entries first

  /// `coarse` is the lower of the two levels.
  Transfer(Patches<dim> patches, const LocalCells<dim> &coarse)
      : Transfer(
            LocalCells<dim>(std::move(patches.cells), coarse.partitioner->locally_owned_range()),
            patches.fine_indices)
  {
  }

  /// Adds the prolongation of `coarse` to `fine`.
  void prolongate_and_add(Vector &fine, const Vector &coarse) const
  {
    exchange.clear_ghosts(ghosted);
    copy_entries(ghosted, coarse, n_owned);
    exchange.start_update(ghosted);
    exchange.finish_update(ghosted);
    local.prolongate_and_add(fine, ghosted);
  }

  /// Sets `coarse` to the restriction of `fine`.
  void restrict_to(Vector &coarse, const Vector &fine) const
  {
    ghosted = 0;
    local.restrict_and_add(ghosted, fine);
    exchange.compress(ghosted);
    copy_entries(coarse, ghosted, n_owned);
  }

private:
  Transfer(LocalCells<dim> patches, const std::vector<int> &fine_indices)
      : local(in_one_part(patches.cells), fine_indices), exchange(*patches.partitioner),
        n_owned(patches.partitioner->locally_owned_size()), ghosted(patches.cells.n_dofs)
  {
  }

  /// The messages are small, and not worth two more launches to hide.
  static const CellList<dim> &in_one_part(CellList<dim> &cells)
  {
    cells.parts.assign(cells.size(), 0);
    return cells;
  }

  PatchTransfer<dim, Number> local;
  GhostExchange<Number> exchange;
  Index n_owned;
  mutable Vector ghosted;
};

} // namespace course
