/// @file
/// The small matrices that act along one line of a cell. Kokkos side.
//: ## The 1D matrices
//:
//: The later steps need sweeps in any dimension, with any matrix, on many cells. We build them from
//: the inside out, and start with the two inner loops: one small matrix times one line of values.
//:
//: The line is a `Tensor` of rank 1, so it lives in registers. The matrix holds its entries in a
//: plain array, not in a view. A kernel's lambda then carries a copy of them to the device, where
//: all threads can read them quickly. The matrix may have more rows than columns, for more points
//: than nodes.
//:
//: `KOKKOS_FORCEINLINE_FUNCTION` marks a function for host and device, and has the compiler put its
//: body in place of each call. The line's entries have a type of their own, `Value`. Read it as
//: `double` for now.
#pragma once

#include "step-01-tensor/tensor.h"
#include "support/errors.h"

#include <vector>

namespace course {

/// A dense `n_rows` x `n_columns` matrix.
template <int n_rows, int n_columns, typename Number>
struct Matrix {
  static constexpr int rows = n_rows;       ///< the length of a line afterwards
  static constexpr int columns = n_columns; ///< the length of a line before
  /// The additions and multiplications in one product with a line. Step 8 counts with it.
  static constexpr int operations = rows * (2 * columns - 1);

  Number entries[rows][columns] = {}; ///< row by row

  /// The product with the line `x`.
  template <typename Value>
  KOKKOS_FORCEINLINE_FUNCTION Tensor<1, rows, Value>
  operator*(const Tensor<1, columns, Value> &x) const
  {
    Tensor<1, rows, Value> y;
    for (int i = 0; i < rows; ++i)
      y[i] = row_times(i, x);
    return y;
  }

  /// Entry `i` of that product.
  template <typename Value>
  KOKKOS_FORCEINLINE_FUNCTION Value row_times(const int i, const Tensor<1, columns, Value> &x) const
  {
    Value sum = entries[i][0] * x[0];
    for (int j = 1; j < columns; ++j)
      sum += entries[i][j] * x[j];
    return sum;
  }
};

//: For the way back, `transpose` exchanges a matrix's rows and columns.

//> The transpose of a Matrix
/// The matrix with rows and columns exchanged.
template <int rows, int columns, typename Number>
Matrix<columns, rows, Number> transpose(const Matrix<rows, columns, Number> &matrix)
{
  Matrix<columns, rows, Number> result;
  for (int i = 0; i < rows; ++i)
    for (int j = 0; j < columns; ++j)
      result.entries[j][i] = matrix.entries[i][j];
  return result;
}
//<

//: The entries come from the Lagrange polynomials. On the nodes $\xi_0, \dots, \xi_p$, the
//: polynomial that is 1 at node $j$ and 0 at the others is
//: $$\ell_j(x) = \prod_{k \ne j} \frac{x - \xi_k}{\xi_j - \xi_k}.$$
//: We build it one factor at a time, and carry its derivative along by the product rule. This runs
//: once, on the host.

/// Which property of a polynomial a table holds.
enum class Shape { value, derivative };

/// The value or derivative at `x` of the Lagrange polynomial of node `j`.
inline double lagrange(const Shape shape, const std::vector<double> &nodes, const std::size_t j,
                       const double x)
{
  double value = 1;
  double derivative = 0;
  for (std::size_t k = 0; k < nodes.size(); ++k)
    if (k != j) {
      derivative = (derivative * (x - nodes[k]) + value) / (nodes[j] - nodes[k]);
      value *= (x - nodes[k]) / (nodes[j] - nodes[k]);
    }
  return shape == Shape::value ? value : derivative;
}

//: With `Shape::value` this gives $S$, and with `Shape::derivative` it gives $G$. Pass the points
//: as the nodes too, and $G$ becomes $D$.

/// The matrix that takes a polynomial's values at `nodes` to its values or derivatives at `points`.
template <int n_points, int n_nodes, typename Number>
Matrix<n_points, n_nodes, Number> shape_matrix(const Shape shape, const std::vector<double> &nodes,
                                               const std::vector<double> &points)
{
  require(nodes.size() == n_nodes && points.size() == n_points,
          "a 1D matrix has another size than its nodes and points. Check its template arguments.");
  Matrix<n_points, n_nodes, Number> matrix;
  for (int q = 0; q < n_points; ++q)
    for (int j = 0; j < n_nodes; ++j)
      matrix.entries[q][j] = Number(lagrange(shape, nodes, j, points[q]));
  return matrix;
}

} // namespace course
