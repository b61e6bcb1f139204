#include "support/mesh/raw_mesh.h"

#include "support/core/text.h"

#include <filesystem>

namespace course {

void Element::reorder(const std::vector<int> &order)
{
  const std::vector<std::size_t> before = nodes;
  for (std::size_t i = 0; i < nodes.size(); ++i)
    nodes[i] = before[order[i]];
}

void refuse_damaged(const std::string &details)
{
  throw MeshFlaw("is cut off or damaged (" + details + "). Save it again.");
}

void refuse_kind(const ElementKind kind)
{
  switch (kind) {
  case ElementKind::triangle:
    throw MeshFlaw("has triangles or other polygons, and the course needs quadrilaterals only. In "
                   "Gmsh, recombine them: set 'Mesh.RecombineAll = 1; Mesh.SubdivisionAlgorithm = "
                   "1;' and mesh again.");
  case ElementKind::tetrahedron:
    throw MeshFlaw("has tetrahedra, prisms or pyramids, and the course needs hexahedra only. In "
                   "Gmsh, split them: set 'Mesh.SubdivisionAlgorithm = 2;' and mesh again.");
  case ElementKind::curved_quadrilateral:
  case ElementKind::curved_hexahedron:
    throw MeshFlaw("has cells of third order or higher. Save first- or second-order ones: in Gmsh, "
                   "set 'Mesh.ElementOrder = 2;' and mesh again. --degree sets the order of the "
                   "solution.");
  default:
    throw MeshFlaw("has no quadrilaterals or hexahedra. Mesh with 'gmsh -2' or 'gmsh -3'. If there "
                   "are physical groups, the surface or volume must be in one too.");
  }
}

void require_few_elements(const std::size_t n)
{
  if (n > max_elements)
    throw MeshFlaw(printed("has more than %zu elements, which is the limit. Give a coarser mesh, "
                           "and let --refinements make it fine.",
                           max_elements));
}

void NumberedMesh::add_node(const std::int64_t number, const Place &place)
{
  const auto [entry, is_new] = places.emplace(number, mesh.nodes.size());
  if (is_new)
    mesh.nodes.push_back(place);
  else if (mesh.nodes[entry->second] != place)
    refuse_damaged("two nodes have the number " + std::to_string(number));
}

std::size_t NumberedMesh::add_element(Element element)
{
  require_few_elements(mesh.elements.size() + 1);
  mesh.elements.push_back(std::move(element));
  return mesh.elements.size() - 1;
}

RawMesh NumberedMesh::finish()
{
  for (Element &element : mesh.elements)
    for (std::size_t &node : element.nodes) {
      const auto entry = places.find(std::int64_t(node));
      if (entry == places.end())
        refuse_damaged("an element has the node " + std::to_string(std::int64_t(node)) +
                       ", and no node has that number");
      node = entry->second;
    }
  return std::move(mesh);
}

RawMesh read_raw_mesh(const std::string &path)
{
  if (std::error_code ignored; std::filesystem::is_fifo(path, ignored))
    throw MeshFlaw("is a pipe. Save the mesh, and name that file.");
  const std::string bytes = read_file("mesh file", path);
  const std::string ending = lower_case(std::filesystem::path(path).extension());
  const char first = bytes[bytes.find_first_not_of(" \t\n")];
  if (first == '$')
    return read_gmsh(bytes);
  if (ending == ".msh")
    throw MeshFlaw("does not begin with $MeshFormat. Save it from Gmsh, in version 2.2 or 4.1.");
  if (ending == ".vtk" || ending == ".vtu")
    return read_vtk(path);
  if (ending == ".unv")
    return read_universal(bytes);
  if (ending == ".inp" || ending == ".ucd") // UCD begins with its counts, or with a remark.
    return first == '#' || (first >= '0' && first <= '9') ? read_ucd(bytes) : read_abaqus(path);
  if (ending == ".geo")
    throw MeshFlaw(
        "is a geometry, not a mesh. Run 'gmsh -2' or 'gmsh -3' on it, and give the .msh.");
  throw MeshFlaw(
      "has a format that we do not know. Give a .msh, .vtk, .vtu, .unv, .ucd or .inp file.");
}

} // namespace course
