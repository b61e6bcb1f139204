/// @file
/// The names that a mesh gives to parts of its boundary, and to regions of its cells.
///
/// deal.II gives a face or a cell one id, and a file may put it into several groups. So an id stands
/// for one combination of names, and a name for a set of ids. The id 0 is for what has no name.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace course {

/// Some boundary ids, or some material ids.
using Ids = std::set<unsigned>;

/// An edge of an unrefined cell, or one of its vertices.
struct Stretch {
  std::size_t cell; ///< its place among the unrefined cells
  unsigned from;    ///< that cell's number for one end
  unsigned to;      ///< and for the other. For a vertex the two are the same.
};

/// What one name stands for.
struct NamedPart {
  std::string name;                    ///< as the file spells it
  std::int64_t number = 0;             ///< Gmsh's for this group, or 0
  Ids ids;                             ///< of its boundary faces, or of its cells
  std::size_t size = 0;                ///< how many of those the unrefined mesh has
  std::size_t inside = 0;              ///< how many more of its faces lie between two cells
  std::vector<Stretch> stretches = {}; ///< its points, and in 3D its curves
};

/// All names of a mesh.
struct MeshNames {
  std::vector<NamedPart> boundaries; ///< in the order of their names
  std::vector<NamedPart> regions;    ///< likewise
  std::vector<NamedPart> wires;      ///< points, and in 3D curves
  std::vector<std::string> others;   ///< with no cell, no face and no vertex
  Ids boundary_ids = {0};            ///< those that occur
  Ids material_ids = {0};            ///< likewise

  /// The boundary ids for a name, a number or `all`. Throws an InputError that lists the known
  /// names, and begins with `option`.
  Ids boundary(const std::string &option, const std::string &name) const;

  /// The boundary ids and the stretches for a name that may also be a curve's or a point's.
  NamedPart support(const std::string &option, const std::string &name) const;

  /// The material ids, likewise.
  Ids region(const std::string &option, const std::string &name) const;

  /// For each material id, the number of the smallest region that has it, or 0. A region without a number of
  /// Gmsh's has its place in `regions`, counted from 1.
  std::map<unsigned, int> region_numbers() const;
};

} // namespace course
