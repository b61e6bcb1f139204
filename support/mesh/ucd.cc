// A UCD file has five counts, the nodes, the cells, and then data that we do not need.
#include "support/core/text.h"
#include "support/mesh/words.h"

namespace course {

RawMesh read_ucd(const std::string_view text)
{
  using K = ElementKind;
  static const std::map<std::string_view, std::pair<K, int>> types{
      {"pt", {K::point_or_line, 1}},  {"line", {K::point_or_line, 2}},
      {"tri", {K::triangle, 3}},      {"quad", {K::quadrilateral, 4}},
      {"tet", {K::tetrahedron, 4}},   {"pyr", {K::tetrahedron, 5}},
      {"prism", {K::tetrahedron, 6}}, {"hex", {K::hexahedron, 8}}};
  Words words(text);
  const auto skip_remarks = [&] {
    while (words.peek().substr(0, 1) == "#") {
      words.next();
      words.skip_line();
    }
  };

  skip_remarks();
  std::int64_t n_nodes = words.integer(), n_cells = words.integer();
  bool has_data = false;
  for (int i = 0; i < 3; ++i)
    has_data = words.integer() != 0 || has_data;

  NumberedMesh mesh;
  for (skip_remarks(); n_nodes > 0; --n_nodes, skip_remarks()) {
    const std::int64_t number = words.integer();
    mesh.add_node(number, words.place());
  }
  for (; n_cells > 0; --n_cells, skip_remarks()) {
    words.integer();
    words.integer();
    const std::string_view name = words.next();
    const auto type = types.find(name);
    if (type == types.end())
      words.refuse("it has " + excerpt(name) + " where its counts call for the type of a cell");
    Element element{type->second.first, std::vector<std::size_t>(type->second.second)};
    for (std::size_t &node : element.nodes)
      node = words.integer();
    mesh.add_element(std::move(element));
  }

  if (!has_data)
    words.expect("");
  words.next();
  words.next();
  if (types.count(words.next()) > 0)
    words.refuse("it has more cells than its first line counts");
  return mesh.finish();
}

} // namespace course
