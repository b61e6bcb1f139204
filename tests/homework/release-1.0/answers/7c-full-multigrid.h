#pragma once

#include "levels.h"

namespace course::answer {

inline constexpr int sweeps = 3;

/// Improves `x` as a solution of A `x` = `b` on level `l`.
inline void cycle(const Levels &levels, const int l, Vector &x, const Vector &b, const int visits)
{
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
  x = add(x, 1, levels.prolongated(correction));
  for (int s = 0; s < sweeps; ++s)
    levels.smooth(x, b);
}

/// An approximate solution of A x = `b` on level `l`.
inline Vector full_multigrid(const Levels &levels, const int l, const Vector &b)
{
  Vector x = levels.zeros(l);
  if (l < levels.coarsest)
    x = levels.prolongated(full_multigrid(levels, l + 1, levels.restricted(b)));
  cycle(levels, l, x, b, 1);
  return x;
}

} // namespace course::answer
