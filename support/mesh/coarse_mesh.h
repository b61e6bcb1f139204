/// @file
/// A mesh before deal.II sees it, and the checks that it must pass.
#pragma once

#include <deal.II/grid/tria.h>
#include <deal.II/grid/tria_description.h>

#include <array>
#include <string>
#include <vector>

namespace course {

/// One face of a cell.
struct CellFace {
  std::size_t cell; ///< its place in CoarseMesh::cells
  unsigned face;    ///< deal.II's number for it in that cell
};

/// What a triangulation is made from.
template <int dim>
struct CoarseMesh {
  using Point = dealii::Point<dim>; ///< in space, or in the unit cell

  std::vector<Point> vertices;                ///< those that cells use
  std::vector<dealii::CellData<dim>> cells;   ///< with their vertices in deal.II's order
  std::vector<dealii::Tensor<1, dim>> bulges; ///< as in second_order.h; empty if all are straight
  std::vector<std::pair<CellFace, unsigned>> boundary_ids; ///< for each boundary face

  /// Vertex `v` of `cell`.
  const Point &vertex(const std::size_t cell, const unsigned v) const
  {
    return vertices[cells[cell].vertices[v]];
  }

  /// From the first vertex of `cell` to its point `unit`. Far from the origin, that keeps digits.
  dealii::Tensor<1, dim> offset(std::size_t cell, const Point &unit) const;
  /// The Jacobian of the cell's map at `unit`.
  dealii::Tensor<2, dim> jacobian(std::size_t cell, const Point &unit) const;
  /// A vector that is normal to a face at its middle, and points out of its cell.
  dealii::Tensor<1, dim> outward(const CellFace &face) const;
  /// The numbers of a face's vertices, in deal.II's order.
  std::array<unsigned, 1 << (dim - 1)> face_vertices(const CellFace &face) const;
  /// The point `unit` of `cell`, for a message.
  std::string place(std::size_t cell, const Point &unit) const;

  /// `n` points a direction in the unit cell, at equal distances and with its corners.
  static std::vector<Point> samples(int n);

  /// The point of the unit cell that has all coordinates `x`.
  static Point diagonal(const double x)
  {
    return x * dealii::GeometryInfo<dim>::unit_cell_vertex((1 << dim) - 1);
  }
};

/// Mirrors the cells that were drawn clockwise, and throws a MeshFlaw if one is inverted even so.
template <int dim>
void turn_cells(CoarseMesh<dim> &mesh);

/// The faces that belong to one cell only. Throws a MeshFlaw if neighbours are folded over each other.
template <int dim>
std::vector<CellFace> boundary_faces(const CoarseMesh<dim> &mesh);

/// Throws a MeshFlaw if parts overlap or, without `slits`, touch where they share no nodes.
template <int dim>
void check_contacts(const CoarseMesh<dim> &mesh, const std::vector<CellFace> &boundary, bool slits);

} // namespace course
