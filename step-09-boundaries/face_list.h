/// @file
/// Boundary faces, as a list of cells with one dimension less. For both sides.
//: ## A list of faces
//:
//: Step 3's `CellList` has two members that we have passed over so far. `materials` has a number for
//: each cell. `boundary_faces` names each face on the boundary by its cell and its *side*: side
//: $2d$ is where reference coordinate $d$ is 0, and side $2d + 1$ is where it is 1. Each also has an
//: `id`, which says what part of the boundary it belongs to.
//:
//: From these we make a second `CellList`, whose cells are the faces. Its indices point into the
//: same vectors. It has no mapping, for a face is curved in a space with more dimensions than its
//: own. We keep the geometry of each point beside it.
#pragma once

#include "step-03-fe-evaluation/cell_list.h"

#include <functional>

namespace course {

/// A quadrature point of a face. In 2D its last coordinates are zero.
struct FacePoint {
  double x[3];      ///< the position
  double normal[3]; ///< of length 1, and out of the domain
  double JxW;       ///< the area that the point stands for
  Index index;      ///< its place in FaceList::points
};

/// Some of the boundary faces of a CellList.
template <int dim>
struct FaceList {
  std::vector<BoundaryFace> faces; ///< where each comes from
  CellList<dim - 1> flat;          ///< their DoFs and masks
  std::vector<FacePoint> points;   ///< face by face, lexicographic
};

/// The number in its cell of node `i` of the face on `side`, with `n` nodes a direction.
int node_in_cell(int side, int i, int n);

/// The boundary faces of `cells` whose id is `wanted`. They all go into that `part` of a loop, which matters only
/// on several ranks.
template <int dim>
FaceList<dim> list_faces(const CellList<dim> &cells, const std::function<bool(unsigned)> &wanted,
                         int part = 0);

} // namespace course
