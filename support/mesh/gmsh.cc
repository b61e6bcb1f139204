// Gmsh's own library trusts the counts in a file: with a wrong one it crashes, or drops cells in
// silence. To check them is to read the file, so we do.
#include "support/core/text.h"
#include "support/mesh/words.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace course {
namespace {

struct GmshType {
  ElementKind kind;
  int n_nodes;
};

/// Gmsh's element of that number. Those past 19 have an order above 2.
GmshType gmsh_type(const std::int64_t number)
{
  using K = ElementKind;
  static const GmshType types[] = {
      {K::point_or_line, 2},        {K::triangle, 3},           {K::quadrilateral, 4},
      {K::tetrahedron, 4},          {K::hexahedron, 8},         {K::tetrahedron, 6},
      {K::tetrahedron, 5},          {K::point_or_line, 3},      {K::triangle, 6},
      {K::curved_quadrilateral, 9}, {K::tetrahedron, 10},       {K::curved_hexahedron, 27},
      {K::tetrahedron, 18},         {K::tetrahedron, 14},       {K::point_or_line, 1},
      {K::curved_quadrilateral, 8}, {K::curved_hexahedron, 20}, {K::tetrahedron, 15},
      {K::tetrahedron, 13}};
  if (number < 1 || number > 140)
    refuse_damaged("Gmsh has no element of the type " + std::to_string(number));
  if (number > 19)
    refuse_kind(K::curved_hexahedron);
  return types[number - 1];
}

class GmshReader {
public:
  explicit GmshReader(const std::string_view bytes) : words(bytes) {}

  RawMesh read()
  {
    bool has_elements = false;
    for (std::string_view word; !(word = words.next()).empty();) {
      if (word[0] != '$')
        words.refuse(excerpt(word) + " stands outside all sections");
      const std::string name(word.substr(1));
      const bool is_old = name == "NOD" || name == "ELM"; // Version 1, as deal.II writes it.
      const bool is_nodes = name == "Nodes" || name == "ParametricNodes" || name == "NOD";
      const bool is_elements = name == "Elements" || name == "ELM";
      const std::string end = (is_old ? "$END" : "$End") + name;
      const bool is_entities = name == "Entities" || (name == "PartitionedEntities" && version > 4);
      if (name != "MeshFormat" && name != "PhysicalNames" && !is_entities && !is_nodes &&
          !is_elements) {
        words.skip_past(end);
        continue;
      }
      words.skip_line();
      if (name == "MeshFormat")
        read_format();
      else if (version == 1 && !is_old)
        words.refuse("no $MeshFormat comes before $" + name);
      else if (name == "PhysicalNames")
        read_names();
      else if (is_entities)
        read_entities(name != "Entities");
      else if (version >= 4)
        read_blocks(is_nodes);
      else if (is_nodes)
        read_node_list(name == "ParametricNodes");
      else
        read_element_list();
      words.expect(end);
      has_elements = has_elements || is_elements;
    }
    if (!has_elements)
      refuse_damaged("it has no $Elements");
    return with_groups(mesh.finish());
  }

private:
  /// A physical group or an entity: its dimension, and its number among those of that dimension.
  using Key = std::pair<std::int64_t, std::int64_t>;

  /// A group without a name goes by its number.
  RawMesh with_groups(RawMesh raw)
  {
    for (const auto &[group, elements] : groups) {
      const std::string &name = names[group];
      NamedSet &set = raw.sets[name.empty() ? std::to_string(group.second) : name];
      set.numbers[group.first] = group.second;
      set.elements.insert(set.elements.end(), elements.begin(), elements.end());
      std::sort(set.elements.begin(), set.elements.end());
    }
    return raw;
  }

  /// This section is text in a binary file too. A name stands in quotes, and may hold spaces.
  void read_names()
  {
    for (std::int64_t n = words.integer(); n > 0; --n) {
      const Key group{words.integer(), words.integer()};
      const std::string_view line = words.skip_line();
      const std::size_t first = line.find('"'), last = line.rfind('"');
      if (first == last)
        refuse_damaged("a name in its $PhysicalNames lacks its quotes");
      names[group] = line.substr(first + 1, last - first - 1);
    }
  }

  /// The points, curves, surfaces and volumes, each with its groups. The pieces of a partitioned
  /// mesh are entities too, and those between two partitions belong to no group.
  void read_entities(const bool are_pieces)
  {
    if (are_pieces) {
      count();
      for (std::int64_t n = count(); n > 0; --n)
        skip_integers(2);
    }
    const std::int64_t counts[] = {count(), count(), count(), count()};
    for (int dim = 0; dim < 4; ++dim)
      for (std::int64_t n = counts[dim]; n > 0; --n) {
        const Key entity{dim, integer()};
        const bool has_groups = !are_pieces || integer() == dim;
        if (are_pieces) {
          integer();
          skip_integers(count());
        }
        skip_place(dim == 0 && version == 4.1 ? 3 : 6);
        for (std::int64_t n_groups = count(); n_groups > 0; --n_groups)
          if (const std::int64_t group = integer(); has_groups)
            groups_of[entity].push_back(group);
        if (dim > 0)
          skip_integers(count());
      }
  }

  /// The box around an empty entity is not finite.
  void skip_place(int n)
  {
    for (; n > 0; --n)
      is_binary ? words.raw(sizeof(double)) : words.next();
  }

