#pragma once

#include "step-01-tensor/tensor.h"

namespace course::answer {

/// The cross product of `a` and `b`.
KOKKOS_INLINE_FUNCTION Tensor<1, 3> cross(const Tensor<1, 3> &a, const Tensor<1, 3> &b)
{
  Tensor<1, 3> c;
  for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3, k = (i + 2) % 3;
    c[i] = a[j] * b[k] - a[k] * b[j];
  }
  return c;
}

/// The matrix of the cofactors of `A`.
KOKKOS_INLINE_FUNCTION Tensor<2, 3> cofactors(const Tensor<2, 3> &A)
{
  Tensor<2, 3> C;
  for (int row = 0; row < 3; ++row)
    C[row] = cross(A[(row + 1) % 3], A[(row + 2) % 3]);
  return C;
}

/// The area of the image under `J` of a face of the unit cube that is normal to axis 2.
KOKKOS_INLINE_FUNCTION double face_area(const Tensor<2, 3> &J)
{
  // The face's two edges are columns of J, so their cross product is a column of its cofactors.
  return transpose(cofactors(J))[2].norm();
}

} // namespace course::answer
