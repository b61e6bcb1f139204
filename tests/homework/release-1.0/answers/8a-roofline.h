#pragma once

#include <algorithm>

namespace course::answer {

inline constexpr double bandwidth = 136; ///< in GB/s
inline constexpr double peak = 262;      ///< in 10^9 operations a second

/// The memory traffic of Q`p`, with `stored` numbers at each point.
inline double bytes_per_dof(const int p, const int stored)
{
  const double ratio = (p + 1.) / p;
  return 24 + ratio * ratio * ratio * (4 + 8 * stored);
}

/// The additions and multiplications of Q`p`.
inline double operations_per_dof(const int p)
{
  const double n = p + 1;
  return n * n * n * (12 * (2 * n - 1) + 16) / (p * p * p);
}

/// The most that the machine can do.
inline double dofs_per_second(const int p, const int stored)
{
  return 1e9 * std::min(bandwidth / bytes_per_dof(p, stored), peak / operations_per_dof(p));
}

} // namespace course::answer
