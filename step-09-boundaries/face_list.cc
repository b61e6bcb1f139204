//: A face's nodes are one layer of its cell's. We keep the cell's other axes in their order, and
//: call them the face's axes. So we never ask how deal.II, or the cell next door, has turned that
//: face. A boundary face has one cell, and it sees itself as that cell does.
#include "face_list.h"

#include "step-04-hanging-nodes/hanging_nodes.h"

#include <numeric>

namespace course {

/// The cell's axis that is axis `d` of the face on `side`.
static int cells_axis(const int side, const int d)
{
  return d < side / 2 ? d : d + 1;
}

int node_in_cell(const int side, const int i, const int n)
{
  const int layer = side % 2 == 0 ? 0 : n - 1;
  return layer * power(n, side / 2) + i % n * power(n, cells_axis(side, 0)) +
         i / n * power(n, cells_axis(side, 1));
}

//: A boundary face cannot hang, as it has no neighbour. But in 3D its *edges* can. The edge along one
//: of its axes hangs if the cell's mask says so of that edge, or of the other face beside it. To a
//: flat cell, such an edge is a hanging face. So we translate the bits, and step 4's code for 2D does
//: the rest. The mask speaks of the edges at the cell's corner, and those are the right ones: a child
//: meets the boundary only with the sides at its corner.

/// The mask of the face on `side` of a 3D cell, as that of a 2D cell.
static Mask flat_mask(const Mask of_cell, const int side)
{
  Mask hangs = 0, corner = 0;
  for (int d = 0; d < 2; ++d) {
    const int across = cells_axis(side, d), along = cells_axis(side, 1 - d);
    if (mask::has(of_cell, mask::face, across) || mask::has(of_cell, mask::edge, along))
      hangs |= mask::bit(mask::face, d);
    if (mask::has(of_cell, mask::upper, across))
      corner |= mask::bit(mask::upper, d);
  }
  return hangs == 0 ? 0 : hangs | corner;
}

//: Now the geometry. The same layer of the cell's support points gives the face's position, and its
//: derivatives are two *tangents*. Their cross product is normal to the face, and its length says how
//: much the mapping stretches an area there. In 2D we take the $z$ axis as the second tangent. We
//: count from the face's first node, so that a mesh far from the origin keeps its digits.
//:
//: Which way does the product point? In a cell that is not inverted, $y \times z$ goes along $x$, and
//: $x \times y$ along $z$. But $x \times z$ goes against $y$. And on an even side, out is backwards.

/// Point `q` of `face`, without its index and its weight.
template <int dim>
static FacePoint map_point(const CellList<dim> &cells, const BoundaryFace &face, const int q)
{
  const int m = int(cells.mapping_nodes.size()), n_q = int(cells.points.size());
  const auto shape = [&](const int j, const int d, const Shape what) {
    const double at = cells.points[d == 0 ? q % n_q : q / n_q];
    return d < dim - 1 ? lagrange(what, cells.mapping_nodes, d == 0 ? j % m : j / m, at) : 1.;
  };
  const auto support_point = [&](const int j) {
    const Index node = face.cell * power(m, dim) + node_in_cell(face.side, j, m);
    Tensor<1, 3> x;
    for (int c = 0; c < dim; ++c)
      x[c] = cells.support_points[node * dim + c];
    return x;
  };

  Tensor<1, 3> x, s, t;
  for (int j = 0; j < power(m, dim - 1); ++j) {
    const Tensor<1, 3> node = support_point(j) - support_point(0);
    x += node * (shape(j, 0, Shape::value) * shape(j, 1, Shape::value));
    s += node * (shape(j, 0, Shape::derivative) * shape(j, 1, Shape::value));
    t += node * (shape(j, 0, Shape::value) * shape(j, 1, Shape::derivative));
  }
  if (dim == 2)
    t = Tensor<1, 3>({0, 0, 1});

  const double outward = (face.side / 2 == 1 ? -1 : 1) * (face.side % 2 == 0 ? -1 : 1);
  Tensor<1, 3> normal;
  for (int c = 0; c < 3; ++c)
    normal[c] = s[(c + 1) % 3] * t[(c + 2) % 3] - s[(c + 2) % 3] * t[(c + 1) % 3];
  FacePoint point{{}, {}, normal.norm(), 0};
  for (int c = 0; c < 3; ++c) {
    point.x[c] = support_point(0)[c] + x[c];
    point.normal[c] = outward * normal[c] / point.JxW;
  }
  return point;
}

//: The list puts those three together. Its indices are copied from the cell's as they stand. So they
//: bring their marks for fixed DoFs, step 4's coarse neighbours and step 6's local numbers with them.
//:
//: One factor looks idle: the weights along the normal add up to 1. But multigrid multiplies all 1D
//: weights by one number, to keep its floats in range. A cell gets that number `dim` times, and this
//: factor gives a face the same.

template <int dim>
FaceList<dim> list_faces(const CellList<dim> &cells, const std::function<bool(unsigned)> &wanted,
                         const int part)
{
  FaceList<dim> list;
  list.flat.nodes = cells.nodes;
  list.flat.points = cells.points;
  list.flat.weights = cells.weights;
  list.flat.n_dofs = cells.n_dofs;
  const int n = int(cells.nodes.size()), n_q = int(cells.points.size());
  const double along_normal = std::accumulate(cells.weights.begin(), cells.weights.end(), 0.);

  for (const BoundaryFace &face : cells.boundary_faces) {
    if (!wanted(face.id))
      continue;
    list.faces.push_back(face);
    list.flat.parts.push_back(part);
    list.flat.masks.push_back(dim == 3 ? flat_mask(cells.masks[face.cell], face.side) : 0);
    for (int i = 0; i < power(n, dim - 1); ++i)
      list.flat.dof_indices.push_back(
          cells.dof_indices[face.cell * power(n, dim) + node_in_cell(face.side, i, n)]);

    for (int q = 0; q < power(n_q, dim - 1); ++q) {
      FacePoint point = map_point(cells, face, q);
      point.JxW *= cells.weights[q % n_q] * (dim == 3 ? cells.weights[q / n_q] : 1) * along_normal;
      point.index = Index(list.points.size());
      list.points.push_back(point);
    }
  }
  return list;
}

template decltype(list_faces<2>) list_faces<2>;
template decltype(list_faces<3>) list_faces<3>;

} // namespace course
