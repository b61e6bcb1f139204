/// @file
/// The form in which ShapeTables keeps its matrices. Kokkos side.
//: ## Half the work, by symmetry
//:
//: Our nodes and points lie symmetrically about the middle of the interval. So the mirror image of
//: an input gives the mirror image of the output, with a change of sign for a derivative.
//:
//: Split the line $x$ into an *even* part, $e_j = x_j + x_{p-j}$, and an *odd* part,
//: $o_j = x_j - x_{p-j}$. Half of each is enough to know it whole. The matrix cannot mix the two,
//: so it falls apart into two blocks $E$ and $O$, each a quarter of its size. One row of each then
//: gives two results: $Ee + Oo$ at the near end of the line, and $\pm(Ee - Oo)$ at the far end.
#pragma once

#include "tricks.h"

#include "step-02-shape-eval/machine.h"
#include "step-02-shape-eval/matrix.h"

namespace course {

/// A matrix of values or derivatives between symmetric sets of points, in even-odd form.
template <int n_rows, int n_columns, typename Number, Shape shape>
class EvenOdd {
public:
  static constexpr int rows = n_rows;       ///< the length of a line afterwards
  static constexpr int columns = n_columns; ///< the length of a line before

  /// Splits `matrix`. Throws an InputError if it lacks the symmetry.
  explicit EvenOdd(const Matrix<rows, columns, Number> &matrix)
  {
    using std::abs;
    for (int i = 0; i < half_rows; ++i)
      for (int j = 0; j < columns; ++j) {
        const Number near = matrix.entries[i][j];
        const Number far = matrix.entries[i][columns - 1 - j];
        const Number mirrored = matrix.entries[rows - 1 - i][columns - 1 - j];
        require(abs(near - (keeps_sign ? mirrored : -mirrored)) < 1e-5 * (1 + abs(near)),
                "the even-odd form needs points that lie symmetrically in [0, 1], as Gauss's do.");
        if (j < n_even)
          even.entries[i][j] = (near + far) / 2;
        if (j < n_odd)
          odd.entries[i][j] = (near - far) / 2;
      }
  }

  //: A line of odd length has a middle entry, which is its own mirror image. On the way in, it
  //: belongs to the even part alone. On the way out, one of the two blocks gives zero there, and we
  //: skip it. The compiler knows all these sizes, so no test survives into the machine code.

  /// The product with the line `x`.
  template <typename Value>
  KOKKOS_FORCEINLINE_FUNCTION Tensor<1, rows, Value>
  operator*(const Tensor<1, columns, Value> &x) const
  {
    Tensor<1, n_even, Value> e;
    Tensor<1, n_odd, Value> o;
    for (int j = 0; j < n_odd; ++j) {
      e[j] = x[j] + x[columns - 1 - j];
      o[j] = x[j] - x[columns - 1 - j];
    }
    if constexpr (columns % 2 == 1)
      e[n_odd] = x[n_odd];

    Tensor<1, rows, Value> y;
    for (int i = 0; i < rows / 2; ++i) {
      const Value a = even.row_times(i, e);
      const Value b = odd.row_times(i, o);
      y[i] = a + b;
      y[rows - 1 - i] = keeps_sign ? a - b : b - a;
    }
    if constexpr (rows % 2 == 1)
      y[rows / 2] = keeps_sign ? even.row_times(rows / 2, e) : odd.row_times(rows / 2, o);
    return y;
  }

private:
  static_assert(columns >= 2, "A line has at least two entries.");
  static constexpr bool keeps_sign = shape == Shape::value;
  static constexpr int half_rows = (rows + 1) / 2;
  static constexpr int n_even = (columns + 1) / 2;
  static constexpr int n_odd = columns / 2;

  Matrix<half_rows, n_even, Number> even;
  Matrix<half_rows, n_odd, Number> odd;

public:
  /// The additions and multiplications in one product with a line.
  static constexpr int operations =
      2 * n_odd + rows / 2 * 2 * columns + rows % 2 * (2 * (keeps_sign ? n_even : n_odd) - 1);
};

/// A Matrix of values or derivatives, in the form that multiplies fastest. At 2 x 2 that is its own.
template <int rows, int columns, typename Number, Shape shape>
using TunedMatrix =
    std::conditional_t<(uses<Trick::even_odd> && rows + columns > 4),
                       EvenOdd<rows, columns, Number, shape>, Matrix<rows, columns, Number>>;

} // namespace course
