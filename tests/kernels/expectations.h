/// @file
/// What the kernel and operator tests expect of results and of errors. deal.II side.
#pragma once

#include "support/core/program.h"

#include <gtest/gtest.h>

#include <numeric>

namespace course::test {

using Numbers = std::vector<double>;

/// The relative error that we allow a kernel in `Number`.
template <typename Number>
inline constexpr double tolerance = std::is_same_v<Number, float> ? 2e-5 : 1e-12;

/// The same, for a precision that is known at run time.
inline double tolerance_in(const bool single)
{
  return single ? tolerance<float> : tolerance<double>;
}

/// Whether two arrays, which must not be empty, agree relative to the largest expected entry.
inline testing::AssertionResult agree(const Numbers &found, const Numbers &expected,
                                      const double allowed = tolerance<double>)
{
  const double error = relative_error(found, expected);
  if (!expected.empty() && error <= allowed)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << found.size() << " entries differ from " << expected.size()
                                     << " by " << error << ", and may by " << allowed;
}

/// Whether `action` throws an InputError whose message holds `words`.
inline testing::AssertionResult refused(const std::function<void()> &action, const char *words)
{
  try {
    action();
  } catch (const InputError &error) {
    if (std::string(error.what()).find(words) != std::string::npos)
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the message is: " << error.what();
  }
  return testing::AssertionFailure() << "it was accepted";
}

/// The dot product.
inline double dot(const Numbers &a, const Numbers &b)
{
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.);
}

} // namespace course::test
