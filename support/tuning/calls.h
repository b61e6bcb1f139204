/// @file
/// Where the compiler inlines, and where it calls. Kokkos side.
//: ## Inlining, and its price
//:
//: One call left standing in a loop over the points would push its tensors out of the registers,
//: at every point. So the cell loop's kernel is marked `flatten`: the compiler inlines all that it
//: calls. But then each kernel has its own copy of every sweep, and each copy takes its time to
//: compile.
//:
//: A whole phase of a batch is long enough to hide a call. On a CPU we compile such a phase once,
//: flat inside, and all kernels share it. The lambda comes by value: its copy of a pointer is then
//: a local variable, which no store to scratch can change. This halves the time that step 5 takes
//: to compile.
#pragma once

#include "step-02-shape-eval/machine.h"

namespace course {

/// Calls `phase()`, and is itself never inlined.
template <typename Phase>
[[gnu::noinline, gnu::flatten]] void call_apart(const Phase &phase)
{
  Phase{phase}();
}

/// Calls `phase()`. On a CPU all kernels share its machine code, unless its lines have only
/// `n` = 2 entries.
template <int n = 0, typename Phase>
KOKKOS_FORCEINLINE_FUNCTION void compiled_once(const Phase &phase)
{
  if constexpr (on_gpu || n == 2)
    phase();
  else
    call_apart(phase);
}

} // namespace course
