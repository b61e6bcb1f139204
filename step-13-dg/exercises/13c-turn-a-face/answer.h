#pragma once

#include <Kokkos_Core.hpp>

namespace course::answer {

inline constexpr int flag = given::flag, mirror = given::mirror, spare = given::spare;
inline constexpr int clockwise = given::clockwise, first = given::first;

/// Their number for our `node` of a face that has `n` nodes a direction.
KOKKOS_INLINE_FUNCTION int their_node(const int code, const int node, const int n)
{
#if SOLUTION
  // MISTAKE "turns += mirror;" -> "turns += 2 * mirror;" says "another line"
  const int t = (code >> (flag + 1) << flag) + code % (1 << flag);
  int turns = (clockwise == 1 ? 3 : 1) * (t + spare), i = node % n, j = node / n;
  if ((code >> flag) % 2 == 1) {
    // To turn a mirror by an angle turns its image by twice that.
    j = n - 1 - j;
    turns += mirror;
  }
  for (int turn = 0; turn < turns % 4; ++turn) {
    const int old_i = i;
    i = n - 1 - j;
    j = old_i;
  }
  return i + n * j;
#else
  return node;    // TODO
#endif
}

/// The code that undoes `code`.
KOKKOS_INLINE_FUNCTION int way_back(const int code)
{
#if SOLUTION
  // Two neighbouring corners fix a square.
  const int zero = their_node(code, 0, 2), one = their_node(code, 1, 2);
  int back = 0;
  while (back < 7 && (their_node(back, zero, 2) != 0 || their_node(back, one, 2) != 1))
    ++back;
  return back;
#else
  return code;    // TODO
#endif
}

/// The corner of the large face, in our axes, at which their `subface` lies.
KOKKOS_INLINE_FUNCTION int our_corner(const int code, const int subface)
{
#if SOLUTION
  // MISTAKE "way_back(code)" -> "code" says "wrong way"
  // This list is its own inverse, so it also says where a corner comes in the round.
  const int round[] = {0, 1, 3, 2};
  return their_node(way_back(code), round[(round[first] + subface) % 4], 2);
#else
  return subface; // TODO
#endif
}

} // namespace course::answer
