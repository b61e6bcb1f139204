// What the keywords of an Abaqus file mean for its mesh. Each part, each instance of a part, and
// the rest of the file number their nodes and elements on their own. We call each a scope.
#include "support/core/text.h"
#include "support/mesh/abaqus_deck.h"
#include "support/mesh/abaqus_types.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <set>

namespace course::abaqus {
namespace {

// Geometry.

/// a + `factor` b.
Place plus(const Place &a, const double factor, const Place &b)
{
  return {a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2]};
}

Place cross(const Place &a, const Place &b)
{
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/// Takes x to `origin` + x[0] `axes[0]` + x[1] `axes[1]` + x[2] `axes[2]`.
struct Frame {
  Place origin{};
  std::array<Place, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

  Place operator()(const Place &x) const
  {
    return plus(origin, 1, plus(plus(plus({}, x[0], axes[0]), x[1], axes[1]), x[2], axes[2]));
  }
};

/// Turns `v` about the unit vector `axis`, by Rodrigues's formula.
Place turned(const Place &v, const Place &axis, const double degrees)
{
  const double angle = std::fmod(degrees, 360) * M_PI / 180;
  const Place across = cross(axis, v);
  return plus(plus(v, std::sin(angle), across), 1 - std::cos(angle), cross(axis, across));
}

// Scopes.

/// A node or an element as a line names it: in the scope of that line, or in an instance.
struct Label {
  int instance; ///< a place in the list of instances, or -1
  std::int64_t number;

  bool operator<(const Label &other) const
  {
    return std::pair(instance, number) < std::pair(other.instance, other.number);
  }
  bool operator==(const Label &other) const { return !(*this < other || other < *this); }
};

struct Set {
  std::string spelling;
  std::set<Label> members;
};

/// Faces of elements, each by the place of its number in `corners_of_face`.
struct Surface {
  std::string spelling;
  std::set<std::pair<Label, int>> faces;
};

/// The faces S1, S2 ... of a quadrilateral, and of a hexahedron.
const std::vector<std::vector<int>> corners_of_face[] = {
    {{0, 1}, {1, 2}, {2, 3}, {3, 0}},
    {{0, 1, 2, 3}, {4, 5, 6, 7}, {0, 1, 5, 4}, {1, 2, 6, 5}, {2, 3, 7, 6}, {3, 0, 4, 7}}};

enum What { node, element };

/// All names in these maps are in lower case, as Abaqus takes no notice of case.
struct Scope {
  std::string name;
  std::map<std::int64_t, Place> nodes;
  std::map<std::int64_t, std::pair<ElementKind, std::vector<Label>>> elements;
  std::map<std::string, Set> sets[2]; ///< of nodes, and of elements
  std::map<std::string, Surface> surfaces;
};

/// Keywords that make or move nodes or elements, in ways that we do not follow.
const std::set<std::string> not_followed{"ngen",
                                         "nfill",
                                         "ncopy",
                                         "nmap",
                                         "elgen",
                                         "elcopy",
                                         "import",
                                         "imperfection",
                                         "adjust",
                                         "manifest",
                                         "substructurepath",
                                         "symmetricmodelgeneration",
                                         "parametershapevariation"};

class Reader {
public:
  explicit Reader(const std::string &path) : deck(path) {}

  RawMesh read()
  {
    while (const std::optional<Keyword> keyword = deck.next_keyword())
      follow(*keyword);
    if (!open.empty())
      deck.damaged("it ends without *End " + open.back());
    if (!has_assembly) // Some programs write parts, and never put them together.
      for (Scope &part : parts)
        instances.push_back(std::move(part));
    return flatten();
  }

private:
  void follow(const Keyword &keyword)
  {
    const std::string &name = keyword.name;
    if (name == "node")
      read_nodes(keyword);
    else if (name == "element")
      read_elements(keyword);
    else if (name == "nset" || name == "elset")
      read_set(keyword, name == "nset" ? node : element);
    else if (name == "surface")
      read_surface(keyword);
    else if (name == "system")
      read_system();
    else if (name == "part")
      begin_part(keyword);
    else if (name == "assembly")
      begin("Assembly", "", top);
    else if (name == "instance")
      begin_instance(keyword);
    else if (name == "endpart" || name == "endassembly" || name == "endinstance")
      end(keyword);
    else if (not_followed.count(name) > 0)
      deck.refuse("the keyword " + keyword.spelling +
                  ", which makes or moves nodes or cells in a " +
                  "way that we do not follow. Save the mesh with all nodes and elements listed.");
    else if (is_abbreviation(name) || element_type(keyword["type"]).value_or(ElementType()).n_nodes)
      deck.refuse("the keyword " + keyword.spelling + ", which we do not know. Spell it in full.");
  }

  /// Abaqus takes the beginning of a keyword for the whole.
  static bool is_abbreviation(const std::string &name)
  {
    const auto begins = [&](const std::string &whole) { return whole.rfind(name, 0) == 0; };
    const std::vector<std::string> followed{"node",     "element",  "system", "part",
                                            "assembly", "instance", "include"};
    return name != "parameter" && (std::any_of(followed.begin(), followed.end(), begins) ||
                                   std::any_of(not_followed.begin(), not_followed.end(), begins));
  }

  void allow_only(const Keyword &keyword, const std::set<std::string> &known) const
  {
    for (const auto &parameter : keyword.parameters)
      if (known.count(parameter.first) == 0)
        deck.refuse(keyword.spelling + " with the parameter " + excerpt(parameter.first) +
                    ", which we do not follow. Save the mesh with all nodes and elements listed.");
  }

  // Parts and instances.

  void begin(const std::string &block, const std::string &inside, Scope &next)
  {
    if ((open.empty() ? "" : open.back()) != inside)
      deck.damaged("*" + block + " stands in the wrong place, or an *End is missing");
    has_assembly = has_assembly || block == "Assembly";
    open.push_back(block);
    scope = &next;
    system = {};
  }

  void end(const Keyword &keyword)
  {
    if (open.empty() || keyword.name != "end" + lower_case(open.back()))
      deck.damaged(keyword.spelling + " ends nothing");
    if (open.back() == "Instance")
      for (auto &entry : scope->nodes)
        entry.second = placing(entry.second);
    open.pop_back();
    scope = &top;
    system = {};
  }

  /// Enters a new part or instance in its list.
  void add_scope(const Keyword &keyword, std::map<std::string, int> &places)
  {
    if (!places.emplace(lower_case(keyword["name"]), int(places.size())).second)
      deck.damaged("a second " + keyword.spelling + " has the name " + excerpt(keyword["name"]));
    scope->name = keyword["name"];
  }

  void begin_part(const Keyword &keyword)
  {
    begin("Part", "", parts.emplace_back());
    add_scope(keyword, part_places);
  }

  /// An instance is a copy of a part, moved and then turned about a line through two points.
  void begin_instance(const Keyword &keyword)
  {
    allow_only(keyword, {"name", "part"});
    const auto part = part_places.find(lower_case(keyword["part"]));
    if (part == part_places.end())
      deck.damaged("no *Part has the name " + excerpt(keyword["part"]));
    const Scope &original = parts[part->second];
    require_few_elements(n_copied += std::max(original.elements.size(), original.nodes.size() / 8));
    begin("Instance", "Assembly", instances.emplace_back(original));
    add_scope(keyword, instance_places);

    placing = {place(numbers(3), 0)};
    if (const std::vector<double> line = numbers(7); line[6] != 0) {
      const Place a = place(line, 0), axis = unit(plus(place(line, 3), -1, a));
      placing.origin = plus(a, 1, turned(plus(placing.origin, -1, a), axis, line[6]));
      for (Place &direction : placing.axes)
        direction = turned(direction, axis, line[6]);
    }
    numbers(0);
  }

  /// A local system has an origin, a point on its x axis, and one in its x-y plane.
  void read_system()
  {
    std::size_t n_first = 0, n_second = 0;
    const std::vector<double> first = numbers(6, &n_first), second = numbers(3, &n_second);
    numbers(0);
    system = {place(first, 0)};
    if (n_first <= 3)
      return;
    const Place along = plus(place(first, 3), -1, system.origin);
    auto &[x, y, z] = system.axes;
    if (n_second > 0)
      z = unit(cross(along, plus(place(second, 0), -1, system.origin)));
    y = unit(cross(z, along));
    x = cross(y, z);
  }

  /// The next line of data, if there is one, filled up with zeros to `n` numbers.
  std::vector<double> numbers(const std::size_t n, std::size_t *n_given = nullptr)
  {
    std::vector<double> result;
    for (const std::string &field : deck.next_data().value_or(Fields()).values)
      result.push_back(deck.real(field));
    if (result.size() > n)
      deck.damaged("it has more numbers than its keyword takes");
    if (n_given != nullptr)
      *n_given = result.size();
    result.resize(n);
    return result;
  }

  static Place place(const std::vector<double> &numbers, const std::size_t first)
  {
    return {numbers[first], numbers[first + 1], numbers[first + 2]};
  }

  Place unit(const Place &v) const
  {
    const double length = std::hypot(v[0], v[1], v[2]);
    if (!std::isnormal(length))
      deck.damaged("its points give an axis no direction");
    return {v[0] / length, v[1] / length, v[2] / length};
  }

  // Nodes, elements and sets.

  /// The set that `keyword` adds to, if it names one.
  Set *set_of(const Keyword &keyword, const What what)
  {
    const std::string name = keyword[what == node ? "nset" : "elset"];
    if (name.empty())
      return nullptr;
    return &scope->sets[what].try_emplace(lower_case(name), Set{name, {}}).first->second;
  }

  void read_nodes(const Keyword &keyword)
  {
    allow_only(keyword, {"nset", "input", "system"});
    if (!keyword["system"].empty() && lower_case(keyword["system"]) != "r")
      deck.refuse(keyword.spelling + " with SYSTEM=" + printable(keyword["system"], 20) +
                  ", which we do not follow. Give the nodes in x, y and z.");
    Set *const set = set_of(keyword, node);
    if (keyword.parameters.count("input") > 0)
      deck.include(keyword["input"]);

    while (const std::optional<Fields> line = deck.next_data()) {
      const std::vector<std::string> &fields = line->values;
      const std::int64_t number = deck.integer(fields[0]);
      std::vector<double> x(6);
      for (std::size_t i = 1; i < std::min<std::size_t>(fields.size(), 7); ++i)
        x[i - 1] = deck.real(fields[i]);
      // A normal may follow the coordinates. Any other fields are decimals with commas.
      const double normal = std::hypot(x[3], x[4], x[5]);
      if (fields.size() > 7 || (normal != 0 && std::abs(normal - 1) > 0.01))
        deck.refuse("a node with more than three coordinates. Write decimals with a point.");
      const Place at = system(place(x, 0));
      if (scope->nodes.emplace(number, at).first->second != at)
        deck.damaged("a second node has the number " + std::to_string(number));
      if (set != nullptr)
        set->members.insert({-1, number});
    }
  }

  void read_elements(const Keyword &keyword)
  {
    allow_only(keyword, {"type", "elset", "input"});
    if (keyword["type"].empty())
      deck.damaged(keyword.spelling + " has no TYPE");
    const std::optional<ElementType> type = element_type(keyword["type"]);
    if (!type)
      deck.refuse("elements of the type " + excerpt(keyword["type"]) + ", which we do not know. " +
                  "Use quadrilaterals such as CPS4, or hexahedra such as C3D8.");
    Set *const set = set_of(keyword, element);
    if (keyword.parameters.count("input") > 0)
      deck.include(keyword["input"]);

    while (std::optional<Fields> line = deck.next_data()) {
      std::vector<std::string> fields = line->values;
      while (fields.size() <= type->n_nodes && line->ends_with_comma && (line = deck.next_data()))
        fields.insert(fields.end(), line->values.begin(), line->values.end());
      const std::int64_t number = deck.integer(fields[0]);
      if (type->n_nodes > 0 && fields.size() != type->n_nodes + 1)
        deck.damaged(printed("an element has %zu nodes, and its type has %zu", fields.size() - 1,
                             type->n_nodes));
      std::pair entry{type->kind, std::vector<Label>()};
      for (std::size_t i = 1; i < fields.size(); ++i)
        if (!fields[i].empty() || type->n_nodes > 0) { // A spring may end at the ground.
          const auto [instance, rest] = split_label(fields[i]);
          entry.second.push_back({instance, deck.integer(rest)});
        }
      if (scope->elements.emplace(number, entry).first->second != entry)
        deck.damaged("a second element has the number " + std::to_string(number));
      if (set != nullptr)
        set->members.insert({-1, number});
    }
  }

  /// Splits INSTANCE.REST. Without a known instance, all of `field` is the rest.
  std::pair<int, std::string> split_label(const std::string &field) const
  {
    const std::size_t dot = field.rfind('.');
    if (dot != std::string::npos && scope == &top)
      if (const auto found = instance_places.find(lower_case(field.substr(0, dot)));
          found != instance_places.end())
        return {found->second, field.substr(dot + 1)};
    return {-1, field};
  }

  const Scope &scope_of(const int instance) const
  {
    return instance < 0 ? *scope : instances[instance];
  }

  /// A line lists numbers and other sets. With GENERATE it has a first, a last and a step.
  void read_set(const Keyword &keyword, const What what)
  {
    Set *const set = set_of(keyword, what);
    if (set == nullptr)
      deck.damaged(keyword.spelling + " has no name");
    int owner = -1;
    if (const std::string name = keyword["instance"]; !name.empty()) {
      owner = split_label(name + ".").first;
      if (owner < 0)
        deck.damaged("no *Instance has the name " + excerpt(name));
    }
    if (what == node && !keyword["elset"].empty())
      for (const Label &member : members_of(keyword["elset"], element, owner)) {
        const auto &elements = scope_of(member.instance).elements;
        if (const auto found = elements.find(member.number); found != elements.end())
          for (const Label &corner : found->second.second)
            set->members.insert({std::max(corner.instance, member.instance), corner.number});
      }

    while (const std::optional<Fields> line = deck.next_data())
      if (keyword.parameters.count("generate") == 0) {
        for (const std::string &field : line->values)
          set->members.merge(members_of(field, what, owner));
      } else if (what == node)
        generate(*set, line->values, owner, scope_of(owner).nodes);
      else
        generate(*set, line->values, owner, scope_of(owner).elements);
  }

  /// A line has elements, and which of their faces. A surface of any other kind stays empty: one
  /// that we had only in part would be wrong.
  void read_surface(const Keyword &keyword)
  {
    scope->surfaces[lower_case(keyword["name"])] = {keyword["name"], {}};
    if (!contains("element", lower_case(keyword["type"])) ||
        keyword.parameters.count("combine") > 0)
      return;
    Surface surface{keyword["name"], {}};
    while (const std::optional<Fields> line = deck.next_data()) {
      const std::string face = line->values.size() > 1 ? lower_case(line->values[1]) : "";
      if (face.size() != 2 || !contains("se", {face[0]}) || !contains("123456", {face[1]}))
        return;
      for (const Label &member : members_of(line->values[0], element, -1))
        surface.faces.emplace(member, face[1] - '1');
    }
    scope->surfaces[lower_case(keyword["name"])] = std::move(surface);
  }

  /// What one field of a set stands for. Abaqus makes some sets by itself; those count as empty.
  std::set<Label> members_of(const std::string &field, const What what, const int owner) const
  {
    const auto [named, rest] = split_label(field);
    const int instance = named >= 0 ? named : owner;
    const auto &sets = scope_of(instance).sets[what];
    std::set<Label> members;
    if (const auto found = sets.find(lower_case(rest)); found != sets.end())
      for (const Label &member : found->second.members)
        members.insert({std::max(member.instance, instance), member.number});
    else if (!rest.empty() && std::isalpha(static_cast<unsigned char>(rest[0])) == 0 &&
             rest[0] != '_')
      members.insert({instance, deck.integer(rest)});
    return members;
  }

  /// Takes the numbers of a range that exist, so that a huge range costs nothing.
  template <typename Existing>
  void generate(Set &set, const std::vector<std::string> &range, const int owner,
                const Existing &existing) const
  {
    const std::int64_t step = range.size() == 3 ? deck.integer(range[2]) : 1;
    if (range.size() < 2 || range.size() > 3 || step == 0)
      deck.damaged("GENERATE takes a first number, a last one and a step");
    const std::int64_t first = deck.integer(range[0]), last = deck.integer(range[1]);
    for (auto i = existing.lower_bound(first); i != existing.end() && i->first <= last; ++i)
      if ((i->first - first) % step == 0)
        set.members.insert({owner, i->first});
  }

  // The mesh.

  static void add_face(NamedSet &set, const Element &of, const std::size_t face)
  {
    const auto &faces = corners_of_face[of.kind >= ElementKind::hexahedron];
    if (face >= faces.size() || of.nodes.size() < (faces.size() == 4 ? 4 : 8))
      return;
    std::vector<std::size_t> &corners = set.faces.emplace_back();
    for (const int corner : faces[face])
      corners.push_back(of.nodes[corner]);
  }

  /// Puts all scopes into one numbering. Members of sets that do not exist are left out.
  RawMesh flatten()
  {
    instances.push_back(std::move(top));
    RawMesh mesh;
    std::map<Label, std::size_t> places[2];
    const auto find = [&](const What what, const Label &label, const int home) {
      const auto found =
          places[what].find({label.instance < 0 ? home : label.instance, label.number});
      return found == places[what].end() ? nullptr : &found->second;
    };
    for (int home = 0; home < int(instances.size()); ++home) {
      const Scope &from = instances[home];
      for (const auto &[number, at] : from.nodes) {
        places[node][{home, number}] = mesh.nodes.size();
        mesh.nodes.push_back(at);
      }
      for (const auto &[number, entry] : from.elements) {
        places[element][{home, number}] = mesh.elements.size();
        Element &added = mesh.elements.emplace_back(Element{entry.first, {}});
        for (const Label &corner : entry.second)
          if (const std::size_t *const at = find(node, corner, home))
            added.nodes.push_back(*at);
          else if (added.kind != ElementKind::point_or_line)
            refuse_damaged("element " + std::to_string(number) + " has the node " +
                           std::to_string(corner.number) + ", and no node has that number");
        if (added.kind == ElementKind::curved_hexahedron)
          added.reorder({0,  1,  2,  3,  4,  5,  6,  7,  8,  11, 16, 9,  17, 10,
                         18, 19, 12, 15, 13, 14, 21, 23, 26, 24, 25, 22, 20});
      }
      const std::string prefix = from.name.empty() ? "" : from.name + ".";
      for (const auto &[key, surface] : from.surfaces) {
        NamedSet &named = mesh.sets[prefix + surface.spelling];
        for (const auto &[member, face] : surface.faces)
          if (const std::size_t *const at = find(element, member, home))
            add_face(named, mesh.elements[*at], face);
      }
      for (const What what : {node, element})
        for (const auto &[key, set] : from.sets[what]) {
          NamedSet &named = mesh.sets[prefix + set.spelling];
          std::vector<std::size_t> &list = what == node ? named.nodes : named.elements;
          for (const Label &member : set.members)
            if (const std::size_t *const at = find(what, member, home))
              list.push_back(*at);
          std::sort(list.begin(), list.end());
        }
    }
    require_few_elements(mesh.elements.size());
    return mesh;
  }

  Deck deck;
  Scope top;
  std::deque<Scope> parts, instances;
  std::map<std::string, int> part_places, instance_places;
  Scope *scope = &top;
  std::vector<std::string> open; // the blocks that have begun and not ended
  bool has_assembly = false;
  std::size_t n_copied = 0;
  Frame system;  // of the nodes that follow
  Frame placing; // of the instance that is open
};

} // namespace
} // namespace course::abaqus

course::RawMesh course::read_abaqus(const std::string &path)
{
  return abaqus::Reader(path).read();
}
