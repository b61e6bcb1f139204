/// @file
/// Hints to a CPU's cache. Kokkos side.
//: ## Asking in advance
//:
//: A read from memory takes hundreds of cycles. A GPU turns to other threads meanwhile. A CPU core
//: can *prefetch*: it names an address that it will want, and works on.
#pragma once

#include "step-01-tensor/device_vector.h"
#include "step-02-shape-eval/machine.h"

namespace course {

/// Starts to load `address` into a CPU's cache.
/// GCC would drop the call, as one without effect, if it were not inlined first.
template <typename T>
KOKKOS_FORCEINLINE_FUNCTION void prefetch([[maybe_unused]] const T *address)
{
  if constexpr (!on_gpu)
    __builtin_prefetch(address, /* for reading: */ 0, /* into the second cache: */ 2);
}

//: A batch lives in two rhythms. During the sweeps it computes, and memory is idle. At the points
//: it reads its stored numbers, and the arithmetic units are idle. A GPU does not mind: it has many
//: teams under way, and some sweep while others read. A CPU core has one, and pays for the sum of
//: the two times.
//:
//: So we ask for the next batch's numbers in advance. To ask for all at once would gain nothing,
//: for a core can wait for only a few dozen pieces of memory at a time. We must ask for a little,
//: and often: with each DoF that we gather or scatter, and with each line that we sweep.

//: Where a point keeps several numbers, the gather asks for the first of the next batch's, one pack
//: with each DoF. The scatter asks for the last, and the sweeps for what lies between.

/// The numbers that an operation reads at each point, and who asks for which.
struct StoredRange {
  const char *first = nullptr; ///< those of the first batch
  int a_point = 0;             ///< the bytes of a point
  int a_dof = 0;               ///< the bytes that the gather, or the scatter, asks for with a DoF

  /// A place in the batch after `batch`, which skips `skipped` bytes for each of its `n_points`.
  KOKKOS_FORCEINLINE_FUNCTION const char *after(const int batch, const int n_points,
                                                const int skipped) const
  {
    return first + (Offset(batch + 1) * a_point + skipped) * n_points;
  }
};

/// The range of an operation that has a `cell_matrix` with stored numbers, as step 5's have.
template <typename Operation>
auto stored_range(const Operation *operation)
    -> decltype(void(operation->cell_matrix.stored.numbers), StoredRange())
{
  const auto &values = operation->cell_matrix.stored.numbers.values;
  const int n = int(values.extent(1)), size = sizeof(*values.data());
  return {reinterpret_cast<const char *>(values.data()), n * size, n > 2 ? size : 0};
}

/// Any other operation has an empty range.
inline StoredRange stored_range(const void *)
{
  return {};
}

} // namespace course
