#pragma once

#include "step-04-hanging-nodes/mask.h"

namespace course::answer {

inline constexpr int edition = 2; ///< of the task. The checks need this line

inline constexpr int ring = given::ring;
inline constexpr int degrees[3] = {given::degree, given::degree_y, given::degree_z};

/// The mask of a child of the cell `parent`, if bit c of `refined` says that cell c is refined.
inline Mask mask_of(const int refined, const int parent, const int child)
{
#if SOLUTION
  // The child touches the block's middle plane across an axis where its bit and its parent's differ.
  // Along the ring, the same neighbour lies on both sides.
  // MISTAKE "!in_hanging_face(bits, d)" -> "!in_hanging_face(0, d)" says "only if no face"
  const auto coarse_across = [&](const int axes) {
    const bool touches = (((parent ^ child) | (1 << ring)) & axes) == axes;
    const int neighbour = parent ^ axes; // the parent, with the bits of `axes` flipped
    return touches && (refined & (1 << neighbour)) == 0;
  };
  constexpr int one_axis[] = {1, 2, 4}, other_axes[] = {2 + 4, 1 + 4, 1 + 2};
  const auto in_hanging_face = [](const Mask bits, const int d) {
    return mask::has(bits, mask::face, (d + 1) % 3) || mask::has(bits, mask::face, (d + 2) % 3);
  };
  Mask bits = 0;
  for (int d = 0; d < 3; ++d)
    if (coarse_across(one_axis[d]))
      bits |= mask::bit(mask::face, d);
  for (int d = 0; d < 3; ++d)
    if (!in_hanging_face(bits, d) && coarse_across(other_axes[d]))
      bits |= mask::bit(mask::edge, d);
  return Mask(bits == 0 ? 0 : bits + mask::upper * child);
#else
  return 0; // TODO
#endif
}

/// The number of a cell's nodes that lie on its hanging faces and edges.
inline int n_replaced(const Mask bits)
{
#if SOLUTION
  // Take the corner, then the edges without it, then the faces without their edges.
  int count = bits != 0;
  for (int d = 0; d < 3; ++d) {
    const bool whole_edge = mask::has(bits, mask::edge, d) ||
                            mask::has(bits, mask::face, (d + 1) % 3) ||
                            mask::has(bits, mask::face, (d + 2) % 3);
    const int in_face = degrees[(d + 1) % 3] * degrees[(d + 2) % 3];
    count += (whole_edge ? degrees[d] : 0) + (mask::has(bits, mask::face, d) ? in_face : 0);
  }
  return count;
#else
  return 0; // TODO
#endif
}

} // namespace course::answer
