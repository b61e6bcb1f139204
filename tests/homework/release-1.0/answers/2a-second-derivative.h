#pragma once

#include "step-02-shape-eval/sum_factorization.h"

namespace course::answer {

inline constexpr double width = 0.74;

/// From the values at `nodes` to the second derivative there, on an edge of length `width`.
template <int n>
Matrix<n, n, double> second_derivative(const std::vector<double> &nodes)
{
  Matrix<n, n, double> L;
  // Differentiate twice. Each time, the chain rule divides by the width.
  const auto D = shape_matrix<n, n, double>(Shape::derivative, nodes, nodes);
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < n; ++j)
      for (int k = 0; k < n; ++k)
        L.entries[i][j] += D.entries[i][k] * D.entries[k][j] / (width * width);
  return L;
}

/// Adds the second derivative of `u` along axis 0 to `sum`.
template <typename Matrix1D, typename Array>
KOKKOS_FUNCTION void add_curvature(const Team &team, const Matrix1D &L, const Array &u,
                                   const Array &sum)
{
  sweep<0, Write::add>(team, L, u, sum);
}

} // namespace course::answer
