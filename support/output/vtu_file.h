/// @file
/// Writes a solution for ParaView. deal.II's `DataOut` would round it, and the mesh, to float.
/// Link `output`.
#pragma once

#include <deal.II/dofs/dof_handler.h>
#include <deal.II/fe/mapping.h>

#include <filesystem>
#include <functional>

namespace course {

/// What a file holds beside the solution: nothing, or both of these.
template <int dim>
struct VtuFields {
  using Cell = typename dealii::Triangulation<dim>::cell_iterator; ///< one that this rank owns

  std::function<int(const Cell &)> material; ///< a cell's number in the array `material`
  /// k at a point of a cell, for the array `heat_flux`, which is -k grad u.
  std::function<double(const Cell &, const dealii::Point<dim> &)> conductivity;
};

/// Writes `name`.vtu into `folder`, with a Lagrange cell for each cell. On a distributed
/// mesh all ranks call it, and write a .pvtu and its pieces. `value` gives the solution at a DoF.
template <int dim>
void write_vtu(const std::filesystem::path &folder, const std::string &name,
               const dealii::Mapping<dim> &mapping, const dealii::DoFHandler<dim> &dof_handler,
               const std::function<double(dealii::types::global_dof_index)> &value,
               const VtuFields<dim> &fields = {});

/// The lines with which our solution file of that `name` begins. They tell it from any other.
std::string solution_file_header(const std::string &name);

} // namespace course
