#pragma once

#include "step-01-tensor/device_vector.h"

#include <cmath>

namespace course::answer {

inline constexpr double omega = 0.48;

/// Adds omega (b - y) / d to x, entry by entry. Returns the norm of b - y.
inline double relax(const DeviceVector<double> &x, const DeviceVector<double> &b,
                    const DeviceVector<double> &y, const DeviceVector<double> &d)
{
  // Four numbers are read for each i, and one is written. A reduction may write as it goes.
  double squares = 0;
  Kokkos::parallel_reduce(
      "relax", Range(0, x.size()),
      KOKKOS_LAMBDA(const Offset i, double &partial) {
        const double residual = b[i] - y[i];
        x[i] += omega * residual / d[i];
        partial += residual * residual;
      },
      squares);
  return std::sqrt(squares);
}

} // namespace course::answer
