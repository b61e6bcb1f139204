/// @file
/// From global DoF numbers to those of one rank. deal.II side.
//: ## Owned DoFs and ghosts
//:
//: On a distributed mesh, step 3's `list_cells` gives each rank its own cells, with global DoF
//: numbers. A rank cannot afford a vector of that length. So we renumber: the DoFs that it owns
//: come first, and its ghosts follow. deal.II's `Partitioner` keeps that map, and finds out who
//: else needs what.
#pragma once

#include "support/core/cell_lists.h"

#include <deal.II/base/mpi.h>
#include <deal.II/base/partitioner.h>

#include <memory>

namespace course {

/// Who owns which DoFs, and who has ghosts of them.
using Partitioner = dealii::Utilities::MPI::Partitioner;

/// The parts of a distributed cell loop, in the order in which they run.
enum Part {
  inner_before, ///< cells without ghosts, for while the ghosts' values arrive
  border,       ///< cells with ghosts
  inner_after   ///< cells without ghosts, for while the ghosts' sums leave
};

/// One rank's cells, in its own numbering.
template <int dim>
struct LocalCells {
  /// Renumbers `global`, and sorts its cells into parts. All ranks must call it.
  LocalCells(CellList<dim> global, const dealii::IndexSet &owned);

  /// The global number of the local DoF `i`. A mark stays.
  Index global(const Index i) const
  {
    return i < 0 ? ~Index(partitioner->local_to_global(~i)) : partitioner->local_to_global(i);
  }

  CellList<dim> cells;                            ///< with local numbers
  std::shared_ptr<const Partitioner> partitioner; ///< between local and global numbers
};

} // namespace course
