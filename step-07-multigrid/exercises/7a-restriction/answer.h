#pragma once

#include "step-01-tensor/device_vector.h"

namespace course::answer {

inline constexpr int edition = 2; ///< of the task. The checks need this line

inline constexpr int ratio = given::ratio;
inline constexpr double growth = given::growth;

/// Where fine node `k` of a coarse cell lies in it: from 0 for the first, to 1 for node `ratio`.
KOKKOS_INLINE_FUNCTION double place(const int k)
{
  double before = 0, all = 0, length = 1;
  for (int cell = 0; cell < ratio; ++cell, length *= growth) {
    before += cell < k ? length : 0;
    all += length;
  }
  return before / all;
}

/// Sets `fine` to P `coarse`.
inline void prolongate(const DeviceVector<double> &fine, const DeviceVector<double> &coarse)
{
#if SOLUTION
  fine.set(KOKKOS_LAMBDA(const Offset i) {
    const Offset left = i / ratio;
    const double t = place(int(i % ratio));
    return t == 0 ? coarse[left] : (1 - t) * coarse[left] + t * coarse[left + 1];
  });
#else
  // TODO
#endif
}

/// Sets `coarse` to the transpose of P times `fine`.
inline void restrict_to(const DeviceVector<double> &coarse, const DeviceVector<double> &fine)
{
#if SOLUTION
  // Each coarse node gathers from under its hat function, so no two threads write to one entry.
  // MISTAKE "return sum;" -> "return sum / ratio;" says "average"
  coarse.set(KOKKOS_LAMBDA(const Offset j) {
    double sum = 0;
    for (int k = 1 - ratio; k < ratio; ++k)
      if (const Offset i = j * ratio + k; i >= 0 && i < fine.size())
        sum += (k < 0 ? place(ratio + k) : 1 - place(k)) * fine[i];
    return sum;
  });
#else
  // TODO
#endif
}

} // namespace course::answer
