/// @file
/// Finds the patches between two levels. deal.II side.
//: ## Finding the patches
//:
//: Between two degrees on one mesh, a patch is a cell. Between two meshes the degree is 1, and a
//: patch is a coarse cell with 3 nodes a direction: the vertices of its children. Those are the
//: nodes of Q2, so one kernel serves both. A cell that was not coarsened is a patch that uses only
//: its corners.
#pragma once

#include "step-06-mpi/partition.h"

#include <deal.II/grid/tria.h>

namespace course {

/// The patches that hold this rank's fine cells.
template <int dim>
struct Patches {
  CellList<dim> cells;           ///< with the coarse level's global DoF numbers, and no geometry
  std::vector<int> fine_indices; ///< for each point of each patch: a free, owned DoF or -1
};

/// `coarse` has the same cells as `fine`, with the coarser_degree().
template <int dim>
Patches<dim> patches_between_degrees(const LocalCells<dim> &fine, const LocalCells<dim> &coarse);

/// Both have degree 1, and `coarse_mesh` lacks at most one level of `fine_mesh` anywhere. All ranks
/// must call it.
template <int dim>
Patches<dim> patches_between_meshes(const LocalCells<dim> &fine, const LocalCells<dim> &coarse,
                                    const dealii::Triangulation<dim> &fine_mesh,
                                    const dealii::Triangulation<dim> &coarse_mesh);

} // namespace course
