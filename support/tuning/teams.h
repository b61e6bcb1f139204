/// @file
/// The size of a team, and the settings of its launch. Kokkos side.
//: ## The size of a team
//:
//: A GPU runs its threads in groups of 32, the *warps*, and a Q2 cell has only 9 lines. So we give
//: a team slots until it has about 128 threads, or until its scratch is full. A CPU takes a few
//: slots too if the cells are small, so that each loop is long enough to be worth starting.
#pragma once

#include "tricks.h"

#include "step-02-shape-eval/machine.h"

namespace course {

/// The bytes of scratch that a GPU gives a team.
#ifdef KOKKOS_ENABLE_SYCL
inline constexpr int gpu_scratch = 32768;
#else
inline constexpr int gpu_scratch = 40944;
#endif

/// The number of packs that a team works on at once, if a cell has `n` points a direction. On a GPU
/// their values and gradients must fit into `scratch` bytes.
KOKKOS_INLINE_FUNCTION constexpr int slots_per_team(const int dim, const int n,
                                                    const int scratch = gpu_scratch)
{
  const int wanted = (on_gpu ? 128 : 32) / power(n, dim - 1);
  const int room = on_gpu ? scratch / ((1 + dim) * (power(n, dim) + n) * 8) : wanted;
  const int slots = wanted < room ? wanted : room;
  return uses<Trick::slots> && slots > 1 ? slots : 1;
}

//: From step 10 on, a function may have several components, and each takes a slot of its own. Such
//: teams gain from being smaller: at Q3, 96 threads are a seventh faster than 144.

/// The number of packs of cells in a team, if each takes a slot for each of its `components`.
KOKKOS_INLINE_FUNCTION constexpr int packs_per_team(const int dim, const int n,
                                                    const int components, const bool gpu = on_gpu)
{
  if (components == 1)
    return slots_per_team(dim, n);
  const int packs = (gpu ? 96 : 32) / (components * power(n, dim - 1));
  return uses<Trick::slots> && packs > 1 ? packs : 1;
}

//: Kokkos shares out a loop by dividing its length by the size of the team, and a division is slow.
//: On a CPU we always ask for teams of one. Once the compiler knows that, it drops the division and
//: the barriers, and each loop has a fixed length.

/// Promises the compiler that a CPU's `team` is one thread.
KOKKOS_FORCEINLINE_FUNCTION void promise_size([[maybe_unused]] const Team &team)
{
  if constexpr (!on_gpu && uses<Trick::promise>)
    if (team.team_size() != 1 || team.team_rank() != 0)
      __builtin_unreachable();
}

//: With several CPU threads, cells are coloured. If each batch had a colour of its own, a thread
//: would never find its neighbour's entries in the cache. So it takes a block of them.

/// How many batches a team does, one after another.
inline constexpr int batches_per_team = on_gpu || !uses<Trick::blocks> ? 1 : 16;

//: The teams on one processor of a GPU share its registers, so the more registers a thread uses,
//: the fewer teams fit. *Launch bounds* tell the compiler how large a team may be, and how many
//: must fit at least. Zero leaves the choice to it. Short lines gain if each thread may use many
//: registers, to have many reads under way. Long lines need many as it is, and gain more from room
//: for more teams. We found these numbers by trying, on an H100.

/// The launch of teams whose lines have `n` entries. Past 11, a team has more than 128 threads.
template <int n, bool bounded = (uses<Trick::launch_bounds> && n <= 11),
          int teams = (n < 6    ? 1
                       : n == 6 ? 6
                                : 5)>
using TunedPolicy =
    Kokkos::TeamPolicy<Kokkos::LaunchBounds<bounded ? 128 : 0, bounded ? teams : 0>>;

} // namespace course
