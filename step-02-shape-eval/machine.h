/// @file
/// Every difference between a CPU and a GPU that the kernels know of. Kokkos side.
//: ## Packs
//:
//: One cell at a time leaves most of a CPU core idle. The core has *SIMD* instructions, for single
//: instruction, multiple data: one of them adds 4 or 8 numbers to 4 or 8 others, as fast as it
//: would add one. Each of those places is a *lane*.
//:
//: All cells go through the very same sums, so we give each lane a cell of its own. A *pack* holds
//: one number from each of those cells. With four lanes, entry 0 of four cells is one pack, entry 1
//: is another, and
//: $$2 \cdot (1, 2, 3, 4) + (10, 20, 30, 40) = (12, 24, 36, 48).$$
//: A kernel that computes with packs reads as if it had one cell, and does four.
//:
//: On a CPU, `Pack<double>` is the standard library's `simd` type. A GPU has threads where the CPU
//: has lanes, so there it is a plain `double`: a pack with one lane. The constant `on_gpu` says
//: which machine we compile for.
#pragma once

#include <Kokkos_Core.hpp>

//> The definitions of Pack and on_gpu, for each machine
#if defined(KOKKOS_ENABLE_CUDA) || defined(KOKKOS_ENABLE_HIP) || defined(KOKKOS_ENABLE_SYCL)

namespace course {
inline constexpr bool on_gpu = true;
template <typename Number>
using Pack = Number;
} // namespace course

#else

#include "support/core/simd.h"

namespace course {
/// Whether kernels run on a GPU.
inline constexpr bool on_gpu = false;
/// One `Number` from each of the cells that one thread works on at once.
template <typename Number>
using Pack = std::experimental::native_simd<Number>;
} // namespace course

#endif
//<

namespace course {

//: Arithmetic works on a pack as on a number. Where each cell must go its own way, three names let
//: us look inside: `n_lanes` counts the lanes, `lane` picks one, and `make_pack` fills them one by
//: one. `decltype(auto)` and the brackets in `return (pack)` make `lane` hand out the entry itself,
//: not a copy, so that we can assign to it.

/// The number of cells in a Pack.
template <typename Number>
inline constexpr int n_lanes = sizeof(Pack<Number>) / sizeof(Number);

/// Lane `l` of `pack`, to read or to assign to.
template <typename P>
KOKKOS_FORCEINLINE_FUNCTION decltype(auto) lane(P &pack, [[maybe_unused]] const int l)
{
  if constexpr (on_gpu)
    return (pack);
  else
    return pack[l];
}

/// The Pack whose lane `l` is `f(l)`.
template <typename Number, typename F>
KOKKOS_FORCEINLINE_FUNCTION Pack<Number> make_pack(const F &f)
{
  if constexpr (on_gpu)
    return f(0);
  else
    return Pack<Number>([&](const int l) -> Number { return f(l); });
}

//: Sooner or later you will forget that `u` is a pack. Here are the three usual ways, with what GCC
//: says to each, shortened. The word to look for is `simd`.
//:
//: **A pack does not fit into a `double`.** Write `auto`, or `Pack<double>`.
//:
//: ```
//: double square = u * u;
//: error: cannot convert '...simd<double, ...>' to 'double' in initialization
//: ```
//:
//: **A pack of floats does not mix with a `double`,** and `0.5` is one. Where the number type is
//: called `Number`, write `Number(0.5) * u`.
//:
//: ```
//: auto half = 0.5 * u;
//: error: no match for 'operator*' (operand types are 'double' and 'course::Pack<float>' ...)
//: ```
//:
//: **A pack cannot steer an `if`.** It may be negative in one lane and positive in the next.
//:
//: ```
//: if (u < 0) u = 0;
//: error: could not convert '...operator<(u, ...)' from '...simd<...>::mask_type' ... to 'bool'
//: ```
//:
//: Decide for each lane instead:
//:
//: ```cpp
//: u = make_pack<double>([&](const int l) {
//:   const double x = lane(u, l);
//:   return x < 0 ? 0 : x;
//: });
//: ```
//:
//: All three mistakes compile for a GPU, where a pack is a number. So build for a CPU too.
//:
//: ## Slots and batches
//:
//: One cell is also too little for a team. A Q2 cell in 3D has only 9 lines along an axis, and a
//: GPU wants a hundred threads or so in a team. So a team keeps several packs of cells side by side
//: in its scratch. The room for each is a *slot*. The cells in all lanes of all slots are the
//: team's *batch*. For Q2 cells in 3D:
//:
//: | machine | lanes | slots | cells in a batch | threads in a team |
//: |---|---|---|---|---|
//: | a CPU with four lanes | 4 | 3 | 12 | 1 |
//: | a GPU | 1 | 14 | 14 | 126 |
//:
//: On a GPU a team has a thread for each line of each slot. On a CPU it is one thread. There a few
//: slots make each loop long enough to be worth starting.

/// The number of threads in a team that has `lines` lines to work on.
KOKKOS_INLINE_FUNCTION constexpr int threads_per_team(const int lines)
{
  return on_gpu ? lines : 1;
}

//: Last, four small names for all later steps. You know the first two from `one_cell.h`.

/// A thread's handle on its team.
using Team = Kokkos::TeamPolicy<>::member_type;
/// A team's scratch memory. Each array that is made from it takes the next free bytes.
using Scratch = Kokkos::DefaultExecutionSpace::scratch_memory_space;
/// Kokkos's level 0 is a GPU's fast scratch. A CPU has one kind, and level 1 allows more of it.
enum : int { scratch_level = on_gpu ? 0 : 1 };

/// `base` to the power of `exponent`.
KOKKOS_INLINE_FUNCTION constexpr int power(const int base, const int exponent)
{
  int result = 1;
  for (int i = 0; i < exponent; ++i)
    result *= base;
  return result;
}

} // namespace course
