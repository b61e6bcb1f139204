/// @file
/// Users' meshes. doc/meshes.md lists the formats, and what is refused.
#pragma once

#include "support/mesh/coarse_mesh.h"

#include <variant>

namespace course {

/// The sound mesh that a file holds, in 2D or in 3D.
struct MeshFile {
  /// Throws an InputError that names the cause if the file holds no mesh that we can use. With
  /// `slits`, parts may touch without sharing nodes.
  explicit MeshFile(const std::string &path, bool slits = false);

  /// 2 or 3.
  int dim() const { return 2 + static_cast<int>(mesh.index()); }

  /// Fills the empty `triangulation`, with all cells turned the right way and all ids 0.
  template <int dimension>
  void fill(dealii::Triangulation<dimension> &triangulation) const
  {
    const auto &coarse = std::get<CoarseMesh<dimension>>(mesh);
    triangulation.create_triangulation(coarse.vertices, coarse.cells, dealii::SubCellData());
  }

  std::variant<CoarseMesh<2>, CoarseMesh<3>> mesh; ///< the vertices and the cells
};

} // namespace course
