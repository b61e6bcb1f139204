// A universal file is a row of numbered datasets, each between two lines that hold -1.
#include "support/mesh/words.h"

namespace course {
namespace {

/// Descriptors below 40 are rods and beams, those below 100 surfaces, and the next 20 solids. 312 is
/// a pyramid. The rest are springs, dampers and masses.
ElementKind universal_kind(const std::int64_t descriptor, const std::size_t n_nodes)
{
  using K = ElementKind;
  if (descriptor >= 40 && descriptor < 100)
    return n_nodes == 4 ? K::quadrilateral : n_nodes < 8 ? K::triangle : K::curved_quadrilateral;
  if ((descriptor >= 100 && descriptor < 120) || descriptor == 312)
    return n_nodes == 8 ? K::hexahedron : n_nodes < 20 ? K::tetrahedron : K::curved_hexahedron;
  return K::point_or_line;
}

} // namespace

RawMesh read_universal(const std::string_view text)
{
  Words words(text);
  NumberedMesh mesh;
  const auto skip_three = [&] {
    for (int i = 0; i < 3; ++i)
      words.integer();
  };
  const auto read_node = [&] {
    const std::int64_t number = words.integer();
    skip_three();
    mesh.add_node(number, words.place());
  };
  const auto read_element = [&] {
    words.integer();
    const std::int64_t descriptor = words.integer();
    skip_three();
    std::int64_t n_nodes = words.integer();
    if (descriptor < 40) // The beam's orientation and cross-sections.
      skip_three();
    std::vector<std::size_t> nodes;
    for (; n_nodes > 0; --n_nodes)
      nodes.push_back(words.integer());
    // Its nodes go round the bottom, up the sides and round the top, with the middles among them.
    Element element{universal_kind(descriptor, nodes.size()), nodes};
    if (element.kind == ElementKind::curved_quadrilateral && nodes.size() <= 9)
      element.reorder({0, 2, 4, 6, 1, 3, 5, 7, 8});
    else if (element.kind == ElementKind::curved_hexahedron && nodes.size() == 20)
      element.reorder({0, 2, 4, 6, 12, 14, 16, 18, 1, 7, 8, 3, 9, 5, 10, 11, 13, 19, 15, 17});
    else if (element.kind == ElementKind::curved_hexahedron)
      refuse_kind(element.kind);
    mesh.add_element(std::move(element));
  };

  while (!words.peek().empty()) {
    words.expect("-1");
    const std::int64_t dataset = words.integer();
    const bool has_nodes = dataset == 2411 || dataset == 781;
    if (has_nodes || dataset == 2412)
      while (words.peek() != "-1")
        has_nodes ? read_node() : read_element();
    words.skip_past("-1");
  }
  return mesh.finish();
}

} // namespace course
