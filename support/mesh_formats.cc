#include "support/mesh_formats.h"

#include "support/errors.h"
#include "support/text.h"

#include <deal.II/grid/grid_in.h>
#include <deal.II/grid/tria.h>
#include <deal.II/grid/tria_accessor.h>
#include <deal.II/grid/tria_iterator.h>

#ifdef DEAL_II_GMSH_WITH_API
#include <gmsh.h>
#endif
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <future>
#include <iostream>
#include <sstream>

namespace course {
namespace {

[[noreturn]] void refuse_triangles()
{
  throw MeshFlaw(
      "has triangles, and the course needs quadrilaterals only. In Gmsh, recombine them: "
      "set 'Mesh.RecombineAll = 1; Mesh.SubdivisionAlgorithm = 1;' and mesh again.");
}

[[noreturn]] void refuse_tetrahedra()
{
  throw MeshFlaw(
      "has tetrahedra, prisms or pyramids, and the course needs hexahedra only. In Gmsh, "
      "split them: set 'Mesh.SubdivisionAlgorithm = 2;' and mesh again.");
}

[[noreturn]] void refuse_second_order()
{
  throw MeshFlaw(
      "has cells of second order or higher. Save first-order ones: in Gmsh, set "
      "'Mesh.ElementOrder = 1;' and mesh again. --degree sets the order of the solution.");
}

[[noreturn]] void refuse_no_cells()
{
  throw MeshFlaw(
      "has no quadrilaterals or hexahedra. Mesh with 'gmsh -2' or 'gmsh -3'. If there are "
      "physical groups, the surface or volume must be in one too.");
}

/// Reads with `GridIn`, into three coordinates so that a surface is not flattened unseen.
template <int dim>
RawMesh read_with_dealii(const std::string &text, const std::string &format)
{
  dealii::Triangulation<dim, 3> mesh;
  std::istringstream in(text);
  dealii::GridIn<dim, 3> reader(mesh);
  std::streambuf *const terminal = std::cerr.rdbuf(nullptr); // The Abaqus reader talks.
  std::string complaint;
  try {
    if (format == "abaqus")
      reader.read_abaqus(in);
    else
      reader.read(in, reader.parse_format(format));
  } catch (const dealii::ExcIO &) {
    complaint = "it ends early, or has a word where a number belongs";
  } catch (const std::exception &error) {
    complaint = explanation(error);
  }
  std::cerr.rdbuf(terminal);
  if (!complaint.empty())
    throw MeshFlaw("is cut off, or holds what deal.II cannot read (" +
                   complaint.substr(0, complaint.find(". ")) +
                   "). Save it again, with first-order cells and no groups.");

  RawMesh raw;
  raw.dim = dim;
  for (const auto &cell : mesh.active_cell_iterators()) {
    if (!cell->reference_cell().is_hyper_cube())
      dim == 2 ? refuse_triangles() : refuse_tetrahedra();
    for (const unsigned v : cell->vertex_indices()) {
      raw.corners.push_back(cell->vertex_index(v));
      raw.nodes[cell->vertex_index(v)] = cell->vertex(v);
    }
  }
  return raw;
}

bool contains_any(const std::string &text, const std::vector<std::string> &parts)
{
  return std::any_of(parts.begin(), parts.end(),
                     [&](const std::string &part) { return contains(text, part); });
}

RawMesh read_ucd(const std::string &text)
{
  std::string data;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);)
    data += one_line(line.substr(0, line.find('#'))) + '\n';
  if (contains_any(data, {" tet ", " prism ", " pyr "}))
    refuse_tetrahedra();
  if (contains(data, " tri "))
    refuse_triangles();
  if (!contains_any(data, {" hex ", " quad "}))
    refuse_damaged("it has no line with 'quad' or 'hex'");
  return contains(data, " hex ") ? read_with_dealii<3>(data, "ucd")
                                 : read_with_dealii<2>(data, "ucd");
}

