/// @file
/// Takes data that come cell by cell to the coarser levels. deal.II side.
//: An equation may have a value for each cell of the user's mesh, such as a measured conductivity.
//: A coarser level needs values of its own. Each of its cells gets the mean of those that it holds.
//> `cell_values`
#pragma once

#include "step-05-helmholtz/local_operator.h"

#include <deal.II/grid/tria.h>

namespace course {

/// From values by the `active_cell_index` of `finest`, to those of this rank's cells of `level`.
/// That is `finest` itself, or a coarser mesh. All ranks must call the result, while both live.
template <int dim>
CellValues cell_values(const dealii::Triangulation<dim> &finest,
                       const dealii::Triangulation<dim> &level);

} // namespace course
