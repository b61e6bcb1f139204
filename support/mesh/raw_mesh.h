/// @file
/// What the readers of mesh files find, before any check. doc/meshes.md lists the formats.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace course {

/// The most elements that a file may describe.
inline constexpr std::size_t max_elements = 50'000'000;

/// The three coordinates of a node.
using Place = std::array<double, 3>;

/// The kinds of element that we tell apart. Those of a higher dimension come later.
enum class ElementKind {
  point_or_line,
  quadrilateral,
  curved_quadrilateral, ///< of second order or higher
  triangle,             ///< or any other polygon
  hexahedron,
  curved_hexahedron, ///< of second order or higher
  tetrahedron        ///< or any other solid
};

/// An element of a file.
struct Element {
  ElementKind kind;               ///< its shape
  std::vector<std::size_t> nodes; ///< round the bottom, then the top, then the rest in Gmsh's order

  /// Puts node `order[i]` in place `i`, for as many nodes as there are.
  void reorder(const std::vector<int> &order);
};

/// What a file calls by one name. Both lists ascend.
struct NamedSet {
  std::vector<std::size_t> nodes;                   ///< places in RawMesh::nodes
  std::vector<std::size_t> elements;                ///< places in RawMesh::elements
  std::vector<std::vector<std::size_t>> faces = {}; ///< each as the places of its corners
  std::array<std::int64_t, 4> numbers = {};         ///< of Gmsh's group of each dimension, or 0
};

/// All nodes and elements of a file.
struct RawMesh {
  std::vector<Place> nodes;             ///< in the order of the file
  std::vector<Element> elements;        ///< whose nodes are places in `nodes`
  std::map<std::string, NamedSet> sets; ///< those of Abaqus's instances are called INSTANCE.SET
};

/// What is wrong with a mesh file. The message continues "the mesh file 'NAME' ".
struct MeshFlaw : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Throws the MeshFlaw of a file that is cut off or damaged.
[[noreturn]] void refuse_damaged(const std::string &details);

/// Throws a MeshFlaw that says why we cannot use elements of that `kind`.
[[noreturn]] void refuse_kind(ElementKind kind);

/// Throws a MeshFlaw if `n` elements are past the limit.
void require_few_elements(std::size_t n);

/// Collects nodes and elements by the numbers that a file gives its nodes, in any order.
class NumberedMesh {
public:
  /// A number may come twice only with the same place.
  void add_node(std::int64_t number, const Place &place);
  /// The element's nodes are numbers of the file.
  /// Returns its place in RawMesh::elements.
  std::size_t add_element(Element element);
  /// The mesh. Throws a MeshFlaw if an element has a node that was never added.
  RawMesh finish();

private:
  RawMesh mesh;
  std::unordered_map<std::int64_t, std::size_t> places;
};

/// Reads a file in the format that its beginning or its name shows. Throws a MeshFlaw, or an
/// InputError if the file cannot be read.
RawMesh read_raw_mesh(const std::string &path);

RawMesh read_gmsh(std::string_view bytes);     ///< Gmsh's .msh: 1, 2 or 4, as text or binary.
RawMesh read_universal(std::string_view text); ///< I-DEAS's .unv.
RawMesh read_ucd(std::string_view text);       ///< AVS's unstructured cell data.
RawMesh read_abaqus(const std::string &path);  ///< An Abaqus input file, and what it includes.
RawMesh read_vtk(const std::string &path);     ///< VTK's .vtk or .vtu, by VTK's own library.

} // namespace course
