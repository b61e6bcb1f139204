#pragma once

#include "step-02-shape-eval/matrix.h"
#include "step-04-hanging-nodes/mask.h"

#include <array>

namespace course::answer {

inline constexpr int edition = 2; ///< of the task. The checks need this line

inline constexpr int degree = given::degree;
inline constexpr double cut = given::cut;

/// A node's indices along x, y and z, each from 0 to `degree`.
using Node = std::array<int, 3>;

/// Whether node `i` lies on a hanging face or edge.
inline bool hangs(const Mask bits, const Node &i)
{
#if SOLUTION
  const auto at_corner = [&](const int d) {
    return i[d] == (mask::has(bits, mask::upper, d) ? degree : 0);
  };
  for (int d = 0; d < 3; ++d)
    if ((mask::has(bits, mask::face, d) && at_corner(d)) ||
        (mask::has(bits, mask::edge, d) && at_corner((d + 1) % 3) && at_corner((d + 2) % 3)))
      return true;
#else
  // TODO
#endif
  return false;
}

/// The share of the gathered value `j` in the cell's own value `i`.
inline double weight(const std::vector<double> &nodes, const Mask bits, const Node &i,
                     const Node &j)
{
#if SOLUTION
  // The parent's shape function j, at our node i. Across the face, that factor is 1 or 0 by itself.
  // MISTAKE "upper ? cut" -> "false ? cut" says "upper half"
  if (!hangs(bits, i))
    return i == j;
  double product = 1;
  for (int d = 0; d < 3; ++d) {
    const bool upper = mask::has(bits, mask::upper, d);
    const double x = nodes[i[d]], in_parent = upper ? cut + (1 - cut) * x : cut * x;
    product *= lagrange(Shape::value, nodes, j[d], in_parent);
  }
  return product;
#else
  return 0; // TODO
#endif
}

} // namespace course::answer
