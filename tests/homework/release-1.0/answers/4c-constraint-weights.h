#pragma once

#include "step-02-shape-eval/matrix.h"
#include "step-04-hanging-nodes/mask.h"

#include <array>

namespace course::answer {

inline constexpr int degree = 4;

/// A node's indices along x, y and z, each from 0 to `degree`.
using Node = std::array<int, 3>;

/// Whether node `i` lies on a hanging face or edge.
inline bool hangs(const Mask bits, const Node &i)
{
  const auto at_corner = [&](const int d) {
    return i[d] == (bits & mask::upper << d ? degree : 0);
  };
  for (int d = 0; d < 3; ++d)
    if ((bits & mask::face << d && at_corner(d)) ||
        (bits & mask::edge << d && at_corner((d + 1) % 3) && at_corner((d + 2) % 3)))
      return true;
  return false;
}

/// The share of the gathered value `j` in the cell's own value `i`.
inline double weight(const std::vector<double> &nodes, const Mask bits, const Node &i,
                     const Node &j)
{
  // The parent's shape function j, at our node i. Across the face, that factor is 1 or 0 by itself.
  if (!hangs(bits, i))
    return i == j;
  double product = 1;
  for (int d = 0; d < 3; ++d) {
    const bool upper = bits & mask::upper << d;
    product *= lagrange(Shape::value, nodes, j[d], (nodes[i[d]] + upper) / 2);
  }
  return product;
}

} // namespace course::answer
