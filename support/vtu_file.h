/// @file
/// Writes a solution for ParaView. deal.II's `DataOut` would round it, and the mesh, to float.
#pragma once

#include <deal.II/dofs/dof_handler.h>
#include <deal.II/fe/mapping.h>

#include <filesystem>
#include <functional>

namespace course {

/// Writes solution-`cycle`.vtu into `folder`, with a Lagrange cell for each cell. On a distributed
/// mesh all ranks call it, and write a .pvtu and its pieces. `value` gives the solution at a DoF.
template <int dim>
void write_vtu(const std::filesystem::path &folder, int cycle, const dealii::Mapping<dim> &mapping,
               const dealii::DoFHandler<dim> &dof_handler,
               const std::function<double(dealii::types::global_dof_index)> &value);

} // namespace course
