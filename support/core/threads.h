/// @file
/// Shares a long loop of the set-up among the host's threads. deal.II side.
#pragma once

#include <deal.II/base/parallel.h>

#include <algorithm>
#include <exception>
#include <vector>

namespace course {

/// Cuts the numbers below `n` into pieces of `length`, and calls `f(begin, end)` for each. The pieces
/// do not depend on the number of threads. If calls throw, the first piece's exception goes on.
template <typename F>
void in_pieces(const std::size_t n, const std::size_t length, const F &f)
{
  std::vector<std::exception_ptr> errors((n + length - 1) / length);
  const auto run = [&](std::size_t piece, const std::size_t end) {
    try {
      for (; piece < end; ++piece)
        f(piece * length, std::min(n, (piece + 1) * length));
    } catch (...) {
      errors[piece] = std::current_exception();
    }
  };
  dealii::parallel::apply_to_subranges(std::size_t(0), errors.size(), run, 1);
  for (const std::exception_ptr &error : errors)
    if (error)
      std::rethrow_exception(error);
}

} // namespace course
