// Kokkos, with a mark on each function that is declared for the device.
//
// On a CPU, KOKKOS_FUNCTION means nothing. Here it asks for an alignment that no other function
// has. That changes no result, and shows in the object file, where homework/host_calls.py reads it.
#pragma once

#include_next <Kokkos_Core.hpp>

#undef KOKKOS_FUNCTION
#undef KOKKOS_INLINE_FUNCTION
#undef KOKKOS_FORCEINLINE_FUNCTION

#define KOKKOS_FUNCTION __attribute__((aligned(128)))
#define KOKKOS_INLINE_FUNCTION KOKKOS_FUNCTION inline
#define KOKKOS_FORCEINLINE_FUNCTION KOKKOS_FUNCTION inline
