#pragma once

#include "step-01-tensor/device_vector.h"
#include "step-01-tensor/tensor.h"

namespace course::answer {

inline constexpr double limit = 2.12;
using Jacobian = Tensor<2, 3>;

/// One for a cube, and more for any other shape.
KOKKOS_INLINE_FUNCTION double distortion(const Jacobian &J)
{
  return J.norm() * invert(J).norm() / 3;
}

/// The number of cells that are inverted, flat, or distorted beyond the limit.
inline Offset count_bad(const DeviceVector<Jacobian> &jacobians)
{
  return Offset(jacobians.reduce(KOKKOS_LAMBDA(const Jacobian &J) {
    return determinant(J) <= 0 || distortion(J) > limit ? 1. : 0.;
  }));
}

/// A determinant, and where it occurs.
struct Found {
  double value;
  Offset index;
};

/// The least determinant of `jacobians`.
inline Found smallest_determinant(const DeviceVector<Jacobian> &jacobians)
{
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
}

} // namespace course::answer
