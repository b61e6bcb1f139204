/// @file
/// A hint to a CPU's cache. Kokkos side.
//: ## Asking in advance
//:
//: A read from memory takes hundreds of cycles. A GPU turns to other threads meanwhile. A CPU core
//: can *prefetch*: it names an address that it will want, and works on.
#pragma once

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

} // namespace course
