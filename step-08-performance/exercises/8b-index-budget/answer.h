#pragma once

#include <Kokkos_Core.hpp>

#include <vector>

namespace course::answer {

inline constexpr int edition = 2; ///< of the task. The checks need this line

inline constexpr int degree = given::degree, n = degree + 1, stride = given::stride;

/// All that a kernel reads to know a cell's DoFs. It is copied to the device byte for byte.
struct Packed {
#if SOLUTION
  int first[27];
#else
  int indices[n * n * n]; // TODO: this is right, and too large.
#endif
};

/// `indices` holds node (i, j, k) at i + n (j + n k).
inline Packed pack(const std::vector<int> &indices)
{
  Packed packed{};
#if SOLUTION
  const int start[3] = {0, 1, degree};
  for (int part = 0; part < 27; ++part)
    packed.first[part] = indices[start[part % 3] + n * (start[part / 3 % 3] + n * start[part / 9])];
#else
  for (int node = 0; node < n * n * n; ++node)
    packed.indices[node] = indices[node];
#endif
  return packed;
}

/// The index of the node `i` along x, `j` along y and `k` along z.
KOKKOS_INLINE_FUNCTION int dof_index(const Packed &packed, const int i, const int j, const int k)
{
#if SOLUTION
  // A part extends along the axes on which it lies inside. Marked indices count downwards.
  // MISTAKE "first < 0 ? -stride : stride" -> "stride" says "downwards"
  const int slowest_first[3] = {k, j, i};
  int part = 0, offset = 0;
  for (const int at : slowest_first) {
    const int place = (at > 0) + (at == degree);
    part = 3 * part + place;
    if (place == 1)
      offset = offset * (degree - 1) + at - 1;
  }
  const int first = packed.first[part];
  return first + offset * (first < 0 ? -stride : stride);
#else
  return packed.indices[i + n * (j + n * k)];
#endif
}

} // namespace course::answer