  void read_format()
  {
    version = words.real();
    if (!(version >= 2 && version < 3) && version != 4 && version != 4.1)
      throw MeshFlaw(printed("has version %g of Gmsh's format. Save it in 2.2 or 4.1.", version));
    is_binary = words.integer() != 0;
    const std::int64_t size_of_counts = words.integer();
    if (!is_binary)
      return;
    words.skip_line();
    if (binary<std::int32_t>() != 1 || size_of_counts != 8)
      throw MeshFlaw("is binary, and comes from another kind of computer. Save it as text.");
  }

  template <typename T>
  T binary()
  {
    T value;
    std::memcpy(&value, words.raw(sizeof(T)).data(), sizeof(T));
    return value;
  }

  std::int64_t integer() { return is_binary ? binary<std::int32_t>() : words.integer(); }
  std::int64_t count() { return is_binary ? binary<std::int64_t>() : words.integer(); }
  std::int64_t tag() { return version == 4.1 ? count() : integer(); }
  double real() { return is_binary ? binary<double>() : words.real(); }

  void read_node(const std::int64_t number)
  {
    const Place place{real(), real(), real()};
    if (!std::all_of(place.begin(), place.end(), [](const double x) { return std::isfinite(x); }))
      refuse_damaged("a node's coordinates are not finite");
    mesh.add_node(number, place);
  }

  void skip_reals(std::int64_t n)
  {
    for (; n > 0; --n)
      real();
  }

  void skip_integers(std::int64_t n)
  {
    for (; n > 0; --n)
      integer();
  }

  /// The sign of a group's number gives a direction, which we do not need.
  void read_element(const GmshType &type, const std::vector<std::int64_t> &its_groups)
  {
    Element element{type.kind, std::vector<std::size_t>(type.n_nodes)};
    for (std::size_t &node : element.nodes)
      node = tag();
    const std::size_t place = mesh.add_element(std::move(element));
    const int dim = type.kind >= ElementKind::hexahedron      ? 3
                    : type.kind >= ElementKind::quadrilateral ? 2
                                                              : int(type.n_nodes > 1);
    for (const std::int64_t group : its_groups)
      if (group != 0 && group != INT64_MIN)
        groups[{dim, std::abs(group)}].push_back(place);
  }

  /// Before version 4, a section begins with its count, which is text in a binary file too.
  std::int64_t list_count()
  {
    const std::int64_t n = words.integer();
    if (is_binary)
      words.skip_line();
    return n;
  }

  void read_node_list(const bool has_parameters)
  {
    for (std::int64_t n = list_count(); n > 0; --n) {
      read_node(integer());
      if (has_parameters) {
        const std::int64_t dim = integer();
        skip_integers(1);
        skip_reals(dim < 3 ? dim : 0);
      }
    }
  }

  void read_element_list()
  {
    for (std::int64_t left = list_count(); left > 0;) {
      if (!is_binary)
        skip_integers(1);
      const GmshType type = gmsh_type(integer());
      const std::int64_t n = is_binary ? integer() : 1;
      const std::int64_t n_tags = version == 1 ? 3 : integer();
      if (n < 0 || n > left || n_tags < 0)
        words.refuse("a count of elements disagrees with the file");
      for (std::int64_t i = 0; i < n; ++i) {
        skip_integers(is_binary ? 1 : 0);
        const std::int64_t group = n_tags > 0 ? integer() : 0;
        skip_integers(n_tags - 1);
        read_element(type, {group});
      }
      left -= n;
    }
  }

  /// From version 4 on, a section has a block for each point, curve, surface and volume.
  void read_blocks(const bool of_nodes)
  {
    std::int64_t n_blocks = count(), left = count();
    for (int i = 0; i < 2 && version == 4.1; ++i) // The least and the largest number.
      count();
    for (; n_blocks > 0; --n_blocks) {
      const std::int64_t entity[2] = {integer(), integer()};
      const std::int64_t dim = entity[version == 4.1 ? 0 : 1], kind = integer(), n = count();
      if (n < 0 || n > left)
        words.refuse("its blocks hold more than the count before them says");
      left -= n;
      if (of_nodes)
        read_node_block(n, kind != 0 ? dim : 0);
      else
        for (std::int64_t i = 0; i < n; ++i) {
          tag();
          read_element(gmsh_type(kind), groups_of[{dim, entity[version == 4.1 ? 1 : 0]}]);
        }
    }
    if (left != 0)
      words.refuse("its blocks hold less than the count before them says");
  }

  void read_node_block(const std::int64_t n, const std::int64_t n_parameters)
  {
    std::vector<std::int64_t> numbers;
    for (std::int64_t i = 0; i < n && version == 4.1; ++i)
      numbers.push_back(tag());
    for (std::int64_t i = 0; i < n; ++i) {
      read_node(version == 4.1 ? numbers[i] : tag());
      skip_reals(n_parameters);
    }
  }

  Words words;
  NumberedMesh mesh;
  std::map<Key, std::string> names;                   // of the groups
  std::map<Key, std::vector<std::size_t>> groups;     // their elements
  std::map<Key, std::vector<std::int64_t>> groups_of; // each entity
  double version = 1;
  bool is_binary = false;
};

} // namespace

RawMesh read_gmsh(const std::string_view bytes)
{
  return GmshReader(bytes).read();
}

} // namespace course
