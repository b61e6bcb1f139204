/// @file
/// Which thread of a team takes which entry. Kokkos side.
//: ## Who reads what
//:
//: The two machines want long arrays read in different orders. A core is fastest when it walks
//: through consecutive entries. A warp is fastest when its 32 threads read 32 consecutive entries
//: at the same moment: the hardware then *coalesces* their reads into one.
#pragma once

#include "teams.h"

namespace course {

/// Whether neighbouring threads take neighbouring entries.
inline constexpr bool coalesces = on_gpu && uses<Trick::coalescing>;

/// Deals out `n_items` x `n_steps` consecutive entries: the one that `item` takes at `step`.
KOKKOS_FORCEINLINE_FUNCTION constexpr int deal(const int item, const int n_items, const int step,
                                               const int n_steps)
{
  return coalesces ? step * n_items + item : item * n_steps + step;
}

/// Shares out the calls `f(i)` for all `i` below `n_items` x `n_steps`. Has no barrier.
template <int n_items, int n_steps, typename F>
KOKKOS_FORCEINLINE_FUNCTION void share_out(const Team &team, const F &f)
{
  promise_size(team);
  Kokkos::parallel_for(Kokkos::TeamThreadRange(team, n_items), [&](const int item) {
    for (int step = 0; step < n_steps; ++step)
      f(deal(item, n_items, step, n_steps));
  });
}

//: At the quadrature points a thread stays in one cell, so that it reads the cell's own numbers
//: once. It walks along a line: on a CPU along the first axis, and on a GPU along the last.

/// Shares out the calls `f(i, slot, index)` for all points of a batch with `n` a direction. Point
/// `i` is at `index[d]` along axis d. Has no barrier.
template <int dim, int n, int slots = slots_per_team(dim, n), typename F>
KOKKOS_FORCEINLINE_FUNCTION void share_out_points(const Team &team, const F &f)
{
  constexpr int n_lines = power(n, dim - 1), n_items = slots * n_lines;
  promise_size(team);
  Kokkos::parallel_for(Kokkos::TeamThreadRange(team, n_items), [&](const int item) {
    const int slot = int(unsigned(item) / n_lines), line = int(unsigned(item) % n_lines);
    const int a = int(unsigned(line) % n), b = int(unsigned(line) / n);
    for (int step = 0; step < n; ++step)
      if constexpr (coalesces && dim > 1) {
        const int index[3] = {a, dim == 2 ? step : b, dim == 2 ? 0 : step};
        f((slot * n + step) * n_lines + line, slot, index);
      } else {
        const int index[3] = {step, a, b};
        f(item * n + step, slot, index);
      }
  });
}

} // namespace course
