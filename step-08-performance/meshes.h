/// @file
/// The meshes of the benchmark. deal.II side.
//: ## The meshes
//:
//: Most of our runs are on the unit cube. To make its cells curved in the sense that matters here,
//: with a Jacobian that changes from point to point, it is enough to move the vertices a little.
//: To make them affine and no more than that, we shear the cube.
#pragma once

#include "step-03-fe-evaluation/cell_list.h"

#include <deal.II/base/point.h>

namespace course::step08 {

/// The three kinds of cell for which step 5 has a loop.
enum class CellKind { distorted, affine, rectangular };

/// Where a point of the unit cube goes.
inline dealii::Point<3> move(const dealii::Point<3> &x, const CellKind cells)
{
  const double shifts[] = {0.1 * x[0] * x[1] * x[2], 0.125 * x[2], 0};
  return x + shifts[int(cells)] * dealii::Tensor<1, 3>({1, 2, -1});
}

/// The cube in `n` x `n` x `n` cells of the given degree, with its boundary constrained.
CellList<3> box(int n, int degree, CellKind cells);

/// A sparse matrix from deal.II's assembly, with the cells that it stands for.
struct Assembled {
  CellList<3> cells;                   ///< as list_cells gives them
  std::vector<std::size_t> row_starts; ///< where each row begins
  std::vector<int> columns;            ///< of each entry
  std::vector<double> values;          ///< of each entry
  std::vector<double> product;         ///< with `random_numbers`, as deal.II computes it
};

/// The ladder's matrix on the cube in `n` x `n` x `n` cells.
Assembled assemble(int n, CellKind cells);

/// The cube in `n` x `n` x `n` Q4 cells, of which 93 % are refined at random. About a third then
/// hang.
CellList<3> hanging_box(int n, CellKind cells);

/// The seconds from deal.II's DoFs to step 5's Q4 operator, on one thread, on its shell or its
/// cube.
double time_set_up(bool shell, int refinements);

} // namespace course::step08
