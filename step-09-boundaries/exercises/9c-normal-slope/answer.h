#pragma once

#include "step-02-shape-eval/matrix.h"

namespace course::answer {

inline constexpr double conductivity = given::conductivity;

/// The 1D matrices, from `n` nodes. The first node is at 0, and the last at 1.
template <int m, int n>
struct FaceTables {
  Matrix<m, n, double> S;    ///< to the values at the `m` points
  Matrix<m, n, double> G;    ///< to the derivatives there
  Matrix<2, n, double> ends; ///< row 0 gives the derivative at 0, and row 1 that at 1
};

#if SOLUTION
/// The cell's axis that is axis `d` of the face on `side`.
inline int axis_of(const int side, const int d)
{
  return d < side / 2 ? d : d + 1;
}

/// The line of `u` that runs across the face on `side`, through its node `i`.
template <int n, typename Value>
Tensor<1, n, Value> line_across(const int side, const Value *u, const int i)
{
  const int stride[3] = {1, n, n * n};
  const int first = i % n * stride[axis_of(side, 0)] + i / n * stride[axis_of(side, 1)];
  Tensor<1, n, Value> line;
  for (int layer = 0; layer < n; ++layer)
    line[layer] = u[first + layer * stride[side / 2]];
  return line;
}

/// From a face's nodes to its points: `A` along its first axis, then `B` along its second.
template <int m, int n, typename Value>
void sweep_face(const Matrix<m, n, double> &A, const Matrix<m, n, double> &B,
                const Tensor<2, n, Value> &at_nodes, Value *at_points)
{
  for (int a = 0; a < m; ++a) {
    Tensor<1, n, Value> half_done;
    for (int j = 0; j < n; ++j)
      half_done[j] = A.row_times(a, at_nodes[j]);
    for (int b = 0; b < m; ++b)
      at_points[a + m * b] = B.row_times(b, half_done);
  }
}

#endif
/// Sets `slope` to the derivative of `u` along axis `side / 2`, at the points of the face on `side`.
/// A `Value` starts as zero with `{}`, and has +, - and *, also with a double.
template <int m, int n, typename Value>
void reference_slope(const int side, const FaceTables<m, n> &shape, const Value (&u)[n * n * n],
                     Value (&slope)[m * m])
{
#if SOLUTION
  // First the sweep that shrinks the cell to a face.
  // MISTAKE "row_times(side % 2," -> "row_times(1," says "other end"
  Tensor<2, n, Value> at_nodes;
  for (int i = 0; i < n * n; ++i)
    at_nodes[i / n][i % n] = shape.ends.row_times(side % 2, line_across<n>(side, u, i));
  sweep_face(shape.S, shape.S, at_nodes, slope);
#else
  // TODO
#endif
}

/// Sets `heat` to the conductivity times the normal derivative of `u`, at the same points.
/// `c[q][d]` is the factor at point `q` of the derivative along the cell's axis `d`.
template <int m, int n, typename Value>
void flux(const int side, const FaceTables<m, n> &shape, const Tensor<1, 3> (&c)[m * m],
          const Value (&u)[n * n * n], Value (&heat)[m * m])
{
#if SOLUTION
  // Only the face's own layer has shape functions that are not zero on it.
  // MISTAKE "c[q][d] *" -> "(d == side / 2) * c[q][d] *" says "along the face are missing"
  Tensor<2, n, Value> layer;
  for (int i = 0; i < n * n; ++i)
    layer[i / n][i % n] = line_across<n>(side, u, i)[side % 2 * (n - 1)];

  Value gradient[3][m * m];
  reference_slope(side, shape, u, gradient[side / 2]);
  sweep_face(shape.G, shape.S, layer, gradient[axis_of(side, 0)]);
  sweep_face(shape.S, shape.G, layer, gradient[axis_of(side, 1)]);
  for (int q = 0; q < m * m; ++q) {
    Value sum{};
    for (int d = 0; d < 3; ++d)
      sum += c[q][d] * gradient[d][q];
    heat[q] = conductivity * sum;
  }
#else
  // TODO
#endif
}

} // namespace course::answer
