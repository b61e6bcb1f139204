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

//> `in_all_lanes`, which makes a pack of a constant
/// `x` as a `Value`: a number, a Pack of either precision, or a Dual. `x` is one already, or a constant.
template <typename Value, typename X>
KOKKOS_FORCEINLINE_FUNCTION Value in_all_lanes(const X &x)
{
  if constexpr (std::is_constructible_v<Value, X>)
    return Value(x);
  else
    return Value(float(x));
}

/// Of two types, the one that is not a plain number. Or else that of their sum.
template <typename A, typename B>
using Either =
    std::conditional_t<std::is_arithmetic_v<A> == std::is_arithmetic_v<B>, std::common_type<A, B>,
                       std::conditional<std::is_arithmetic_v<A>, B, A>>;
//<

/// `a` in the lanes where `condition` holds, and `b` in the others. One of them may be a constant.
template <typename Condition, typename A, typename B, typename Value = typename Either<A, B>::type>
KOKKOS_FORCEINLINE_FUNCTION Value select(const Condition &condition, const A &a, const B &b)
{
  Value result = in_all_lanes<Value>(b);
  if constexpr (std::is_same_v<Condition, bool>)
    return condition ? in_all_lanes<Value>(a) : result;
  else if constexpr (std::is_same_v<Value, typename Condition::simd_type>)
    where(condition, result) = in_all_lanes<Value>(a);
  else // A Dual has a `select` of its own.
    result = select(condition, in_all_lanes<Value>(a), result);
  return result;
}

//> `min` and `max`, and the usual functions
/// The smaller of the two, in each lane. One of them may be a constant.
template <typename A, typename B, typename Value = typename Either<A, B>::type>
KOKKOS_FORCEINLINE_FUNCTION Value min(const A &a, const B &b)
{
  return select(in_all_lanes<Value>(a) < in_all_lanes<Value>(b), a, b);
}

/// The larger of the two, likewise.
template <typename A, typename B, typename Value = typename Either<A, B>::type>
KOKKOS_FORCEINLINE_FUNCTION Value max(const A &a, const B &b)
{
  return select(in_all_lanes<Value>(a) < in_all_lanes<Value>(b), b, a);
}

// C's functions of those names would turn a float into a double, and for `abs` into an integer.
using std::abs, std::cos, std::exp, std::log, std::pow, std::sin, std::sqrt, std::tanh;
//<

} // namespace course
