/// @file
/// The mapping, merged into one symmetric matrix for each point. Kokkos side.
//: ## Seven numbers a point
//:
//: Step 3's way reads 11 numbers at each point of a 3D cell: $J^{-1}$, the weight and $a$. But they
//: always meet in the same two products, so we multiply them once and for all:
//: $$K = w \det J \; J^{-1} J^{-T}, \qquad \mu = w \det J \; a.$$
//: The *metric* $K$ is symmetric, which leaves 6 + 1 numbers. The kernel waits for memory, so this
//: alone makes it up to 1.5 times as fast. We keep the entries of $K$ on and below its diagonal,
//: row by row. `Metric` computes them, and `DefaultCoefficient` is our $a$.
#pragma once

#include "step-03-fe-evaluation/fe_evaluation.h"

namespace course {

/// The number of different entries in a symmetric matrix.
template <int dim>
inline constexpr int n_symmetric = dim *(dim + 1) / 2;

/// Where entry (`i`, `j`) of a symmetric matrix is stored.
KOKKOS_FORCEINLINE_FUNCTION constexpr int symmetric_index(const int i, const int j)
{
  return i >= j ? i * (i + 1) / 2 + j : j * (j + 1) / 2 + i;
}

/// The product of `v` with the symmetric matrix whose different entries are `K`.
template <int dim, typename Value>
KOKKOS_FORCEINLINE_FUNCTION Tensor<1, dim, Value>
symmetric_times(const Tensor<1, n_symmetric<dim>, Value> &K, const Tensor<1, dim, Value> &v)
{
  Tensor<1, dim, Value> product;
  for (int i = 0; i < dim; ++i)
    for (int j = 0; j < dim; ++j)
      product[i] += K[symmetric_index(i, j)] * v[j];
  return product;
}

/// The different entries of K.
struct Metric {
  /// Those at `point`.
  template <int dim>
  KOKKOS_FUNCTION Tensor<1, n_symmetric<dim>> operator()(const MappedPoint<dim> &point) const
  {
    Tensor<2, dim> inverse = invert(point.jacobian);
    Tensor<1, n_symmetric<dim>> entries;
    for (int i = 0; i < dim; ++i)
      for (int j = 0; j <= i; ++j)
        entries[symmetric_index(i, j)] = inverse[i] * inverse[j];
    return entries * point.JxW();
  }
};

/// The coefficient a(x) = 10 / (0.05 + 2 |x|^2).
struct DefaultCoefficient {
  /// The value at `point`.
  template <int dim>
  KOKKOS_FUNCTION double operator()(const MappedPoint<dim> &point) const
  {
    return 10 / (0.05 + 2 * point.x.norm_square());
  }
};

} // namespace course
