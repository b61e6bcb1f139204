/// @file
/// The standard library's SIMD types, without GCC 12's false warnings. Kokkos side, on a CPU.
#pragma once

// Its AVX-512 functions leave a value undefined on purpose, and then it warns of that value. Only
// their header is excused, and only if this is the first file to include it.
#if defined(__AVX512F__) && !defined(__clang__) && __GNUC__ == 12
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#include <immintrin.h>
#pragma GCC diagnostic pop
#endif

#include <experimental/simd>
