#include "support/mesh/coarse_mesh.h"

#include "support/core/text.h"
#include "support/mesh/raw_mesh.h"
#include "support/mesh/second_order.h"

#include <algorithm>
#include <set>

namespace course {

template <int dim>
dealii::Tensor<1, dim> CoarseMesh<dim>::offset(const std::size_t cell, const Point &unit) const
{
  dealii::Tensor<1, dim> result;
  for (unsigned v = 1; v < 1 << dim; ++v)
    result += (vertex(cell, v) - vertex(cell, 0)) *
              dealii::GeometryInfo<dim>::d_linear_shape_function(unit, v);
  for (int node = 0; node < n_quadratic_nodes<dim> && !bulges.empty(); ++node)
    result += bulges[cell * n_quadratic_nodes<dim> + node] * quadratic_shape(node, unit);
  return result;
}

template <int dim>
dealii::Tensor<2, dim> CoarseMesh<dim>::jacobian(const std::size_t cell, const Point &unit) const
{
  dealii::Tensor<2, dim> result;
  for (unsigned v = 1; v < 1 << dim; ++v)
    result += outer_product(vertex(cell, v) - vertex(cell, 0),
                            dealii::GeometryInfo<dim>::d_linear_shape_function_gradient(unit, v));
  for (int node = 0; node < n_quadratic_nodes<dim> && !bulges.empty(); ++node)
    for (int axis = 0; axis < dim; ++axis)
      for (int d = 0; d < dim; ++d)
        result[d][axis] +=
            bulges[cell * n_quadratic_nodes<dim> + node][d] * quadratic_shape(node, unit, axis);
  return result;
}

template <int dim>
auto CoarseMesh<dim>::samples(const int n) -> std::vector<Point>
{
  std::vector<Point> points(dim == 2 ? n * n : n * n * n);
  for (std::size_t k = 0; k < points.size(); ++k)
    for (int d = 0, digits = int(k); d < dim; ++d, digits /= n)
      points[k][d] = digits % n / (n - 1.);
  return points;
}

template <int dim>
dealii::Tensor<1, dim> CoarseMesh<dim>::outward(const CellFace &face) const
{
  Point middle = diagonal(0.5);
  middle[face.face / 2] = face.face % 2;
  return invert(jacobian(face.cell, middle))[face.face / 2] * (face.face % 2 == 0 ? -1. : 1.);
}

template <int dim>
std::array<unsigned, 1 << (dim - 1)> CoarseMesh<dim>::face_vertices(const CellFace &face) const
{
  std::array<unsigned, 1 << (dim - 1)> numbers{};
  for (unsigned i = 0; i < numbers.size(); ++i)
    numbers[i] =
        cells[face.cell].vertices[dealii::GeometryInfo<dim>::face_to_cell_vertices(face.face, i)];
  return numbers;
}

template <int dim>
std::string CoarseMesh<dim>::place(const std::size_t cell, const Point &unit) const
{
  return coordinates(vertex(cell, 0) + offset(cell, unit),
                     jacobian(cell, diagonal(0.5)).norm() * 10);
}

namespace {

template <int dim>
[[noreturn]] void refuse_tangled(const CoarseMesh<dim> &mesh, const std::size_t cell,
                                 const std::string &how)
{
  throw MeshFlaw("is tangled: the cell around " + mesh.place(cell, mesh.diagonal(0.5)) + " " + how +
                 ". Move the nodes there, or mesh again.");
}

} // namespace

// No Jacobian may be negative at a cell's corners, or halfway between them.
template <int dim>
void turn_cells(CoarseMesh<dim> &mesh)
{
  const auto samples = CoarseMesh<dim>::samples(3);
  for (std::size_t cell = 0; cell < mesh.cells.size(); ++cell) {
    auto &corners = mesh.cells[cell].vertices;
    const dealii::Tensor<2, dim> at_centre = mesh.jacobian(cell, mesh.diagonal(0.5));
    const double volume = determinant(at_centre);
    for (unsigned v = 0; v < 1 << dim && volume < 0; v += 4)
      std::swap(corners[v + 1], corners[v + 2]);

    double box = 1; // The volume that its edges would span at right angles.
    for (int d = 0; d < dim; ++d)
      box *= transpose(at_centre)[d].norm();
    if (!(std::abs(volume) > 1e-12 * box) ||
        std::set(corners.begin(), corners.end()).size() < 1 << dim)
      refuse_tangled(mesh, cell, "is inverted or collapsed");
    for (const dealii::Point<dim> &unit : samples)
      if (determinant(mesh.jacobian(cell, unit)) < -1e-8 * std::abs(volume))
        refuse_tangled(mesh, cell, "is inverted at " + mesh.place(cell, unit));
  }
}

// A cell that is folded right over its neighbour looks sound alone. But then both lie on the same
// side of the face that they share.
template <int dim>
std::vector<CellFace> boundary_faces(const CoarseMesh<dim> &mesh)
{
  std::vector<std::pair<std::array<unsigned, 1 << (dim - 1)>, CellFace>> faces;
  for (std::size_t cell = 0; cell < mesh.cells.size(); ++cell)
    for (unsigned f = 0; f < 2 * dim; ++f) {
      auto key = mesh.face_vertices({cell, f});
      std::sort(key.begin(), key.end());
      faces.push_back({key, {cell, f}});
    }
  std::stable_sort(faces.begin(), faces.end(),
                   [](const auto &a, const auto &b) { return a.first < b.first; });

  std::vector<CellFace> boundary;
  for (std::size_t i = 0; i < faces.size(); ++i) {
    const auto is_same = [&](const std::size_t j) {
      return j < faces.size() && faces[j].first == faces[i].first;
    };
    if (!is_same(i + 1))
      boundary.push_back(faces[i].second);
    else if (is_same(i + 2))
      refuse_tangled(mesh, faces[i + 2].second.cell, "and two others overlap at one face");
    else if (++i; !(mesh.outward(faces[i - 1].second) * mesh.outward(faces[i].second) < 0))
      refuse_tangled(mesh, faces[i].second.cell,
                     "and a neighbour overlap, so one of them is inverted");
  }
  return boundary;
}

template struct CoarseMesh<2>;
template struct CoarseMesh<3>;
template void turn_cells(CoarseMesh<2> &);
template void turn_cells(CoarseMesh<3> &);
template std::vector<CellFace> boundary_faces(const CoarseMesh<2> &);
template std::vector<CellFace> boundary_faces(const CoarseMesh<3> &);

} // namespace course
