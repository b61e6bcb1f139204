#pragma once

#include "channel.h"

namespace course::answer {

using namespace channel;

inline constexpr double nu = given::viscosity, s = given::scale, lambda = given::lambda;

/// S times the pressure `p`.
inline Vector schur(const Channel &blocks, const Vector &p)
{
#if SOLUTION
  return s * s * (1 / nu * blocks.B(blocks.solve_A(blocks.Bt(p))) + 1 / lambda * blocks.M(p));
#else
  return p; // TODO
#endif
}

/// The pressure that the stand-in for S takes to `g`.
inline Vector mass_inverse(const Channel &blocks, const Vector &g)
{
#if SOLUTION
  // MISTAKE "1 / nu + 1 / lambda" -> "1 / nu" says "corner"
  return 1 / (s * s * (1 / nu + 1 / lambda)) * blocks.solve_M(g);
#else
  return g; // TODO
#endif
}

/// The x with P x = `r`.
inline Flow triangle(const Channel &blocks, const Solver &solve_S, const Flow &r)
{
#if SOLUTION
  // MISTAKE "s * blocks.B(u) - r.p" -> "r.p - s * blocks.B(u)" says "minus S"
  const Vector u = 1 / nu * blocks.solve_A(r.u);
  return {u, solve_S(s * blocks.B(u) - r.p)};
#else
  return r; // TODO
#endif
}

/// What `iterate` has found.
struct Result {
  Flow x;             ///< the solution
  int iterations = 0; ///< how often it was updated
};

/// Solves K x = `b`, with the triangle as the preconditioner.
inline Result iterate(const Channel &blocks, const Solver &solve_S, const Flow &b)
{
  Result result{blocks.zero()};
#if SOLUTION
  Flow &x = result.x;
  for (Flow r = b; norm(r) > 1e-8 * norm(b); ++result.iterations) {
    const Flow change = triangle(blocks, solve_S, r);
    x = {x.u + change.u, x.p + change.p};
    r = {b.u - nu * blocks.A(x.u) - s * blocks.Bt(x.p),
         b.p - s * blocks.B(x.u) + s * s / lambda * blocks.M(x.p)};
  }
#else
            // TODO
#endif
  return result;
}

} // namespace course::answer
