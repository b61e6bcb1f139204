/// @file
/// Every difference between a CPU and a GPU that the kernels know of. Kokkos side.
//: ## Two kinds of machine
//:
//: One cell is too little work for a CPU core or for a team on a GPU. Each machine has its own way
//: to take more.
//:
//: A CPU core has *SIMD lanes*: one instruction adds 4 or 8 numbers to 4 or 8 others. We give each
//: lane a cell of its own. The kernel computes with a `Pack`, one number from each of those cells,
//: and reads as if it had one cell. A GPU has threads where the CPU has lanes, so its pack is a
//: plain number. This file has the only `#if`s in the lessons.
#pragma once

#include <Kokkos_Core.hpp>

#if defined(KOKKOS_ENABLE_CUDA) || defined(KOKKOS_ENABLE_HIP) || defined(KOKKOS_ENABLE_SYCL)

namespace course {
inline constexpr bool on_gpu = true;
template <typename Number>
using Pack = Number;
} // namespace course

#else

#include <experimental/simd>

namespace course {
/// Whether kernels run on a GPU.
inline constexpr bool on_gpu = false;
/// One `Number` from each of the cells that one thread works on at once.
template <typename Number>
using Pack = std::experimental::native_simd<Number>;
} // namespace course

#endif

namespace course {

/// A thread's handle on its team.
using Team = Kokkos::TeamPolicy<>::member_type;
/// A team's scratch memory. Each array that is made from it takes the next free bytes.
using Scratch = Kokkos::DefaultExecutionSpace::scratch_memory_space;
/// Kokkos's level 0 is a GPU's fast scratch. A CPU has one kind, and level 1 allows more of it.
enum : int { scratch_level = on_gpu ? 0 : 1 };

//: A kernel looks into a pack only where each cell must go its own way, as when it reads a long
//: array. It then loops over the lanes. On a GPU that loop has one turn.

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

/// `base` to the power of `exponent`.
KOKKOS_INLINE_FUNCTION constexpr int power(const int base, const int exponent)
{
  int result = 1;
  for (int i = 0; i < exponent; ++i)
    result *= base;
  return result;
}

//: On a GPU a team has a thread for each line. A Q2 cell in 3D has only 9 lines along an axis, and
//: a GPU runs its threads in groups of 32, the *warps*. So a team takes several cells, side by side
//: in *slots*, until it has about 128 threads. On a CPU a team is one thread. It takes a few slots
//: too if the cells are small, so that each loop is long enough to be worth starting. The cells in
//: all lanes of all slots are the team's *batch*.

/// The number of threads in a team that has `lines` lines to work on.
KOKKOS_INLINE_FUNCTION constexpr int threads_per_team(const int lines)
{
  return on_gpu ? lines : 1;
}

} // namespace course
