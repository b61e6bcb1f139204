/// @file
/// A mesh and its DoFs as plain arrays: what crosses from deal.II to the device. For both sides.
//: ## What a kernel must know of a mesh
//:
//: A deal.II mesh knows its cells' parents, neighbours, faces and edges. The cell loop needs none
//: of that. For each cell it needs two lists: which entries of a vector are the cell's, and where
//: the cell lies. The second holds its *support points*, the places that the mapping takes its own
//: nodes to. For a mapping of degree 1 they are the cell's vertices. We copy both into plain
//: arrays, and never look at the mesh again. Until step 4 all masks are zero, and until step 6 all
//: cells are in part 0.
#pragma once

#include <cstdint>
#include <vector>

namespace course {

/// The number of a DoF.
using Index = std::int64_t;

/// A few bits for each cell, which a constraint policy may use. Zero means nothing to do.
using Mask = std::uint16_t;

//> For the labels of a mesh, which no operator of Part I reads
/// A face on the boundary of the domain.
struct BoundaryFace {
  Index cell;  ///< its cell's place in the CellList
  int side;    ///< 2 d at the lower end of that cell's axis d, and 2 d + 1 at the upper end
  unsigned id; ///< deal.II's boundary id
};
//<

/// The cells that one process works on.
template <int dim>
struct CellList {
  std::vector<double> nodes;         ///< the element's nodes in [0, 1]
  std::vector<double> points;        ///< the quadrature points in [0, 1]
  std::vector<double> weights;       ///< their weights
  std::vector<double> mapping_nodes; ///< the mapping's nodes in [0, 1]

  Index n_dofs = 0;                    ///< the length of a vector
  std::vector<Index> constrained_dofs; ///< in ascending order

  std::vector<Index> dof_indices;     ///< cell by cell, lexicographic; `~i` if `i` is constrained
  std::vector<double> support_points; ///< cell by cell, lexicographic; `dim` coordinates each
  std::vector<Mask> masks;            ///< one for each cell
  std::vector<int> parts;             ///< for each cell, which part of the cell loop it belongs to

  //> Those labels, and `size()`, the number of cells
  std::vector<unsigned> materials;          ///< for each cell, deal.II's material id
  std::vector<BoundaryFace> boundary_faces; ///< in the order of their cells
  /// Of the function. A cell has its indices and its mask once for each, one after another.
  int components = 1;

  /// The number of cells.
  std::size_t size() const { return masks.size() / components; }
  //<
};

} // namespace course
