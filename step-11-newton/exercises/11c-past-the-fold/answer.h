#pragma once

#include "rod.h"

#include <algorithm>

namespace course::answer {

using namespace rod;

inline constexpr double beta = given::beta;

#if SOLUTION
/// The residual and its derivatives at one state.
struct Linearisation {
  Vector r;         ///< the residual
  Vector diagonal;  ///< J is A plus this
  Vector by_lambda; ///< the derivative of r by lambda
};

inline Linearisation linearise(const State &state)
{
  // MISTAKE "-beta * state.lambda" -> "-state.lambda" says "factor beta"
  Linearisation at{conduction(state.u), {}, {}};
  for (int i = 0; i < n; ++i) {
    const double rate = std::exp(beta * state.u[i]);
    at.r[i] -= state.lambda * rate;
    at.diagonal[i] = -beta * state.lambda * rate;
    at.by_lambda[i] = -rate;
  }
  return at;
}

/// Takes `step` after `step`, until one changes nothing that counts.
template <typename Step>
State converge(State state, const Step &step)
{
  for (int iteration = 0; iteration < 50; ++iteration) {
    const State old = std::exchange(state, step(state));
    bool arrived = std::abs(state.lambda - old.lambda) <= 1e-8;
    for (int i = 0; i < n; ++i)
      arrived = arrived && std::abs(state.u[i] - old.u[i]) <= 1e-8;
    if (arrived)
      return state;
  }
  throw std::runtime_error("50 steps of Newton's method are not enough.");
}

#endif
/// `state` after one Newton step towards the solution that has `u[middle] == centre`.
inline State newton_step(State state, const double centre)
{
#if SOLUTION
  // The change of u is -y - z times that of lambda. The middle node says what that must be.
  const Linearisation at = linearise(state);
  const Vector y = solve(at.diagonal, at.r), z = solve(at.diagonal, at.by_lambda);
  const double change = (state.u[middle] - y[middle] - centre) / z[middle];
  for (int i = 0; i < n; ++i)
    state.u[i] -= y[i] + change * z[i];
  state.lambda += change;
#else
  // TODO
#endif
  return state;
}

/// The solution that has `u[middle] == centre`, from a `start` near it.
inline State equilibrium(const State &start, const double centre)
{
#if SOLUTION
  return converge(start, [&](const State &state) { return newton_step(state, centre); });
#else
  return start; // TODO
#endif
}

/// The solution on the upper branch for this `lambda`.
inline State upper_solution(const double lambda)
{
  State state;
#if SOLUTION
  // MISTAKE "rising || state.lambda > lambda" -> "state.lambda < lambda" says "lower branch"
  for (bool rising = true; rising || state.lambda > lambda;) {
    const double before = state.lambda;
    state = equilibrium(state, state.u[middle] + 0.25 / beta);
    rising = state.lambda > before;
  }

  // We are close, and away from the fold: Newton's method may hold lambda fixed again.
  state.lambda = lambda;
  state = converge(state, [](State next) {
    const Linearisation at = linearise(next);
    const Vector y = solve(at.diagonal, at.r);
    for (int i = 0; i < n; ++i)
      next.u[i] -= y[i];
    return next;
  });
#else
                // TODO
#endif
  return state;
}

} // namespace course::answer
