/// @file
/// The kernels of step 2, as `main.cc` sees them. For both sides.
//: ## Trying it out
//:
//: There is no mesh yet, only a pile of separate cells. Their numbers cross the border in one flat
//: array: cell after cell, and within a cell in lexicographic order. At the quadrature points a
//: cell has `1 + dim` such blocks, the values first and then each derivative.
#pragma once

#include <vector>

namespace course::step02 {

/// The two functions of `one_cell.h`, on a 2D cell with `n` nodes and `n` points a direction.
template <int n>
struct OneCell {
  std::vector<double> nodes;  ///< the `n` nodes in [0, 1]
  std::vector<double> points; ///< the `n` points in [0, 1]

  /// From values at the nodes to values at the points, by plain loops.
  std::vector<double> by_loops(const std::vector<double> &at_nodes) const;
  /// The same, by a team.
  std::vector<double> by_team(const std::vector<double> &at_nodes) const;
};

/// Sum factorisation on cells with `n` nodes and `m` quadrature points a direction.
template <int dim, int n, int m>
struct Cells {
  std::vector<double> nodes;  ///< the `n` nodes in [0, 1]
  std::vector<double> points; ///< the `m` points in [0, 1]

  /// From values at the nodes to values and derivatives at the points.
  std::vector<double> evaluate(const std::vector<double> &at_nodes) const;
  /// The transpose of evaluate().
  std::vector<double> integrate(const std::vector<double> &at_points) const;
};

} // namespace course::step02
