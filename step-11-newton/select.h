/// @file
/// Choices that work lane by lane. Kokkos side.
//: ## A law with an `if`
//:
//: On a CPU, a point's number is a pack of several cells. Then `u > 0` is not true or false: it has an
//: answer for each lane, and `if (u > 0)` does not compile. Write `select(u > 0, a, b)`. That computes
//: both $a$ and $b$, and takes one of them in each lane. `min` and `max` are made of it.
#pragma once

#include "step-02-shape-eval/machine.h"

#include <cmath>
#include <type_traits>

namespace course {

/// `a` in the lanes where `condition` holds, and `b` in the others.
template <typename Value>
KOKKOS_FORCEINLINE_FUNCTION Value select(const decltype(Value() < Value()) &condition,
                                         const Value &a, Value b)
{
  if constexpr (std::is_arithmetic_v<Value>)
    return condition ? a : b;
  else {
    where(condition, b) = a;
    return b;
  }
}

//> `in_all_lanes`, `min` and `max`
/// `constant` as a `Value`: a number, or a Pack of either precision.
template <typename Value>
KOKKOS_FORCEINLINE_FUNCTION Value in_all_lanes(const double constant)
{
  if constexpr (std::is_constructible_v<Value, double>)
    return Value(constant);
  else
    return Value(float(constant));
}

/// The smaller of the two, in each lane. `b` may be a constant.
template <typename T, typename Other>
KOKKOS_FORCEINLINE_FUNCTION T min(const T &a, const Other &b)
{
  return select(a < T(b), a, T(b));
}

/// The larger of the two, likewise.
template <typename T, typename Other>
KOKKOS_FORCEINLINE_FUNCTION T max(const T &a, const Other &b)
{
  return select(a < T(b), T(b), a);
}

using std::abs; // Or a double would meet C's, which is for integers.
//<

} // namespace course
