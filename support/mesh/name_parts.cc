// From a file's sets of nodes, elements and faces, to deal.II's ids.
#include "support/mesh/file_cells.h"

#include <algorithm>

namespace course {
namespace {

/// For each cell, or for each boundary face, the places of the parts that hold it.
using Memberships = std::vector<std::vector<std::size_t>>;

/// Appends `part`, which has the `members`.
void add_part(std::vector<NamedPart> &parts, NamedPart part, const std::set<std::size_t> &members,
              Memberships &memberships)
{
  for (const std::size_t member : members)
    memberships[member].push_back(parts.size());
  part.size = members.size();
  parts.push_back(std::move(part));
}

/// An id for each member. It goes into its `parts`, and into those that are `used`.
std::vector<unsigned> give_ids(const Memberships &memberships, std::vector<NamedPart> &parts,
                               Ids &used)
{
  std::map<std::vector<std::size_t>, unsigned> combinations{{{}, 0}};
  std::vector<unsigned> ids;
  for (const std::vector<std::size_t> &holders : memberships) {
    ids.push_back(combinations.emplace(holders, combinations.size()).first->second);
    for (const std::size_t part : holders)
      parts[part].ids.insert(ids.back());
  }
  used = Ids(ids.begin(), ids.end());
  return ids;
}

/// Those of `nodes` that are vertices, in ascending order.
std::vector<unsigned> vertices_among(const std::vector<std::size_t> &nodes, const Origins &origins)
{
  std::vector<unsigned> vertices;
  for (const std::size_t node : nodes)
    if (origins.vertex_of_node[node] != Origins::none)
      vertices.push_back(origins.vertex_of_node[node]);
  std::sort(vertices.begin(), vertices.end());
  return vertices;
}

} // namespace

/// Finds the cells that have given vertices and edges.
template <int dim>
class Stretches {
public:
  explicit Stretches(const CoarseMesh<dim> &mesh) : mesh(mesh) {}

  /// Appends the `vertex`, and its edges to those vertices for which `is_end` holds.
  template <typename IsEnd>
  void add(const unsigned vertex, const IsEnd &is_end, std::vector<Stretch> &list)
  {
    if (corners.empty()) {
      corners.resize(mesh.vertices.size());
      for (std::size_t cell = 0; cell < mesh.cells.size(); ++cell)
        for (unsigned v = 0; v < 1 << dim; ++v)
          corners[mesh.cells[cell].vertices[v]].push_back({cell, v, v});
    }
    list.push_back(corners[vertex].front());
    std::set<unsigned> ends;
    for (const Stretch &corner : corners[vertex])
      for (unsigned step = 1; step < 1 << dim; step *= 2)
        if (const unsigned end = mesh.cells[corner.cell].vertices[corner.from ^ step];
            is_end(end) && ends.insert(end).second)
          list.push_back({corner.cell, corner.from, corner.from ^ step});
  }

private:
  const CoarseMesh<dim> &mesh;
  std::vector<std::vector<Stretch>> corners; // of each vertex
};

template <int dim>
MeshNames name_parts(CoarseMesh<dim> &mesh, const RawMesh &raw, const Origins &origins)
{
  const std::vector<CellFace> boundary = boundary_faces(mesh);
  std::map<std::vector<unsigned>, std::size_t> face_with;
  for (const CellFace &face : boundary) {
    auto vertices = mesh.face_vertices(face);
    std::sort(vertices.begin(), vertices.end());
    face_with.emplace(std::vector(vertices.begin(), vertices.end()), face_with.size());
  }

  MeshNames names;
  Stretches<dim> stretches(mesh);
  Memberships of_cells(mesh.cells.size()), of_faces(boundary.size());
  for (const auto &[name, set] : raw.sets) {
    std::set<std::size_t> cells, faces;
    std::set<std::vector<unsigned>> inside;
    const auto add_face = [&](const std::vector<std::size_t> &nodes) {
      const std::vector<unsigned> vertices = vertices_among(nodes, origins);
      if (const auto found = face_with.find(vertices); found != face_with.end())
        faces.insert(found->second);
      else if (vertices.size() == 1 << (dim - 1))
        inside.insert(vertices);
    };
    for (const std::size_t e : set.elements)
      if (origins.cell_of_element[e] != Origins::none)
        cells.insert(origins.cell_of_element[e]);
      else
        add_face(raw.elements[e].nodes);
    for (const std::vector<std::size_t> &nodes : set.faces)
      add_face(nodes);

    // A set of nodes stands for the boundary faces that it has all corners of. CAE lists the cells
    // at those faces under the same name; but a set with all nodes of its cells is a solid.
    const std::vector<unsigned> vertices = vertices_among(set.nodes, origins);
    const auto has_all = [&](const auto &corners) {
      return std::all_of(corners.begin(), corners.end(), [&](const unsigned v) {
        return std::binary_search(vertices.begin(), vertices.end(), v);
      });
    };
    const bool is_solid =
        !cells.empty() && std::all_of(cells.begin(), cells.end(), [&](const auto c) {
          return has_all(mesh.cells[c].vertices);
        });
    if (set.faces.empty() &&
        (set.elements.empty() || (faces.empty() && !cells.empty() && !is_solid)))
      for (const unsigned first : vertices)
        for (auto face = face_with.lower_bound({first});
             face != face_with.end() && face->first[0] == first; ++face)
          if (has_all(face->first))
            faces.insert(face->second);

    // What is left are points and curves: elements of their own, or nodes that are on no such face.
    NamedPart wire{name, dim == 3 && set.numbers[1] > 0 ? set.numbers[1] : set.numbers[0], {}};
    const auto add_wire = [&](const std::vector<unsigned> &ends,
                              const std::set<unsigned> &skipped) {
      const auto is_end = [&](const unsigned v) {
        return std::binary_search(ends.begin(), ends.end(), v);
      };
      for (const unsigned vertex : ends)
        if (skipped.count(vertex) == 0)
          stretches.add(vertex, is_end, wire.stretches);
    };
    for (const std::size_t e : set.elements)
      if (raw.elements[e].kind == ElementKind::point_or_line &&
          (dim == 3 || raw.elements[e].nodes.size() == 1))
        add_wire(vertices_among(raw.elements[e].nodes, origins), {});
    std::set<unsigned> on_faces;
    for (const std::size_t f : faces)
      for (const unsigned v : mesh.face_vertices(boundary[f]))
        on_faces.insert(v);
    if (!is_solid)
      add_wire(vertices, on_faces);
    if (!wire.stretches.empty())
      names.wires.push_back(wire);

    if (!cells.empty())
      add_part(names.regions, {name, set.numbers[dim], {}}, cells, of_cells);
    if (!faces.empty() || !inside.empty())
      add_part(names.boundaries, {name, set.numbers[dim - 1], {}, 0, inside.size()}, faces,
               of_faces);
    else if (cells.empty() && wire.stretches.empty())
      names.others.push_back(name);
  }

  const std::vector<unsigned> materials = give_ids(of_cells, names.regions, names.material_ids);
  for (std::size_t c = 0; c < materials.size(); ++c)
    mesh.cells[c].material_id = materials[c];
  const std::vector<unsigned> ids = give_ids(of_faces, names.boundaries, names.boundary_ids);
  for (std::size_t f = 0; f < ids.size(); ++f)
    mesh.boundary_ids.emplace_back(boundary[f], ids[f]);
  return names;
}

template decltype(name_parts<2>) name_parts<2>;
template decltype(name_parts<3>) name_parts<3>;

} // namespace course
