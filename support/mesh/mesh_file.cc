#include "support/mesh/mesh_file.h"

#include "support/core/text.h"
#include "support/errors.h"
#include "support/mesh/raw_mesh.h"

#include <deal.II/grid/grid_tools.h>

#include <algorithm>
#include <set>

namespace course {
namespace {

/// Whether the file has hexahedra or quadrilaterals. Elements of a lower dimension than its cells
/// only mark parts of them. Throws a MeshFlaw if some of the cells are of another kind.
ElementKind kind_of_cells(const RawMesh &raw)
{
  ElementKind last = ElementKind::point_or_line;
  for (const Element &element : raw.elements)
    last = std::max(last, element.kind);
  if (last != ElementKind::quadrilateral && last != ElementKind::hexahedron)
    refuse_kind(last);
  return last;
}

/// Keeps the nodes that are used, and one of each cell: Gmsh 2.2 repeats it for each of its groups.
template <int dim>
CoarseMesh<dim> gather(const RawMesh &raw, const ElementKind kind)
{
  CoarseMesh<dim> mesh;
  constexpr unsigned unused = -1;
  std::vector<unsigned> numbers(raw.nodes.size(), unused);
  std::set<std::vector<unsigned>> seen;
  Place lowest{HUGE_VAL, HUGE_VAL, HUGE_VAL}, highest{-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
  for (const Element &element : raw.elements) {
    if (element.kind != kind)
      continue;
    dealii::CellData<dim> cell;
    for (unsigned v = 0; v < 1 << dim; ++v) {
      // A file goes round each quadrilateral, and deal.II goes row by row.
      const std::size_t node = element.nodes[v % 4 < 2 ? v : v ^ 1];
      if (numbers[node] == unused) {
        numbers[node] = mesh.vertices.size();
        mesh.vertices.emplace_back();
        for (int d = 0; d < 3; ++d) {
          const double x = raw.nodes[node][d];
          if (!(std::abs(x) <= 1e30))
            throw MeshFlaw("has a coordinate past 1e30, which is the limit. Change its units.");
          if (d < dim)
            mesh.vertices.back()[d] = x;
          lowest[d] = std::min(lowest[d], x);
          highest[d] = std::max(highest[d], x);
        }
      }
      cell.vertices[v] = numbers[node];
    }
    std::vector<unsigned> key(cell.vertices.begin(), cell.vertices.end());
    std::sort(key.begin(), key.end());
    if (seen.insert(key).second)
      mesh.cells.push_back(cell);
  }

  const double width = std::hypot(highest[0] - lowest[0], highest[1] - lowest[1]);
  if (dim == 2 && highest[2] - lowest[2] > 1e-9 * width)
    throw MeshFlaw("is a surface that leaves the x-y plane. Draw a 2D mesh in that plane. For a 3D "
                   "mesh, run 'gmsh -3', with the volume in a physical group if there are any.");
  if (width > 0 && width < 1e-30)
    throw MeshFlaw("is smaller than 1e-30, which is the limit. Change its units.");
  return mesh;
}

template <int dim>
CoarseMesh<dim> checked(CoarseMesh<dim> mesh, const bool slits)
{
  turn_cells(mesh);
  check_contacts(mesh, boundary_faces(mesh), slits);
  try {
    dealii::GridTools::consistently_order_cells(mesh.cells);
  } catch (const dealii::ExceptionBase &) {
    throw MeshFlaw(
        "has a ring of cells that is twisted like a Moebius strip, so deal.II cannot orient "
        "its edges. Split each cell once, with 'gmsh -refine'.");
  }
  return mesh;
}

} // namespace

MeshFile::MeshFile(const std::string &path, const bool slits)
{
  try {
    const RawMesh raw = read_raw_mesh(path);
    if (const ElementKind kind = kind_of_cells(raw); kind == ElementKind::quadrilateral)
      mesh = checked(gather<2>(raw, kind), slits);
    else
      mesh = checked(gather<3>(raw, kind), slits);
  } catch (const MeshFlaw &flaw) {
    throw InputError("the mesh file '" + path + "' " + flaw.what());
  }
}

} // namespace course
