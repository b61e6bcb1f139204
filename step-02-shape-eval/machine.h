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
KOKKOS_INLINE_FUNCTION void prefetch(const void *) {}
} // namespace course

#else

#include <experimental/simd>

namespace course {
/// Whether kernels run on a GPU.
inline constexpr bool on_gpu = false;
/// One `Number` from each of the cells that one thread works on at once.
template <typename Number>
using Pack = std::experimental::native_simd<Number>;
/// Starts to load `address` into the cache. A GPU needs no such hint: it runs other threads.
/// GCC would drop the call, as one without effect, if it were not inlined first.
KOKKOS_FORCEINLINE_FUNCTION void prefetch(const void *address)
{
  __builtin_prefetch(address, /* for reading: */ 0, /* into the second cache: */ 2);
}
} // namespace course

#endif

namespace course {

/// The bytes of scratch that a GPU gives a team.
#ifdef KOKKOS_ENABLE_SYCL
inline constexpr int gpu_scratch = 32768;
#else
inline constexpr int gpu_scratch = 40944;
#endif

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

/// The number of packs that a team works on at once, if a cell has `n` points a direction. On a GPU
/// their values and gradients must fit into `scratch` bytes.
KOKKOS_INLINE_FUNCTION constexpr int slots_per_team(const int dim, const int n,
                                                    const int scratch = gpu_scratch)
{
  const int wanted = (on_gpu ? 128 : 32) / power(n, dim - 1);
  const int room = on_gpu ? scratch / ((1 + dim) * (power(n, dim) + n) * 8) : wanted;
  const int slots = wanted < room ? wanted : room;
  return slots > 1 ? slots : 1;
}

/// The number of threads in a team that has `lines` lines to work on.
KOKKOS_INLINE_FUNCTION constexpr int threads_per_team(const int lines)
{
  return on_gpu ? lines : 1;
}

//: The rest of this file is tuning: it changes the speed, and never the result.
//:
//: A GPU's scratch memory is made of *banks*, which take the addresses in turn. Threads that ask
//: one bank for different entries must queue. If neighbouring threads start an even distance apart,
//: many of them meet in one bank. An odd distance spreads them over all.
//:
//: Call all entries of a cell with the same $z$ a *layer*. We pad each layer to an odd length.

/// The distance in scratch between two layers of `size` entries.
KOKKOS_INLINE_FUNCTION constexpr int padded(const int size)
{
  return on_gpu && size % 2 == 0 ? size + 1 : size;
}

//: Lines along $z$ start side by side, and lines along $x$ start $n$ apart, which is fine if $n$ is
//: odd. In all other sweeps, neighbouring threads take the same line of neighbouring layers.

/// The line along `axis` that `item` takes, if `n_layers` layers hold `per_layer` lines each.
KOKKOS_FORCEINLINE_FUNCTION constexpr int line_for(const unsigned item, const int axis, const int n,
                                                   const int per_layer, const int n_layers)
{
  const bool across_layers = on_gpu && (axis == 1 || (axis == 0 && n % 2 == 0));
  return int(across_layers ? item % n_layers * per_layer + item / n_layers : item);
}

//: Two settings go with each launch. The teams on one processor of a GPU share its registers, so
//: the more registers a thread uses, the fewer teams fit. *Launch bounds* tell the compiler how
//: large a team may be, and how many must fit at least. Zero leaves the choice to it.

/// A hint for a GPU's compiler. Short lines gain if each thread may use many registers, to have
/// many reads under way. Long lines need many as it is, and gain more from room for more teams.
template <int n>
using TeamBounds = Kokkos::LaunchBounds<(n <= 6 ? 128 : 0), (n <= 6 ? 1 : 0)>;

/// Kokkos's level 0 is a GPU's fast scratch. A CPU has one kind, and level 1 allows more of it.
enum : int { scratch_level = on_gpu ? 0 : 1 };

//: The two machines also want long arrays read in different orders. A core is fastest when it walks
//: through consecutive entries. A warp is fastest when its 32 threads read 32 consecutive entries
//: at the same moment: the hardware then *coalesces* their reads into one.

/// Deals out `n_items` x `n_steps` consecutive entries: the one that `item` takes at `step`.
KOKKOS_FORCEINLINE_FUNCTION constexpr int deal(const int item, const int n_items, const int step,
                                               const int n_steps)
{
  return on_gpu ? step * n_items + item : item * n_steps + step;
}

/// For the same reason: the axis along which one thread should walk through a cell.
KOKKOS_FORCEINLINE_FUNCTION constexpr int walking_axis(const int dim)
{
  return on_gpu ? dim - 1 : 0;
}

/// How many batches a team does, one after another. A CPU thread that stays with
/// neighbouring cells finds their shared entries in its cache.
inline constexpr int batches_per_team = on_gpu ? 1 : 16;

} // namespace course
