/// @file
/// Wall-clock times. For both sides. Kernels run on their own: fence before reading a clock.
#pragma once

#include <algorithm>
#include <chrono>
#include <limits>

namespace course {

/// Runs from the moment that it is made.
class Stopwatch {
public:
  /// The time since then.
  double seconds() const { return std::chrono::duration<double>(Clock::now() - start).count(); }

private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start = Clock::now();
};

/// The seconds that the fastest of `n` calls of `body` took. `body` must end with a fence.
template <typename Body>
double best_time(const int n, const Body &body)
{
  double best = std::numeric_limits<double>::infinity();
  for (int i = 0; i < n; ++i) {
    const Stopwatch stopwatch;
    body();
    best = std::min(best, stopwatch.seconds());
  }
  return best;
}

} // namespace course
