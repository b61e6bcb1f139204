/// @file
/// Writes a solution for ParaView. deal.II's `DataOut` would round it, and the mesh, to float.
/// Link `output`.
#pragma once

#include <deal.II/dofs/dof_handler.h>
#include <deal.II/fe/mapping.h>

#include <filesystem>
#include <functional>
#include <map>

namespace course {

/// What a file holds beside the solution: each of these may be empty.
template <int dim>
struct VtuFields {
  using Cell = typename dealii::Triangulation<dim>::cell_iterator; ///< one that this rank owns

  std::map<unsigned, int> materials; ///< the number in the array `material`, for each material id
  std::vector<std::pair<std::string, int>>
      arrays; ///< more of them: a name, and the numbers at a point
  /// All those numbers at a point of a cell, from the gradients of the solution's components.
  std::function<std::vector<double>(const Cell &, const dealii::Point<dim> &,
                                    const std::vector<dealii::Tensor<1, dim>> &)>
      derive;
  std::vector<std::string> scalars =
      {}; ///< the names of functions that follow the solution's components
};

/// Writes `name`.vtu into `folder`, with a Lagrange cell for each cell. On a distributed
/// mesh all ranks call it, and write a .pvtu and its pieces. `value` gives the solution at a DoF, for
/// each of its `components`. Several make a vector of three.
template <int dim>
void write_vtu(const std::filesystem::path &folder, const std::string &name,
               const dealii::Mapping<dim> &mapping, const dealii::DoFHandler<dim> &dof_handler,
               const std::function<double(dealii::types::global_dof_index, int)> &value,
               int components = 1, const VtuFields<dim> &fields = {});

/// Writes solution.pvd into `folder`: an animation of the files solution-N.pvtu, at those `times`.
void write_pvd(const std::filesystem::path &folder, const std::vector<double> &times);

/// The lines with which our solution file of that `name` begins. They tell it from any other.
std::string solution_file_header(const std::string &name);

} // namespace course
