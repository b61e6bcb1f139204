/// @file
/// From a degree that the user chose at run time to one that the compiler knows. For both sides.
#pragma once

#include "support/errors.h"

#include <string>
#include <type_traits>
#include <utility>

namespace course {

/// The highest polynomial degree for which kernels are compiled.
inline constexpr int max_degree = 8;

/// Calls `body(std::integral_constant<int, degree>())`, and returns what that returns.
/// `body` is compiled once for each degree from `lowest` to `highest`; any other is an InputError.
template <int lowest = 1, int highest = max_degree, int p = lowest, typename Body>
decltype(auto) with_degree(const int degree, Body &&body)
{
  if constexpr (p < highest) {
    if (degree != p)
      return with_degree<lowest, highest, p + 1>(degree, std::forward<Body>(body));
  } else if (degree != p)
    throw InputError("there are no kernels for degree " + std::to_string(degree) +
                     ". Choose a degree from " + std::to_string(lowest) + " to " +
                     std::to_string(highest) + ".");
  return body(std::integral_constant<int, p>());
}

} // namespace course
