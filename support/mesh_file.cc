#include "support/mesh_file.h"

#include "support/errors.h"
#include "support/mesh_formats.h"
#include "support/text.h"

#include <deal.II/grid/grid_tools.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace course {
namespace {

using dealii::Point;
using dealii::Tensor;

/// What a triangulation is made from.
template <int dim>
struct CoarseMesh {
  std::vector<Point<dim>> vertices;
  std::vector<dealii::CellData<dim>> cells;
};

/// Keeps the nodes that are used, and one of each cell: Gmsh 2.2 repeats it for each of its groups.
template <int dim>
CoarseMesh<dim> gather(const RawMesh &raw)
{
  CoarseMesh<dim> mesh;
  std::map<std::size_t, unsigned> numbers;
  std::set<std::vector<unsigned>> seen;
  double height = 0;
  double width = 0;
  for (std::size_t first = 0; first < raw.corners.size(); first += 1 << dim) {
    dealii::CellData<dim> cell;
    for (unsigned v = 0; v < 1 << dim; ++v) {
      const auto [entry, is_new] = numbers.emplace(raw.corners[first + v], numbers.size());
      cell.vertices[v] = entry->second;
      if (!is_new)
        continue;
      const Point<3> &x = raw.nodes.at(entry->first);
      const Tensor<1, 3> offset = x - raw.nodes.at(raw.corners[0]);
      if (!std::isfinite(offset.norm()))
        refuse_damaged("a node's coordinates are not finite");
      height = std::max(height, std::abs(offset[2]));
      width = std::max(width, offset.norm());
      mesh.vertices.emplace_back();
      for (int d = 0; d < dim; ++d)
        mesh.vertices.back()[d] = x[d];
    }
    std::vector<unsigned> key(cell.vertices.begin(), cell.vertices.end());
    std::sort(key.begin(), key.end());
    if (seen.insert(key).second)
      mesh.cells.push_back(cell);
  }
  if (dim == 2 && height > 1e-9 * width)
    throw MeshFlaw("is a surface that leaves the x-y plane. Draw a 2D mesh in that plane. For a 3D "
                   "mesh, run 'gmsh -3', with the volume in a physical group if there are any.");
  return mesh;
}

/// The Jacobian of the cell's multilinear map at `unit`, a point of the unit cell.
template <int dim>
Tensor<2, dim> jacobian(const CoarseMesh<dim> &mesh, const dealii::CellData<dim> &cell,
                        const Point<dim> &unit)
{
  Tensor<2, dim> result;
  for (unsigned v = 1; v < 1 << dim; ++v)
    result += outer_product(mesh.vertices[cell.vertices[v]] - mesh.vertices[cell.vertices[0]],
                            dealii::GeometryInfo<dim>::d_linear_shape_function_gradient(unit, v));
  return result;
}

template <int dim>
[[noreturn]] void refuse_tangled(const CoarseMesh<dim> &mesh, const dealii::CellData<dim> &cell,
                                 const std::string &how)
{
  Point<dim> centre;
  for (const unsigned v : cell.vertices)
    centre += mesh.vertices[v] / (1 << dim);
  throw MeshFlaw("is tangled: the cell around " + coordinates(centre) + " " + how +
                 ". Move the nodes there, or mesh again.");
}

/// Mirrors the cells that were drawn clockwise. Then no Jacobian may be negative at a cell's
/// corners, or halfway between them.
template <int dim>
void turn_cells(CoarseMesh<dim> &mesh)
{
  const Point<dim> middle =
      Point<dim>(dealii::GeometryInfo<dim>::unit_cell_vertex((1 << dim) - 1)) / 2;
  for (dealii::CellData<dim> &cell : mesh.cells) {
    const double volume = determinant(jacobian(mesh, cell, middle));
    for (unsigned v = 0; v < 1 << dim && volume < 0; v += 4)
      std::swap(cell.vertices[v + 1], cell.vertices[v + 2]);
    if (volume == 0 || std::set(cell.vertices.begin(), cell.vertices.end()).size() < 1 << dim)
      refuse_tangled(mesh, cell, "is inverted or collapsed");
    for (int k = 0; k < (dim == 2 ? 9 : 27); ++k) {
      Point<dim> unit;
      for (int d = 0, digits = k; d < dim; ++d, digits /= 3)
        unit[d] = 0.5 * (digits % 3);
      if (determinant(jacobian(mesh, cell, unit)) >= -1e-8 * std::abs(volume))
        continue;
      Point<dim> x;
      for (unsigned v = 0; v < 1 << dim; ++v)
        x += mesh.vertices[cell.vertices[v]] *
             dealii::GeometryInfo<dim>::d_linear_shape_function(unit, v);
      refuse_tangled(mesh, cell, "is inverted at " + coordinates(x));
    }
  }
}

/// A cell that is folded right over its neighbour looks sound alone. But then both lie on the same
/// side of the face that they share.
template <int dim>
void check_folds(const CoarseMesh<dim> &mesh)
{
  std::map<std::array<unsigned, 1 << (dim - 1)>, std::pair<Tensor<1, dim>, int>> faces;
  for (const dealii::CellData<dim> &cell : mesh.cells)
    for (unsigned f = 0; f < 2 * dim; ++f) {
      std::array<unsigned, 1 << (dim - 1)> key{};
      Point<dim> middle;
      for (unsigned i = 0; i < key.size(); ++i) {
        const unsigned v = dealii::GeometryInfo<dim>::face_to_cell_vertices(f, i);
        key[i] = cell.vertices[v];
        middle += dealii::GeometryInfo<dim>::unit_cell_vertex(v) / (1 << (dim - 1));
      }
      std::sort(key.begin(), key.end());
      const Tensor<1, dim> outward =
          invert(jacobian(mesh, cell, middle))[f / 2] * (f % 2 == 0 ? -1. : 1.);
      auto &[other, count] = faces[key];
      if (++count > 2 || other * outward > 0)
        refuse_tangled(mesh, cell, "and a neighbour overlap, so one of them is inverted");
      other = outward;
    }
}

template <int dim>
CoarseMesh<dim> checked(const RawMesh &raw)
{
  if (raw.dim != dim)
    throw MeshFlaw(printed("holds a %dD mesh, and a %dD one is needed here.", raw.dim, dim));
  CoarseMesh<dim> mesh = gather<dim>(raw);
  turn_cells(mesh);
  check_folds(mesh);
  try {
    dealii::GridTools::consistently_order_cells(mesh.cells);
  } catch (const dealii::ExceptionBase &) {
    throw MeshFlaw(
        "has a ring of cells that is twisted like a Moebius strip, so deal.II cannot orient "
        "its edges. Split each cell once, with 'gmsh -refine'.");
  }
  return mesh;
}

/// Runs `action`, and puts the file's name before any flaw that it finds.
template <typename Action>
void naming(const std::string &path, const Action &action)
{
  try {
    action();
  } catch (const MeshFlaw &flaw) {
    throw InputError("the mesh file '" + path + "' " + flaw.what());
  }
}

} // namespace

int mesh_file_dimension(const std::string &path)
{
  RawMesh raw;
  naming(path, [&] {
    raw = read_raw_mesh(path);
    if (raw.dim == 2)
      checked<2>(raw);
    else
      checked<3>(raw);
  });
  return raw.dim;
}

template <int dim>
void read_mesh_file(const std::string &path, dealii::Triangulation<dim> &mesh)
{
  naming(path, [&] {
    const CoarseMesh<dim> coarse = checked<dim>(read_raw_mesh(path));
    mesh.create_triangulation(coarse.vertices, coarse.cells, dealii::SubCellData());
  });
}

template void read_mesh_file(const std::string &, dealii::Triangulation<2> &);
template void read_mesh_file(const std::string &, dealii::Triangulation<3> &);

} // namespace course
