#pragma once

#include "step-01-tensor/device_vector.h"
#include "step-01-tensor/tensor.h"

namespace course::answer {

inline constexpr int edition = 2; ///< of the task. The checks need this line

inline constexpr double limit = given::limit, least_volume = given::least_volume;
using Jacobian = Tensor<2, 3>;

/// One for a cube, and more for any other shape.
KOKKOS_INLINE_FUNCTION double distortion(const Jacobian &J)
{
#if SOLUTION
  return J.norm() * invert(J).norm() / 3;
#else
  return 0;      // TODO
#endif
}

/// The number of cells that are inverted, too small, or distorted beyond the limit.
inline Offset count_bad(const DeviceVector<Jacobian> &jacobians)
{
#if SOLUTION
  // MISTAKE "determinant(J)" -> "fabs(determinant(J))" says "mirror"
  return Offset(jacobians.reduce(KOKKOS_LAMBDA(const Jacobian &J) {
    return determinant(J) <= least_volume || distortion(J) > limit ? 1. : 0.;
  }));
#else
  return 0;      // TODO
#endif
}

/// A determinant, and where it occurs.
struct Found {
  double value;
  Offset index;
};

/// The least determinant of `jacobians`.
inline Found smallest_determinant(const DeviceVector<Jacobian> &jacobians)
{
#if SOLUTION
  using Reducer = Kokkos::MinLoc<double, Offset>;
  Reducer::value_type least;
  Kokkos::parallel_reduce(
      "smallest determinant", Range(0, jacobians.size()),
      KOKKOS_LAMBDA(const Offset i, Reducer::value_type &so_far) {
        if (const double volume = determinant(jacobians[i]); volume < so_far.val) {
          so_far.val = volume;
          so_far.loc = i;
        }
      },
      Reducer(least));
  return {least.val, least.loc};
#else
  return {0, 0}; // TODO
#endif
}

} // namespace course::answer
