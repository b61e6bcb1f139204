#pragma once

#include "grid.h"

#include <cmath>

namespace course::answer {

using Vector = DeviceVector<double>;

/// The width of the cells in column `i`.
KOKKOS_INLINE_FUNCTION double width(const int i)
{
  return std::pow(given::widening, double(i));
}

/// The height of the cells in row `j`.
KOKKOS_INLINE_FUNCTION double height(const int j)
{
  return std::pow(given::flattening, double(j));
}

#if SOLUTION
KOKKOS_INLINE_FUNCTION double area(const Grid &grid, const Offset cell)
{
  const Grid::Place at = grid.place_of_cell(cell);
  return width(at.i) * height(at.j);
}

/// The integral of `p` times `q`.
inline double inner(const Grid grid, const Vector &p, const Vector &q)
{
  return reduce(
      grid.n_cells(), KOKKOS_LAMBDA(const Offset k) { return area(grid, k) * p[k] * q[k]; });
}

/// Subtracts the multiple of `mode` that leaves the least of `p`.
inline void take_out(const Grid grid, const Vector &p, const Vector &mode)
{
  const double share = inner(grid, p, mode) / inner(grid, mode, mode);
  p.set(KOKKOS_LAMBDA(const Offset k) { return p[k] - share * mode[k]; });
}

inline void take_out_mean(const Grid grid, const Vector &p)
{
  const Vector one(grid.n_cells());
  one.set(KOKKOS_LAMBDA(const Offset) { return 1.; });
  take_out(grid, p, one);
}

#endif
/// Sets `force`, which has 2 * grid.n_nodes() entries, to B^T `p`.
inline void push(const Grid grid, const Vector &force, const Vector &p)
{
#if SOLUTION
  // Each of the four edges at a node hands it half of the jump across it, times its length.
  force.set(KOKKOS_LAMBDA(const Offset k) {
    const Grid::Place at = grid.place_of_node(k % grid.n_nodes());
    double sum = 0;
    for (int side = 0; side < 2; ++side) {
      const int i = at.i + side, j = at.j + side;
      sum += k < grid.n_nodes() ? height(j) * (p[grid.cell(at.i + 1, j)] - p[grid.cell(at.i, j)])
                                : width(i) * (p[grid.cell(i, at.j + 1)] - p[grid.cell(i, at.j)]);
    }
    return sum / 2;
  });
#else
  // TODO
#endif
}

/// Sets `p` to the pressure of mean zero that no velocity feels, with 1 in its first cell.
inline void hide(const Grid grid, const Vector &p)
{
#if SOLUTION
  // MISTAKE " / area(grid, k)" -> "" says "equal cells"
  // MISTAKE "take_out_mean(grid, p);" -> "" says "odd"
  p.set(KOKKOS_LAMBDA(const Offset k) {
    const Grid::Place at = grid.place_of_cell(k);
    return ((at.i + at.j) % 2 == 0 ? 1. : -1.) / area(grid, k);
  });
  take_out_mean(grid, p);
  const double first = reduce(
      1, KOKKOS_LAMBDA(const Offset k) { return p[k]; });
  p.set(KOKKOS_LAMBDA(const Offset k) { return p[k] / first; });
#else
  // TODO
#endif
}

/// Takes out of `p` all that no velocity feels.
inline void clean(const Grid grid, const Vector &p)
{
#if SOLUTION
  // The mode has the mean zero, so to take it out brings no constant back.
  const Vector mode(grid.n_cells());
  hide(grid, mode);
  take_out_mean(grid, p);
  take_out(grid, p, mode);
#else
  // TODO
#endif
}

} // namespace course::answer
