// A name is a family, the number of nodes, and letters for the physics: C3D, 8 and RH.
#include "support/mesh/abaqus_types.h"

#include "support/core/text.h"

#include <algorithm>

namespace course::abaqus {
namespace {

const char *const solids = "c3d dc3d dcc3d ac3d q3d qec3d ec3d emc3d fc3d coh3d gk3d sc css";
const char *const surfaces = "cps cpe cpeg cax cgax c2d dc2d dcc2d dcax dccax ac2d acax emc2d "
                             "coh2d cohax warp2d s ds stri m3d sfm3d r3d f3d";
// These are followed by a digit.
const char *const lines = "t2d t3d b pipe elbow frame r2d rax rb2d rb3d sax saxa dsax max mgax "
                          "sfmax sfmgax dc1d dcc1d ac1d f2d fax conn2d conn3d "
                          "spring dashpot joint itt isl psi drag";
const char *const points = "mass rotaryi heatcap springa dashpota jointc gapuni gapunit gapcyl "
                           "gapspher dgap itsuni itscyl dcoup2d dcoup3d";

bool is_among(const std::string &word, const std::string &list)
{
  return !word.empty() && !contains(word, " ") && contains(" " + list + " ", " " + word + " ");
}

bool is_digit(const char c)
{
  return c >= '0' && c <= '9';
}

} // namespace

std::optional<ElementType> element_type(const std::string &name)
{
  using K = ElementKind;
  const std::string type = lower_case(name);
  if (is_among(type, points))
    return ElementType{K::point_or_line, 0};
  if (type == "stri65")
    return ElementType{K::triangle, 6};

  // The longest family wins: the digit in C3D8 is no count.
  for (std::size_t length = std::min<std::size_t>(type.size(), 9); length-- > 1;) {
    const std::string family = type.substr(0, length);
    if (!is_digit(type[length]))
      continue;
    if (is_among(family, lines))
      return ElementType{K::point_or_line, 0};
    std::size_t n = type[length] - '0';
    if (is_digit(type[length + 1]))
      n = 10 * n + (type[length + 1] - '0');
    if (is_among(family, surfaces) && (n == 3 || n == 4 || n == 6 || n == 8 || n == 9))
      return ElementType{n == 4  ? K::quadrilateral
                         : n < 8 ? K::triangle
                                 : K::curved_quadrilateral,
                         n};
    if (is_among(family, solids) && is_among(std::to_string(n), "4 5 6 8 10 15 20 27"))
      return ElementType{n == 8   ? K::hexahedron
                         : n < 20 ? K::tetrahedron
                                  : K::curved_hexahedron,
                         n};
  }
  return std::nullopt;
}

} // namespace course::abaqus
