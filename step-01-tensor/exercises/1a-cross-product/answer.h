#pragma once

#include "step-01-tensor/tensor.h"

namespace course::answer {

inline constexpr int edition = 2; ///< of the task. The checks need this line

inline constexpr int axis = given::axis;
inline constexpr double slope = given::slope;

/// The cross product of `a` and `b`.
KOKKOS_INLINE_FUNCTION Tensor<1, 3> cross(const Tensor<1, 3> &a, const Tensor<1, 3> &b)
{
  Tensor<1, 3> c;
#if SOLUTION
  // MISTAKE "(i + 1) % 3, k = (i + 2)" -> "(i + 2) % 3, k = (i + 1)" says "sign is wrong"
  for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3, k = (i + 2) % 3;
    c[i] = a[j] * b[k] - a[k] * b[j];
  }
#else
  // TODO: set the three entries of c.
#endif
  return c;
}

/// The matrix of the cofactors of `A`.
KOKKOS_INLINE_FUNCTION Tensor<2, 3> cofactors(const Tensor<2, 3> &A)
{
  Tensor<2, 3> C;
#if SOLUTION
  for (int row = 0; row < 3; ++row)
    C[row] = cross(A[(row + 1) % 3], A[(row + 2) % 3]);
#else
  // TODO: set the three rows of C.
#endif
  return C;
}

/// The area of the image under `J` of the slanted face.
KOKKOS_INLINE_FUNCTION double face_area(const Tensor<2, 3> &J)
{
#if SOLUTION
  // MISTAKE "transpose(J)" -> "J" says "You took rows"
  const Tensor<2, 3> images = transpose(J);
  return cross(images[(axis + 1) % 3] + slope * images[axis], images[(axis + 2) % 3]).norm();
#else
  return 0; // TODO
#endif
}

} // namespace course::answer
