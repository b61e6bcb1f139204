/// @file
/// Moves neighbouring entries of a vector with one instruction. Kokkos side.
//: ## Runs of entries
//:
//: A sweep moves a whole pack with one instruction, but the gather moves one lane at a time. It need
//: not. Step 3 numbers the DoFs in the order in which the cells first meet them. So on most lines
//: along $x$, only the first DoF is the neighbour's, and the others have consecutive numbers: a *run*.
//:
//: One instruction reads a run of four. That gives us four DoFs of one cell, where we want one DoF
//: of all cells. So we take the runs of four cells, and transpose them as a small matrix. The scatter
//: does the same in reverse. Standard C++ cannot say this yet, so we use the compiler's own vectors.
#pragma once

#include "tricks.h"

#include "step-02-shape-eval/machine.h"

#include <cstring>
#include <utility>

namespace course {

/// The runs of `length` entries, 2 or 4, in all lanes of a pack.
template <typename Number, int length>
struct Runs;

#if defined(KOKKOS_ENABLE_CUDA) || defined(KOKKOS_ENABLE_HIP) || defined(KOKKOS_ENABLE_SYCL) ||    \
    !defined(__AVX2__) || !__has_builtin(__builtin_shufflevector)

inline constexpr bool has_runs = false;

#else

/// Whether this machine and this compiler have `Runs`.
inline constexpr bool has_runs = uses<Trick::runs>;

template <typename Number, int length>
struct Runs {
  /// Whether `length` rows of `indices` count up by one in each lane, and have no mark.
  KOKKOS_FORCEINLINE_FUNCTION static bool found_in(const int *indices)
  {
    using Row = std::experimental::rebind_simd_t<int, Pack<Number>>;
    const Row first(indices, any_address);
    Row faults = first >> 31;
    for (int k = 1; k < length; ++k)
      faults |= Row(indices += lanes, any_address) - first - k;
    return all_of(faults == 0);
  }

  /// Sets lane l of `packs[k]` to `fetch(first[l] + k)`.
  template <typename Fetch>
  KOKKOS_FORCEINLINE_FUNCTION static void gather(const int *first, Pack<Number> *packs,
                                                 const Fetch &fetch)
  {
    Lanes<lanes> rows[length];
    for (int j = 0; j < length; ++j)
      rows[j] = read<lanes>(first + j, fetch, std::make_index_sequence<lanes>());
    transpose(rows);
    for (int k = 0; k < length; ++k)
      packs[k].copy_from(reinterpret_cast<const Number *>(&rows[k]), any_address);
  }

  /// Calls `add(first[l] + k, x)`, where x is lane l of `packs[k]`.
  template <typename Add>
  KOKKOS_FORCEINLINE_FUNCTION static void scatter(const int *first, const Pack<Number> *packs,
                                                  const Add &add)
  {
    Lanes<lanes> rows[length];
    for (int k = 0; k < length; ++k)
      packs[k].copy_to(reinterpret_cast<Number *>(&rows[k]), any_address);
    transpose(rows);
    for (int j = 0; j < length; ++j)
      write<lanes>(first + j, rows[j], add, std::make_index_sequence<lanes / 2>());
  }

  /// Calls `f(i)` for the `length` numbers from `first`, in a loop that keeps the code short.
  template <typename F>
  KOKKOS_FORCEINLINE_FUNCTION static void one_by_one(const int first, const F &f)
  {
#pragma GCC unroll 1
    for (int k = 0; k < length; ++k)
      f(first + k);
  }

  //: A row holds the runs of every `length`-th lane, one after another. `read` and `write` halve it
  //: until one run is left. There they call step 3's function for each entry, and the compiler makes
  //: one instruction of those calls. Left alone, it would see through the transposition, and go back
  //: to single lanes. An empty `asm` hides from it where the numbers come from.

private:
  static constexpr int lanes = n_lanes<Number>;
  static constexpr auto any_address = std::experimental::element_aligned;
  template <int n>
  using Lanes [[gnu::vector_size(n * sizeof(Number))]] = Number;

  KOKKOS_FORCEINLINE_FUNCTION static Lanes<length> opaque(Lanes<length> run)
  {
    asm("" : "+v"(run));
    return run;
  }

  template <int n, typename Fetch, std::size_t... i>
  KOKKOS_FORCEINLINE_FUNCTION static Lanes<n> read(const int *first, const Fetch &fetch,
                                                   std::index_sequence<i...>)
  {
    constexpr std::make_index_sequence<n / 2> half;
    if constexpr (n > length)
      return __builtin_shufflevector(read<n / 2>(first, fetch, half),
                                     read<n / 2>(first + n / 2, fetch, half), i...);
    else
      return opaque(Lanes<n>{fetch(*first + std::ptrdiff_t(i))...});
  }

  template <int n, typename Add, std::size_t... i>
  KOKKOS_FORCEINLINE_FUNCTION static void write(const int *first, const Lanes<n> row,
                                                const Add &add, std::index_sequence<i...>)
  {
    constexpr std::make_index_sequence<n / 4> quarter;
    if constexpr (n > length) {
      write<n / 2>(first, __builtin_shufflevector(row, row, i...), add, quarter);
      write<n / 2>(first + n / 2, __builtin_shufflevector(row, row, (i + n / 2)...), add, quarter);
    } else {
      const std::ptrdiff_t start = *first;
      const Lanes<n> run = opaque(row);
      Number entries[n];
      std::memcpy(entries, &run, sizeof(run));
#pragma GCC unroll 1
      for (int k = 0; k < n; ++k)
        add(start + k, entries[k]);
    }
  }

  /// Exchanges the blocks of `size` entries that lie off the diagonal.
  template <int size, std::size_t... i>
  KOKKOS_FORCEINLINE_FUNCTION static void exchange(Lanes<lanes> &a, Lanes<lanes> &b,
                                                   std::index_sequence<i...>)
  {
    const Lanes<lanes> upper = __builtin_shufflevector(a, b, (i & size ? lanes + i - size : i)...);
    b = __builtin_shufflevector(a, b, (i & size ? lanes + i : i + size)...);
    a = upper;
  }

  /// Transposes each square of `length` lanes.
  KOKKOS_FORCEINLINE_FUNCTION static void transpose(Lanes<lanes> *rows)
  {
    for (int j = 0; j < length; j += 2)
      exchange<1>(rows[j], rows[j + 1], std::make_index_sequence<lanes>());
    if constexpr (length == 4)
      for (int j = 0; j < 2; ++j)
        exchange<2>(rows[j], rows[j + 2], std::make_index_sequence<lanes>());
  }
};

#endif

} // namespace course
