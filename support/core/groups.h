/// @file
/// Numbers that are joined into groups. For both sides.
#pragma once

#include <numeric>
#include <vector>

namespace course {

/// The numbers below some bound. Each starts as a group of its own.
class Groups {
public:
  /// For the numbers below `n`.
  explicit Groups(const std::size_t n) : leaders(n)
  {
    std::iota(leaders.begin(), leaders.end(), 0);
  }

  /// The number that stands for the group of `i`.
  std::size_t leader(std::size_t i)
  {
    while (leaders[i] != i)
      i = leaders[i] = leaders[leaders[i]];
    return i;
  }

  /// Puts the group of `i` into that of `other`.
  void join(const std::size_t i, const std::size_t other)
  {
    const std::size_t joined = leader(other);
    leaders[leader(i)] = joined;
  }

private:
  std::vector<std::size_t> leaders;
};

} // namespace course
