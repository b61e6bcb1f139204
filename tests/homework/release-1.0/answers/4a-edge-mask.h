#pragma once

#include "step-04-hanging-nodes/mask.h"

namespace course::answer {

inline constexpr int degree = 7;

/// The mask of a child of the cell `parent`, if bit c of `refined` says that cell c is refined.
inline Mask mask_of(const int refined, const int parent, const int child)
{
  // The child touches the block's middle plane across an axis where its bit and its parent's differ.
  const auto coarse_across = [&](const int axes) {
    return ((parent ^ child) & axes) == axes && !(refined >> (parent ^ axes) & 1);
  };
  int bits = 0;
  for (int d = 0; d < 3; ++d)
    if (coarse_across(1 << d))
      bits |= mask::face << d;
  for (int d = 0; d < 3; ++d)
    if (const int across = 7 ^ 1 << d; !(bits & mask::face * across) && coarse_across(across))
      bits |= mask::edge << d;
  return Mask(bits == 0 ? 0 : bits | mask::upper * child);
}

/// The number of a cell's nodes that lie on its hanging faces and edges.
inline int n_replaced(const Mask bits)
{
  // Take the corner, then the edges without it, then the faces without their edges.
  int count = bits != 0;
  for (int d = 0; d < 3; ++d) {
    const bool whole_edge = bits & (mask::edge << d | mask::face * (7 ^ 1 << d));
    count += (whole_edge ? degree : 0) + (bits & mask::face << d ? degree * degree : 0);
  }
  return count;
}

} // namespace course::answer
