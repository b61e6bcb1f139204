/// @file
/// Sweeps, and values and gradients made of them. Kokkos side.
//: ## The same loops for many cells
//:
//: Here is the heart of the course. `sweep` is one of the two `TeamThreadRange` loops of
//: `values_by_team`, for any axis and a whole batch:
//:
//: | in `values_by_team` | in `sweep` |
//: |---|---|
//: | the team shares the $n$ lines of a cell | it shares the lines of all slots |
//: | a line is `u(i, j)` with `j` fixed | it is `from[i]`, along any axis |
//: | two inner loops | `matrix * x` |
//: | an entry is a `double` | it is a pack |
//:
//: A thread loads its line into registers, multiplies, and stores the result. It has read all of
//: the line before it writes any, so `in` and `out` may be the same array, and we need no `t`.
#pragma once

#include "cell_array.h"
#include "matrix.h"

//> The header of TunedMatrix, which the end of this file uses
#include "support/tuning/even_odd.h"
//<

namespace course {

/// What a sweep does with the values that its output held before.
enum class Write { overwrite, add };

//: How many lines are there? Each starts on one face of the cell, so `Starts` is a box that is one
//: entry thick along our axis. With a square matrix, its other sides are $n$ long. With a
//: rectangular one the cell changes shape as we go. We always sweep along $x$, then $y$, then $z$,
//: so the axes before ours already have the length `rows`, and those after it still have the length
//: `columns`. From 2 nodes to 3 points, the lines start in the boxes $1 \times 2 \times 2$, then
//: $3 \times 1 \times 2$, then $3 \times 3 \times 1$.

/// The length of that box along `side`, in a sweep along `axis`.
template <int side, int axis, int rows, int columns>
inline constexpr int side_of_starts = side == axis ? 1 : (side < axis ? rows : columns);

/// The Box in which the lines along `axis` start.
template <int dim, int axis, int rows, int columns>
using LineStarts =
    Box<dim, side_of_starts<0, axis, rows, columns>, side_of_starts<1, axis, rows, columns>,
        side_of_starts<2, axis, rows, columns>>;

//: The matrix comes by value. The compiler then knows that no store to scratch can change it, and
//: may keep it in registers from one line to the next.

/// Multiplies every line of `in` along `axis` by `matrix`, into `out`. Has no barrier.
template <int axis, Write write = Write::overwrite, typename Matrix1D, typename Array>
KOKKOS_FORCEINLINE_FUNCTION void sweep(const Team &team, Matrix1D matrix, const Array &in,
                                       const Array &out)
{
  constexpr int rows = Matrix1D::rows, columns = Matrix1D::columns;
  static_assert(axis < Array::dim && rows <= Array::n && columns <= Array::n,
                "The array is too small for this sweep.");
  using Starts = LineStarts<Array::dim, axis, rows, columns>;

  Kokkos::parallel_for(Kokkos::TeamThreadRange(team, Array::slots * Starts::size), [&](int line) {
    auto from = in.template line<axis, Starts>(line);
    auto to = out.template line<axis, Starts>(line);
    Tensor<1, columns, typename Array::Value> x;
    for (int j = 0; j < columns; ++j)
      x[j] = from[j];

    auto y = matrix * x;

    for (int i = 0; i < rows; ++i)
      if constexpr (write == Write::add)
        to[i] += y[i];
      else
        to[i] = y[i];
  });
}

//: ## Values
//:
//: One sweep along each axis takes a cell's values from its nodes to its quadrature points. With
//: the transposed matrix, the same function goes the other way.
//:
//: As in `values_by_team`, a barrier follows each sweep: a line along $y$ crosses many lines along
//: $x$, which other threads have written. The axis is a template parameter, which a `for` loop
//: cannot count. So the function calls itself for the next axis.
//:
//: All functions below keep one rule. Their input must be complete when they are called, and they
//: end with a barrier, so that their output is complete when they return.

/// Applies `matrix` along every axis of `u`, in place.
template <typename Matrix1D, typename Array, int axis = 0>
KOKKOS_FORCEINLINE_FUNCTION void interpolate(const Team &team, const Matrix1D &matrix,
                                             const Array &u)
{
  sweep<axis>(team, matrix, u, u);
  team.team_barrier();
  if constexpr (axis + 1 < Array::dim)
    interpolate<Matrix1D, Array, axis + 1>(team, matrix, u);
}

//: ## Gradients
//:
//: With the values at the quadrature points in hand, each derivative costs one more sweep, with the
//: square matrix $D$. These sweeps all read `u` and each writes an array of its own. They cannot
//: disturb one another, so one barrier serves for all.

/// Sets `gradient[d]` to the derivative of `u` along axis d. `u` holds values at the points of `D`.
template <typename Matrix1D, typename Array>
KOKKOS_FORCEINLINE_FUNCTION void differentiate(const Team &team, const Matrix1D &D, const Array &u,
                                               const Array (&gradient)[Array::dim])
{
  sweep<0>(team, D, u, gradient[0]);
  if constexpr (Array::dim > 1)
    sweep<1>(team, D, u, gradient[1]);
  if constexpr (Array::dim > 2)
    sweep<2>(team, D, u, gradient[2]);
  team.team_barrier();
}

//: Transposing turns one input with three outputs into three inputs with one output, their sum. Now
//: all sweeps write to `u`, and each needs its barrier. The caller says whether the first one
//: overwrites `u` or adds to it. The others add.

/// The transpose of differentiate(), given the transpose `Dt` of its matrix.
template <Write write, typename Matrix1D, typename Array, int axis = 0>
KOKKOS_FORCEINLINE_FUNCTION void differentiate_transposed(const Team &team, const Matrix1D &Dt,
                                                          const Array (&gradient)[Array::dim],
                                                          const Array &u)
{
  sweep<axis, write>(team, Dt, gradient[axis], u);
  team.team_barrier();
  if constexpr (axis + 1 < Array::dim)
    differentiate_transposed<Write::add, Matrix1D, Array, axis + 1>(team, Dt, gradient, u);
}

//: Four small matrices are all that a cell of any size needs to know about its shape functions. A
//: `TunedMatrix` multiplies like the `Matrix` that it was made from, and differs only in speed. Its
//: last argument says whether it holds values or derivatives. It needs nodes and points that lie
//: symmetrically about 1/2, as ours do.

/// The 1D matrices between `n_nodes` nodes and `n_points` quadrature points.
template <int n_points, int n_nodes, typename Number>
struct ShapeTables {
  static_assert(n_points >= n_nodes, "Collocation needs at least as many points as nodes.");

  /// Both lists lie in [0, 1], symmetrically.
  ShapeTables(const std::vector<double> &nodes, const std::vector<double> &points)
      : S(shape_matrix<n_points, n_nodes, Number>(Shape::value, nodes, points)),
        St(transpose(shape_matrix<n_points, n_nodes, Number>(Shape::value, nodes, points))),
        D(shape_matrix<n_points, n_points, Number>(Shape::derivative, points, points)),
        Dt(transpose(shape_matrix<n_points, n_points, Number>(Shape::derivative, points, points)))
  {
    for (int q = 0; q < n_points; ++q)
      require(std::abs(points[q] + points[n_points - 1 - q] - 1) < 1e-5,
              "the points must lie symmetrically in [0, 1], as Gauss's do.");
  }

  TunedMatrix<n_points, n_nodes, Number, Shape::value> S;        ///< from nodes to points
  TunedMatrix<n_nodes, n_points, Number, Shape::value> St;       ///< its transpose
  TunedMatrix<n_points, n_points, Number, Shape::derivative> D;  ///< differentiates at the points
  TunedMatrix<n_points, n_points, Number, Shape::derivative> Dt; ///< its transpose
};

} // namespace course
