/// @file
/// Finds where cells hang, and points their indices to the coarse neighbours. deal.II side.
//: The second call puts them into our form. For each cell it writes the mask, and swaps the indices
//: on the hanging faces and edges for the neighbour's. Step 3's `list_cells` has a place for both.
//: The cells are coloured afterwards, which matters: two cells that never touch may now write to
//: the same entry.
//:
//: On a curved mesh, deal.II's `MappingQ` bends each cell by itself, and may leave gaps at hanging
//: faces. Our `WatertightMapping` gives the fine side the shape of the coarse one.
#pragma once

#include "constraints.h"
#include "mask.h"

#include "step-03-fe-evaluation/list_cells.h"
#include "support/mesh/watertight_mapping.h"

namespace course {

/// As list_cells(), for a mesh with hanging nodes. `constraints` must hold their constraints.
/// Kernels need the policy HangingNodes. On curved cells, `mapping` must be a WatertightMapping.
template <int dim>
CellList<dim> list_cells_with_masks(const dealii::MappingQ<dim> &mapping,
                                    const dealii::DoFHandler<dim> &dof_handler,
                                    const dealii::AffineConstraints<double> &constraints,
                                    const dealii::Quadrature<1> &quadrature);

} // namespace course
