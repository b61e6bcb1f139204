#pragma once

#include "levels.h"

namespace course::answer {

inline constexpr int edition = 2; ///< of the task. The checks need this line

inline constexpr int sweeps = given::sweeps;
inline constexpr double damping = given::damping;

/// Improves `x` as a solution of A `x` = `b` on level `l`.
inline void cycle(const Levels &levels, const int l, Vector &x, const Vector &b, const int visits)
{
#if SOLUTION
  // MISTAKE "defect, visits);" -> "defect, 1);" says "every level"
  if (l == levels.coarsest) {
    x = levels.solve(b);
    return;
  }
  for (int s = 0; s < sweeps; ++s)
    levels.smooth(x, b);
  const Vector defect = levels.restricted(add(b, -1, levels.product(x)));
  Vector correction = levels.zeros(l + 1);
  for (int v = 0; v < visits; ++v)
    cycle(levels, l + 1, correction, defect, visits);
  x = add(x, damping, levels.prolongated(correction));
  for (int s = 0; s < sweeps; ++s)
    levels.smooth(x, b);
#else
  // TODO
#endif
}

/// An approximate solution of A x = `b` on level `l`.
inline Vector full_multigrid(const Levels &levels, const int l, const Vector &b)
{
  Vector x = levels.zeros(l);
#if SOLUTION
  if (l < levels.coarsest)
    x = levels.prolongated(full_multigrid(levels, l + 1, levels.restricted(b)));
  cycle(levels, l, x, b, 1);
#else
  // TODO
#endif
  return x;
}

} // namespace course::answer
