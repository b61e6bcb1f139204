/// @file
/// The quadrature points of affine cells. Kokkos side.
//: ## The points of affine cells
//:
//: The set-up calls the equation at every point, and multigrid does so on every level. On an affine
//: cell the point is its origin plus $J \xi$, with the same $J$ throughout. So we keep only the
//: cell's edges, which are the columns of $J$. On a CPU a thread takes a whole cell, and the compiler
//: can move all that depends on $J$ alone, such as its inverse, out of the loop.
#pragma once

#include "step-03-fe-evaluation/geometry.h"

namespace course {

/// Stores `f` at the points of affine cells. `Mapping` is step 3's.
template <int dim, typename Number, int n, typename F, typename Mapping>
struct StoreInAffineCell {
  Mapping mapping;             ///< has the cells' origins and edges
  F f;                         ///< gives the numbers
  PointData<Number, n> result; ///< takes them

  /// Does the points of `item`: on a GPU one, and on a CPU all of one cell.
  [[gnu::flatten]] KOKKOS_FUNCTION void operator()(const Offset item) const
  {
    const int m = mapping.n_points, n_q = power(m, dim), per_cell = threads_per_team(n_q);
    const Offset place = item / per_cell;
    const Index cell = mapping.cells[place];
    const auto keep = [&](const int q, const Tensor<1, n> &numbers) {
      for (int c = 0; c < n; ++c)
        lane(result.values(place / n_lanes<Number> * n_q + q, c), int(place % n_lanes<Number>)) =
            Number(numbers[c]);
    };
    int q = int(item % per_cell), at[3] = {q % m, q / m % m, q / (m * m)};
    if (cell < 0) {
      for (; q < n_q; q += per_cell)
        keep(q, {});
      return;
    }

    Tensor<1, dim> origin;
    Tensor<2, dim> jacobian;
    for (int i = 0; i < dim; ++i) {
      origin[i] = mapping.origins[cell * dim + i];
      for (int j = 0; j < dim; ++j)
        jacobian[i][j] = mapping.edges[(cell * dim + j) * dim + i];
    }
    do {
      Tensor<1, dim> unit;
      double weight = 1;
      for (int d = 0; d < dim; ++d) {
        unit[d] = mapping.points[at[d]];
        weight *= mapping.weights[at[d]];
      }
      Tensor<1, n> numbers;
      numbers =
          f(MappedPoint<dim>{origin + jacobian * unit, jacobian, weight, cell, cell * n_q + q});
      keep(q, numbers);
      if (++at[0] == m && (at[0] = 0, ++at[1] == m))
        at[1] = 0, ++at[2];
    } while ((q += per_cell) < n_q);
  }
};

} // namespace course
