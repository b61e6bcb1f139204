#include "support/mesh/names.h"

#include "support/core/text.h"
#include "support/errors.h"

#include <functional>

namespace course {
namespace {

using Parts = std::vector<NamedPart>;

/// The parts that `typed` means. Abaqus takes no notice of case, and a set of a part goes by its own
/// name in all instances. An exact match comes before those.
Parts parts_called(const Parts &parts, const std::string &typed)
{
  const std::string lower = lower_case(typed);
  const std::function<bool(const NamedPart &)> tests[] = {
      [&](const NamedPart &part) { return part.name == typed; },
      [&](const NamedPart &part) {
        return part.number > 0 && std::to_string(part.number) == typed;
      },
      [&](const NamedPart &part) { return lower_case(one_line(part.name)) == lower; },
      [&](const NamedPart &part) {
        return part.number == 0 && lower_case(part.name.substr(part.name.rfind('.') + 1)) == lower;
      }};
  Parts found;
  for (const auto &test : tests)
    if (found.empty())
      std::copy_if(parts.begin(), parts.end(), std::back_inserter(found), test);
  return found;
}

std::string list_of(const Parts &parts)
{
  constexpr std::size_t most = 40;
  std::string list = "'all'";
  for (std::size_t i = 0; i < std::min(most, parts.size()); ++i)
    list += ", " + excerpt(parts[i].name);
  return parts.size() > most ? list + ", and more that './course mesh' lists" : list;
}

/// The ids of the `kind` of part that is called `name`. `hint` explains a name of another kind.
Ids ids_called(const std::string &option, const std::string &name, const std::string &kind,
               const Parts &parts, const std::string &hint)
{
  Ids ids;
  for (const NamedPart &part : parts_called(parts, name)) {
    if (part.inside > 0)
      throw InputError(printed("%s names %s, and %zu of its faces lie inside the mesh. A condition "
                               "needs faces on the boundary.",
                               option.c_str(), excerpt(name).c_str(), part.inside));
    ids.insert(part.ids.begin(), part.ids.end());
  }
  if (ids.empty())
    throw InputError(option + " names " + excerpt(name) + ", and the mesh has no such " + kind +
                     "." + hint + " It has: " + list_of(parts) + ".");
  return ids;
}

} // namespace

Ids MeshNames::boundary(const std::string &option, const std::string &name) const
{
  if (name == "all")
    return boundary_ids;
  const bool is_other = std::count(others.begin(), others.end(), name) > 0;
  const char *hint = "";
  if (!parts_called(regions, name).empty())
    hint = " That is a region of cells.";
  else if (!parts_called(wires, name).empty())
    hint = " That group has no whole face: it is a curve or a point, which only --fix takes.";
  else if (is_other)
    hint = " That group has no whole face, or is a *SURFACE without their numbers.";
  else if (boundaries.empty())
    hint = " The cube, the shell and files of Gmsh and Abaqus have names, but Mesh.SaveAll drops "
           "them in version 2.2.";
  return ids_called(option, name, "boundary", boundaries, hint);
}

NamedPart MeshNames::support(const std::string &option, const std::string &name) const
{
  NamedPart found{name, 0, {}};
  const bool has_faces = name == "all" || !parts_called(boundaries, name).empty();
  // A curve may have the number of a surface, and then the surface is meant.
  for (const NamedPart &wire : name == "all" ? Parts() : parts_called(wires, name))
    if (!has_faces || std::to_string(wire.number) != name)
      found.stretches.insert(found.stretches.end(), wire.stretches.begin(), wire.stretches.end());
  if (has_faces || found.stretches.empty()) {
    MeshNames with_wires = *this; // So that a message lists those too.
    if (!has_faces)
      with_wires.boundaries.insert(with_wires.boundaries.end(), wires.begin(), wires.end());
    found.ids = with_wires.boundary(option, name);
  }
  return found;
}

Ids MeshNames::region(const std::string &option, const std::string &name) const
{
  if (name == "all")
    return material_ids;
  return ids_called(option, name, "region", regions,
                    parts_called(boundaries, name).empty() ? "" : " That is a boundary.");
}

std::map<unsigned, int> MeshNames::region_numbers() const
{
  std::map<unsigned, int> numbers;
  for (const unsigned id : material_ids) {
    const NamedPart *best = nullptr;
    for (const NamedPart &part : regions)
      if (part.ids.count(id) > 0 && (best == nullptr || part.size < best->size))
        best = &part;
    numbers[id] = int(best == nullptr    ? 0
                      : best->number > 0 ? best->number
                                         : best - regions.data() + 1);
  }
  return numbers;
}

} // namespace course
