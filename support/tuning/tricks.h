/// @file
/// The list of our tricks, and a switch that leaves one out. For both sides.
//: ## The tricks
//:
//: Steps 2 to 5 hid their tuning behind a few names. Here is what stands behind them. No trick
//: changes a result, except in its rounding. Each asks `uses` whether it is wanted, so a build can
//: leave one out, and we can see what it is worth.
#pragma once

#ifndef COURSE_WITHOUT
/// The Trick that this build leaves out.
#define COURSE_WITHOUT none
#endif

namespace course {

/// What a build can do without.
enum class Trick {
  none,
  slots,
  promise,
  launch_bounds,
  padding,
  line_order,
  skipping,
  coalescing,
  even_odd,
  blocks,
  free_batches,
  runs,
  indices_first,
  look_ahead,
  read_ahead,
  affine,
  rectangular,
  diagonal
};

/// Whether this build uses `trick`.
template <Trick trick>
inline constexpr bool uses = trick != Trick::COURSE_WITHOUT;

} // namespace course
