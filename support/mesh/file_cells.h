/// @file
/// What a file says of its cells beside their corners: their curved shapes, and their names.
#pragma once

#include "support/mesh/coarse_mesh.h"
#include "support/mesh/names.h"
#include "support/mesh/raw_mesh.h"

namespace course {

/// Where the nodes and the elements of a RawMesh went in a CoarseMesh.
struct Origins {
  static constexpr unsigned none = -1; ///< for a node that is no vertex, or an element no cell

  std::vector<unsigned> vertex_of_node;  ///< a place in CoarseMesh::vertices
  std::vector<unsigned> cell_of_element; ///< a place in CoarseMesh::cells
};

/// Fills in the bulges of `mesh`, if it has cells of second order that are not straight. Throws a
/// MeshFlaw if that inverts one.
template <int dim>
void bend_cells(CoarseMesh<dim> &mesh, const RawMesh &raw, const Origins &origins);

/// Gives the cells and the boundary faces of `mesh` their ids, and returns what those mean.
template <int dim>
MeshNames name_parts(CoarseMesh<dim> &mesh, const RawMesh &raw, const Origins &origins);

} // namespace course