/// `GridIn` takes every block of elements for cells, whatever their type. So it gets only the nodes
/// and the elements of the highest dimension.
RawMesh read_abaqus(const std::string &text)
{
  std::string nodes;
  std::string quadrilaterals;
  std::string hexahedra;
  std::string ignored;
  std::string *block = &ignored;
  std::istringstream lines(lower_case(text));
  for (std::string line; std::getline(lines, line);) {
    line.erase(
        std::remove_if(line.begin(), line.end(), [](char c) { return c == ' ' || c == '\t'; }),
        line.end());
    if (line.empty() || line.rfind("**", 0) == 0)
      continue;
    if (line[0] != '*') {
      *block += line + '\n';
      continue;
    }
    line += ',';
    block = line.rfind("*node,", 0) == 0 ? &nodes : &ignored;
    if (line.rfind("*element,", 0) != 0)
      continue;
    if (!contains(line, "type="))
      refuse_damaged("an *ELEMENT line has no TYPE");
    std::string type = line.substr(line.find("type="));
    type.erase(type.find(','));
    if (contains_any(type, {"c3d4", "c3d5", "c3d6", "c3d10", "c3d15"}))
      refuse_tetrahedra();
    if (contains_any(type, {"cps3", "cpe3", "cps6", "cpe6", "=s3", "c2d3", "c2d6"}))
      refuse_triangles();
    if (contains_any(type, {"c3d2", "cps8", "cpe8", "=s8", "=s9", "c2d8", "m3d9"}))
      refuse_second_order();
    if (contains(type, "c3d8"))
      block = &hexahedra;
    else if (contains_any(type, {"cps4", "cpe4", "=s4", "c2d4", "m3d4"}))
      block = &quadrilaterals;
  }
  if (hexahedra.empty() && quadrilaterals.empty())
    refuse_no_cells();
  const std::string head = "*NODE\n" + nodes + "*ELEMENT\n";
  return hexahedra.empty() ? read_with_dealii<2>(head + quadrilaterals, "abaqus")
                           : read_with_dealii<3>(head + hexahedra, "abaqus");
}

#ifdef DEAL_II_GMSH_WITH_API

/// The elements of the highest dimension in Gmsh's current model.
RawMesh cells_of_gmsh_model()
{
  RawMesh raw;
  std::vector<int> types;
  for (raw.dim = 3; raw.dim >= 2; --raw.dim)
    if (gmsh::model::mesh::getElementTypes(types, raw.dim); !types.empty())
      break;
  if (types.empty())
    refuse_no_cells();
  for (const int type : types) {
    std::string name;
    std::vector<double> places;
    int dim = 0, order = 0, n_nodes = 0, n_corners = 0;
    gmsh::model::mesh::getElementProperties(type, name, dim, order, n_nodes, places, n_corners);
    if (n_corners != 1 << dim)
      dim == 2 ? refuse_triangles() : refuse_tetrahedra();
    if (n_nodes != n_corners)
      refuse_second_order();
  }
  std::vector<std::size_t> tags;
  gmsh::model::mesh::getElementsByType(types[0], tags, raw.corners);
  for (std::size_t i = 0; i < raw.corners.size(); i += 4) // Gmsh goes round each quadrilateral.
    std::swap(raw.corners[i + 2], raw.corners[i + 3]);
  std::vector<double> x;
  std::vector<double> unused;
  gmsh::model::mesh::getNodes(tags, x, unused, -1, -1, false, false);
  for (std::size_t i = 0; i < tags.size(); ++i)
    raw.nodes[tags[i]] = dealii::Point<3>(x[3 * i], x[3 * i + 1], x[3 * i + 2]);
  return raw;
}

/// Gmsh at work, silently, on a copy of a file. The copy has plain line ends, and none of the
/// option files that Gmsh would look for beside the original.
class GmshSession {
public:
  GmshSession(const std::string &bytes, const std::string &format)
      : copy(std::filesystem::temp_directory_path() / ("mesh-XXXXXX." + format))
  {
    const int file = mkstemps(copy.data(), static_cast<int>(format.size()) + 1);
    if (file < 0 || close(file) != 0 ||
        !(std::ofstream(copy, std::ios::binary) << bytes << std::flush))
      throw Failure("'" + copy + "' could not be written. Set TMPDIR to a folder with room.");
    gmsh::initialize(0, nullptr, /*readConfigFiles*/ false);
    gmsh::option::setNumber("General.Terminal", 0);
  }

  ~GmshSession()
  {
    gmsh::finalize();
    unlink(copy.c_str());
  }

  GmshSession(const GmshSession &) = delete;
  GmshSession &operator=(const GmshSession &) = delete;

