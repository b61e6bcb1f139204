/// @file
/// Asks a mapping for a cell's shape. deal.II side.
#pragma once

#include <deal.II/dofs/dof_handler.h>
#include <deal.II/fe/mapping_q.h>
#include <deal.II/grid/tria.h>

namespace course {

/// The places that `mapping` takes its own nodes to in `cell`, in deal.II's order.
template <int dim>
std::vector<dealii::Point<dim>>
support_points(const dealii::MappingQ<dim> &mapping,
               const typename dealii::Triangulation<dim>::cell_iterator &cell)
{
  // The function is a protected member, which a derived class may name.
  struct Open : dealii::MappingQ<dim> {
    using dealii::MappingQ<dim>::compute_mapping_support_points;
  };
  return (mapping.*&Open::compute_mapping_support_points)(cell);
}

/// Those of all `cells`, as a CellList keeps them. Step 3's list_cells.cc defines it.
template <int dim>
std::vector<double> all_support_points(
    const dealii::MappingQ<dim> &mapping,
    const std::vector<typename dealii::DoFHandler<dim>::active_cell_iterator> &cells);

} // namespace course
