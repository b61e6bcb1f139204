#pragma once

#include "step-11-newton/dual.h"

namespace course::answer {

inline constexpr double height = given::height, width = given::width, knee = given::knee;

/// height atan(x / width), with its slope. `Value` is a double, or a Pack of either precision.
template <typename Value>
KOKKOS_INLINE_FUNCTION Dual<Value> saturation(const Dual<Value> &x)
{
#if SOLUTION
  // MISTAKE "derivative * x.slope" -> "derivative" says "slope that comes in"
  const Value h = in_all_lanes<Value>(height), w = in_all_lanes<Value>(width);
  const Value ratio = x.value / w, derivative = h / (w * (1 + ratio * ratio));
  return {h * atan(ratio), derivative * x.slope};
#else
  return {};   // TODO
#endif
}

/// x up to the knee, and knee (1 + log(x / knee)) beyond. `T` is a double, a Pack of doubles or a Dual.
template <typename T>
KOKKOS_INLINE_FUNCTION T yielding(const T &x)
{
#if SOLUTION
  // MISTAKE "x <= knee" -> "x > knee" says "pieces are exchanged"
  return select(x <= knee, x, knee * (1 + log(x / knee)));
#else
  return T(0); // TODO
#endif
}

} // namespace course::answer
