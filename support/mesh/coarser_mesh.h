/// @file
/// The next mesh of multigrid's global coarsening. deal.II side. Link `multigrid`.
#pragma once

#include <deal.II/grid/tria.h>

#include <memory>

namespace course {

/// The distributed mesh `fine`, after each family of active cells has merged, unless that would leave
/// neighbours two levels apart. It is shared out anew. All ranks must call it.
template <int dim>
std::unique_ptr<const dealii::Triangulation<dim>>
coarser_mesh(const dealii::Triangulation<dim> &fine);

} // namespace course
