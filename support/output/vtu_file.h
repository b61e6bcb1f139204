/// @file
/// Writes a solution for ParaView. deal.II's `DataOut` would round it, and the mesh, to float.
/// Link `output`.
#pragma once

#include <deal.II/dofs/dof_handler.h>
#include <deal.II/fe/mapping.h>

#include <filesystem>
#include <functional>

namespace course {

/// Writes `name`.vtu into `folder`, with a Lagrange cell for each cell. On a distributed
/// mesh all ranks call it, and write a .pvtu and its pieces. `value` gives the solution at a DoF.
template <int dim>
void write_vtu(const std::filesystem::path &folder, const std::string &name,
               const dealii::Mapping<dim> &mapping, const dealii::DoFHandler<dim> &dof_handler,
               const std::function<double(dealii::types::global_dof_index)> &value);

/// The lines with which our solution file of that `name` begins. They tell it from any other.
std::string solution_file_header(const std::string &name);

} // namespace course
