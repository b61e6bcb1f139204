#pragma once

#include "step-02-shape-eval/matrix.h"

namespace course::answer {

/// Sets `f[b][a]` to the normal derivative of `u[k][j][i]` on the upper face along axis 2.
/// A `Value` starts as zero with `{}`, and has +, - and *, also with a double.
template <int m, int n, typename Value>
KOKKOS_FUNCTION void normal_derivative(const Matrix<m, n, double> &S, const Tensor<1, n> &g,
                                       const Value (&u)[n][n][n], Value (&f)[m][m])
{
  // First the sweep that shrinks the array, from a cell to a face. The other two are then cheap.
  constexpr int normal = 2, lower = normal == 0 ? 1 : 0, higher = normal == 2 ? 1 : 2;
  Tensor<1, n, Value> half_done[m];
  int at[3];
  for (at[higher] = 0; at[higher] < n; ++at[higher]) {
    Tensor<1, n, Value> on_face;
    for (at[lower] = 0; at[lower] < n; ++at[lower])
      for (at[normal] = 0; at[normal] < n; ++at[normal])
        on_face[at[lower]] += g[at[normal]] * u[at[2]][at[1]][at[0]];
    for (int a = 0; a < m; ++a)
      half_done[a][at[higher]] = S.row_times(a, on_face);
  }
  for (int a = 0; a < m; ++a)
    for (int b = 0; b < m; ++b)
      f[b][a] = S.row_times(b, half_done[a]);
}

} // namespace course::answer
