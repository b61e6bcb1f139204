/// @file
/// 1D matrices whose sweeps several kernels share. Kokkos side.
//> `SharedSweeps`, which changes no result
#pragma once

#include "support/tuning/read_ahead.h"

namespace course {

/// The ShapeTables for `n` nodes and points. On a CPU, their sweeps are compiled once for each type of array.
template <int n>
struct SharedSweeps {
  using Tables = ShapeTables<n, n, double>; ///< where the matrices live
  mutable Cursor cursor;                    ///< stays where it is

  /// `tables` must outlive it.
  KOKKOS_FORCEINLINE_FUNCTION explicit SharedSweeps(const Tables &tables)
      : cursor{reinterpret_cast<const char *>(&tables), 0}, S(paced(tables.S, cursor)),
        St(paced(tables.St, cursor)), D(paced(tables.D, cursor)), Dt(paced(tables.Dt, cursor))
  {
  }

  PacedOnCpu<decltype(Tables::S)> S;   ///< from nodes to points
  PacedOnCpu<decltype(Tables::St)> St; ///< its transpose
  PacedOnCpu<decltype(Tables::D)> D;   ///< differentiates at the points
  PacedOnCpu<decltype(Tables::Dt)> Dt; ///< its transpose
};

} // namespace course
