/// @file
/// The readers behind read_mesh_file(): from the bytes of a file to nodes and cells.
#pragma once

#include <deal.II/base/point.h>

#include <map>
#include <stdexcept>
#include <string>
#include <vector>

namespace course {

/// What a reader found, not yet checked.
struct RawMesh {
  int dim = 0;                                   ///< of the cells
  std::map<std::size_t, dealii::Point<3>> nodes; ///< by their numbers in the file
  std::vector<std::size_t> corners;              ///< 2^dim node numbers a cell, in deal.II's order
};

/// What is wrong with a mesh file. The message continues "the mesh file 'NAME' ".
struct MeshFlaw : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Picks the reader by the file's ending, once the contents look like that format. Gmsh would take
/// anything else for a script, and run it.
RawMesh read_raw_mesh(const std::string &path);

/// Throws the MeshFlaw of a file that is cut off or damaged.
[[noreturn]] void refuse_damaged(const std::string &details);

} // namespace course