  RawMesh read() const
  {
    try {
      gmsh::open(copy);
    } catch (...) { // Not every version of Gmsh throws a std::exception.
      std::string said;
      gmsh::logger::getLastError(said);
      refuse_damaged(contains(said, copy) ? "Gmsh cannot read it" : "Gmsh says: " + one_line(said));
    }
    return cells_of_gmsh_model();
  }

private:
  std::string copy;
};

RawMesh read_gmsh_format(const std::string &bytes, const std::string &format)
{
  // Gmsh sets the number of OpenMP threads of the thread that calls it. Kokkos must not see that.
  return std::async(std::launch::async, [&] { return GmshSession(bytes, format).read(); }).get();
}

#else

RawMesh read_gmsh_format(const std::string &bytes, const std::string &format)
{
  if (contains(bytes, {'\0'}) || format == "unv")
    throw MeshFlaw(
        "needs Gmsh's library, and this deal.II was built without it. Save the mesh as an "
        "ASCII .msh file.");
  if (format == "vtk") {
    const std::size_t start = bytes.find('\n', bytes.find("CELL_TYPES"));
    const std::string types = bytes.substr(std::min(start, bytes.size()));
    return contains(" " + one_line(types.substr(0, types.find('_'))) + " ", " 12 ")
               ? read_with_dealii<3>(bytes, format)
               : read_with_dealii<2>(bytes, format);
  }
  try {
    return read_with_dealii<3>(bytes, format);
  } catch (const MeshFlaw &flaw) {
    if (!contains(flaw.what(), "did not find any cells"))
      throw;
  }
  return read_with_dealii<2>(bytes, format);
}

#endif

} // namespace

void refuse_damaged(const std::string &details)
{
  throw MeshFlaw("is cut off or damaged (" + details + "). Save it again.");
}

RawMesh read_raw_mesh(const std::string &path)
{
  std::string bytes = read_file("mesh file", path);
  bytes.erase(0, bytes.rfind('\n', bytes.find_first_not_of(" \t\n")) + 1); // Blank lines.
  const std::string ending = lower_case(std::filesystem::path(path).extension());
  if (bytes.rfind("$NOD\n", 0) == 0 && contains(bytes, "$ENDELM")) // Version 1, as GridOut writes.
    return read_gmsh_format(bytes, "msh");
  if (bytes.rfind("$MeshFormat", 0) == 0) {
    if (!contains(bytes, "$EndElements") || bytes.compare(bytes.rfind("\n$"), 5, "\n$End") != 0)
      refuse_damaged("its last section has no $End line");
    return read_gmsh_format(bytes, "msh");
  }
  if (ending == ".msh")
    throw MeshFlaw("does not begin with $MeshFormat. Save it from Gmsh, in version 2.2 or 4.1.");
  if (ending == ".vtk") {
    if (!contains(bytes, "UNSTRUCTURED_GRID") || contains(bytes, "\nOFFSETS"))
      throw MeshFlaw(
          "is no unstructured grid in VTK's legacy format up to version 4.2. Convert it to "
          "that, or to .msh.");
    if (!contains(bytes, "CELL_TYPES"))
      refuse_damaged("it has no CELL_TYPES");
    try {
      return read_gmsh_format(bytes, "vtk");
    } catch (const MeshFlaw &flaw) {
      if (!contains(bytes, "\nBINARY\n") || !contains(flaw.what(), "Gmsh cannot read it"))
        throw;
      throw MeshFlaw("is binary VTK that Gmsh cannot read: its versions 4.13 and 4.15 fail even on "
                     "sound files. Save the mesh as text.");
    }
  }
  if (ending == ".unv") {
    const std::string end =
        one_line(bytes.substr(bytes.size() - std::min<std::size_t>(bytes.size(), 99)));
    if (!contains(end + '\n', " -1\n"))
      refuse_damaged("its last line is not -1");
    return read_gmsh_format(bytes, "unv");
  }
  if (ending == ".inp" || ending == ".ucd")
    return bytes[0] == '*' ? read_abaqus(bytes) : read_ucd(bytes);
  if (ending == ".geo")
    throw MeshFlaw(
        "is a geometry, not a mesh. Run 'gmsh -2' or 'gmsh -3' on it, and give the .msh.");
  throw MeshFlaw("has a format that we do not know. Give a .msh, .vtk, .unv, .ucd or .inp file.");
}

} // namespace course
