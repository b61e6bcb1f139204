#include "support/mesh/mesh_file.h"

#include "support/core/text.h"
#include "support/errors.h"
#include "support/mesh/file_cells.h"
#include "support/mesh/second_order.h"
#include "support/output/status.h"

#include <deal.II/grid/grid_tools.h>

#include <algorithm>
#include <filesystem>

namespace course {
namespace {

/// 2 if the file has quadrilaterals, and 3 if it has hexahedra. Elements of a lower dimension than
/// its cells only mark parts of them. Throws a MeshFlaw if some of the cells are of another kind.
int dimension_of(const RawMesh &raw)
{
  using K = ElementKind;
  K last = K::point_or_line;
  for (const Element &element : raw.elements)
    last = std::max(last, element.kind);
  if (last == K::point_or_line || last == K::triangle || last == K::tetrahedron)
    refuse_kind(last);
  return last < K::hexahedron ? 2 : 3;
}

/// Keeps the corners, and one of each cell: Gmsh 2.2 repeats it for each of its groups.
template <int dim>
CoarseMesh<dim> gather(const RawMesh &raw, Origins &origins)
{
  CoarseMesh<dim> mesh;
  std::vector<unsigned> &numbers = origins.vertex_of_node;
  numbers.assign(raw.nodes.size(), Origins::none);
  std::map<std::vector<unsigned>, unsigned> seen;
  Place lowest{HUGE_VAL, HUGE_VAL, HUGE_VAL}, highest{-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
  for (const Element &element : raw.elements) {
    origins.cell_of_element.push_back(Origins::none);
    if (element.kind < (dim == 2 ? ElementKind::quadrilateral : ElementKind::hexahedron))
      continue;
    if (element.nodes.size() > n_quadratic_nodes<dim>)
      refuse_kind(element.kind);
    for (const std::size_t node : element.nodes)
      for (int d = 0; d < 3; ++d) {
        const double x = raw.nodes[node][d];
        if (!(std::abs(x) <= 1e30))
          throw MeshFlaw("has a coordinate past 1e30, which is the limit. Change its units.");
        lowest[d] = std::min(lowest[d], x);
        highest[d] = std::max(highest[d], x);
      }

    dealii::CellData<dim> cell;
    for (unsigned v = 0; v < 1 << dim; ++v) {
      // A file goes round each quadrilateral, and deal.II goes row by row.
      const std::size_t node = element.nodes[v % 4 < 2 ? v : v ^ 1];
      if (numbers[node] == Origins::none) {
        numbers[node] = mesh.vertices.size();
        mesh.vertices.emplace_back();
        for (int d = 0; d < dim; ++d)
          mesh.vertices.back()[d] = raw.nodes[node][d];
      }
      cell.vertices[v] = numbers[node];
    }
    std::vector<unsigned> key(cell.vertices.begin(), cell.vertices.end());
    std::sort(key.begin(), key.end());
    const auto [entry, is_new] = seen.emplace(key, mesh.cells.size());
    origins.cell_of_element.back() = entry->second;
    if (is_new)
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
CoarseMesh<dim> checked(const RawMesh &raw, const bool slits, MeshNames &names)
{
  Origins origins;
  CoarseMesh<dim> mesh = gather<dim>(raw, origins);
  turn_cells(mesh);
  check_contacts(mesh, boundary_faces(mesh), slits);
  try {
    dealii::GridTools::consistently_order_cells(mesh.cells);
  } catch (const dealii::ExceptionBase &) {
    throw MeshFlaw(
        "has a ring of cells that is twisted like a Moebius strip, so deal.II cannot orient "
        "its edges. Split each cell once, with 'gmsh -refine'.");
  }
  names = name_parts(mesh, raw, origins);
  bend_cells(mesh, raw, origins);
  return mesh;
}

} // namespace

MeshFile::MeshFile(const std::string &path, const bool slits)
{
  const StatusScope scope;
  std::error_code unreadable; // The reader explains that.
  if (const auto bytes = std::filesystem::file_size(path, unreadable); !unreadable)
    show_stage("reading the mesh", double(bytes) / 20);
  try {
    take(read_raw_mesh(path), slits);
  } catch (const MeshFlaw &flaw) {
    throw InputError("the mesh file '" + path + "' " + flaw.what());
  }
}

MeshFile MeshFile::from_gmsh(const std::string_view bytes)
{
  MeshFile file;
  file.take(read_gmsh(bytes), false);
  return file;
}

void MeshFile::take(const RawMesh &raw, const bool slits)
{
  if (dimension_of(raw) == 2)
    mesh = checked<2>(raw, slits, names);
  else
    mesh = checked<3>(raw, slits, names);
}

/// @cond
template <int dimension>
void MeshFile::fill(dealii::Triangulation<dimension> &triangulation) const
{
  const auto &coarse = std::get<CoarseMesh<dimension>>(mesh);
  const StatusScope scope;
  show_stage("connecting the cells", 8. * double(coarse.cells.size()));
  triangulation.create_triangulation(coarse.vertices, coarse.cells, dealii::SubCellData());
  for (const auto &[face, id] : coarse.boundary_ids)
    dealii::CellAccessor<dimension>(&triangulation, 0, int(face.cell))
        .face(face.face)
        ->set_boundary_id(id);
  if (coarse.bulges.empty())
    return;
  using Nodes = typename Bulges<dimension>::Nodes;
  triangulation.set_manifold(0, Bulges<dimension>(std::make_shared<const Nodes>(coarse.bulges)));
  for (const auto &cell : triangulation.cell_iterators())
    cell->set_manifold_id(0);
}

template void MeshFile::fill(dealii::Triangulation<2> &) const;
template void MeshFile::fill(dealii::Triangulation<3> &) const;
/// @endcond

} // namespace course
