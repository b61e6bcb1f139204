#pragma once

#include "step-01-tensor/device_vector.h"

namespace course::answer {

inline constexpr int ratio = 5;

/// Sets `fine` to P `coarse`.
inline void prolongate(const DeviceVector<double> &fine, const DeviceVector<double> &coarse)
{
  fine.set(KOKKOS_LAMBDA(const Offset i) {
    const Offset left = i / ratio;
    const double t = double(i % ratio) / ratio;
    return t == 0 ? coarse[left] : (1 - t) * coarse[left] + t * coarse[left + 1];
  });
}

/// Sets `coarse` to the transpose of P times `fine`.
inline void restrict_to(const DeviceVector<double> &coarse, const DeviceVector<double> &fine)
{
  // Each coarse node gathers from under its hat function, so no two threads write to one entry.
  coarse.set(KOKKOS_LAMBDA(const Offset j) {
    double sum = 0;
    for (int k = 1 - ratio; k < ratio; ++k)
      if (const Offset i = j * ratio + k; i >= 0 && i < fine.size())
        sum += (1 - double(k < 0 ? -k : k) / ratio) * fine[i];
    return sum;
  });
}

} // namespace course::answer
