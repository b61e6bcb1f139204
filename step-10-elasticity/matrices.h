/// @file
/// What solid mechanics does with small matrices. Kokkos side.
//> `trace`, `symmetrize`, `times_identity` and `scalar_product`
#pragma once

#include "step-01-tensor/tensor.h"

namespace course {

/// The sum of the diagonal.
template <int dim, typename Value>
KOKKOS_INLINE_FUNCTION Value trace(const Tensor<2, dim, Value> &a)
{
  Value sum = a[0][0];
  for (int i = 1; i < dim; ++i)
    sum += a[i][i];
  return sum;
}

/// The mean of `a` and its transpose.
template <int dim, typename Value>
KOKKOS_INLINE_FUNCTION Tensor<2, dim, Value> symmetrize(Tensor<2, dim, Value> a)
{
  for (int i = 0; i < dim; ++i)
    for (int j = 0; j < i; ++j)
      a[i][j] = a[j][i] = (a[i][j] + a[j][i]) / 2;
  return a;
}

/// The matrix with `value` on its diagonal, and zeros elsewhere.
template <int dim, typename Value>
KOKKOS_INLINE_FUNCTION Tensor<2, dim, Value> times_identity(const Value &value)
{
  Tensor<2, dim, Value> a;
  for (int i = 0; i < dim; ++i)
    a[i][i] = value;
  return a;
}

/// The sum of the products of all entries: a : b.
template <int dim, typename Value>
KOKKOS_INLINE_FUNCTION Value scalar_product(const Tensor<2, dim, Value> &a,
                                            const Tensor<2, dim, Value> &b)
{
  Value sum = a[0] * b[0];
  for (int i = 1; i < dim; ++i)
    sum += a[i] * b[i];
  return sum;
}

} // namespace course
