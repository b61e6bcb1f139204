/// @file
/// Users' meshes. doc/meshes.md lists the formats, and what is refused.
#pragma once

#include "support/mesh/coarse_mesh.h"
#include "support/mesh/names.h"

#include <string_view>
#include <variant>

namespace course {

struct RawMesh;

/// The sound mesh that a file holds, in 2D or in 3D.
struct MeshFile {
  /// Throws an InputError that names the cause if the file holds no mesh that we can use. With
  /// `slits`, parts may touch without sharing nodes.
  explicit MeshFile(const std::string &path, bool slits = false);

  /// The same for a file of Gmsh's that is in memory.
  static MeshFile from_gmsh(std::string_view bytes);

  /// 2 or 3.
  int dim() const { return 2 + static_cast<int>(mesh.index()); }

  /// Fills the empty `triangulation`, with all cells turned the right way and with the ids of
  /// `names`. Cells of second order are curved for a WatertightMapping, and straight for any other.
  template <int dimension>
  void fill(dealii::Triangulation<dimension> &triangulation) const;

  std::variant<CoarseMesh<2>, CoarseMesh<3>> mesh; ///< the vertices and the cells
  MeshNames names;                                 ///< of its boundaries and regions

private:
  MeshFile() = default;
  void take(const RawMesh &raw, bool slits);
};

} // namespace course
