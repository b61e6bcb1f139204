#pragma once

#include "step-01-tensor/device_vector.h"

#include <cmath>

namespace course::answer {

inline constexpr int edition = 2; ///< of the task. The checks need this line

inline constexpr double omega = given::omega;
inline constexpr double shift = given::shift;

/// Adds omega r / (d + shift) to x, entry by entry. Returns the norm of r = b - y - shift x.
inline double relax(const DeviceVector<double> &x, const DeviceVector<double> &b,
                    const DeviceVector<double> &y, const DeviceVector<double> &d)
{
#if SOLUTION
  // Four numbers are read for each i, and one is written. A reduction may write as it goes.
  // MISTAKE "std::sqrt(squares)" -> "squares" says "square root"
  double squares = 0;
  Kokkos::parallel_reduce(
      "relax", Range(0, x.size()),
      KOKKOS_LAMBDA(const Offset i, double &partial) {
        const double residual = b[i] - y[i] - shift * x[i];
        x[i] += omega * residual / (d[i] + shift);
        partial += residual * residual;
      },
      squares);
  return std::sqrt(squares);
#else
  return 0; // TODO: one kernel.
#endif
}

} // namespace course::answer
