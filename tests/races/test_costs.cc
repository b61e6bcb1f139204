// Step 8's roofline rests on counts by hand. The race checker counts what the kernels really do.
#include "step-03-fe-evaluation/matrix_free.cc" // for MatrixFree<3, Counted>
#include "step-05-helmholtz/helmholtz.h"
#include "step-05-helmholtz/kernels.h"
#include "step-08-performance/many_cells.h"
#include "support/races/counts.h"
#include "support/tuning/shortcuts.h"

#include <gtest/gtest.h>

#include <numeric>

namespace course::step08 {
namespace {

using races::Counted;

constexpr int n_cells = 2 * slots_per_team(3, n);
constexpr double dofs_a_cell = power(degree, 3); // in a large mesh

/// Cells that share no DoF, so that each reads and writes 125 entries of the vectors.
CellList<3> cells_for(const Rung rung)
{
  CellList<3> cells;
  cells.nodes = {0, 0.25, 0.5, 0.75, 1};
  cells.points = {0.1, 0.3, 0.5, 0.7, 0.9};
  cells.weights.assign(n, 0.2);
  cells.mapping_nodes = {0, 1};
  cells.n_dofs = Index(n_cells) * n_points;
  cells.dof_indices.resize(cells.n_dofs);
  std::iota(cells.dof_indices.begin(), cells.dof_indices.end(), 0);
  for (int v = 0; v < 8 * n_cells; ++v) {
    const double x = v & 1, y = v >> 1 & 1, z = v >> 2 & 1;
    const double shift = rung == Rung::affine ? z / 8 : x * y * z / 8;
    cells.support_points.insert(cells.support_points.end(), {x + shift, y, z});
  }
  cells.masks.resize(n_cells);
  cells.parts.resize(n_cells);
  return cells;
}

TEST(Costs, Bytes)
{
  for (const Rung rung : {Rung::line_threads, Rung::many_cells, Rung::even_odd, Rung::merged,
                          Rung::affine, Rung::on_the_fly, Rung::single}) {
    const Product product = make_product(rung, cells_for(rung));
    const double counted = double(races::count(product.run).least_traffic) / n_cells;
    // An entry makes three trips in the kernel, and one before it, when dst is set to zero.
    const double size = rung == Rung::single ? 4 : 8;
    EXPECT_NEAR((counted - 3 * size * n_points) / dofs_a_cell + 4 * size, cost_of(rung).bytes, 0.5)
        << int(rung);
  }
}

/// Compares the operations of the kernel that `make` gives with those of `rung`. The source has
/// `spare` ones at each point, which the count by hand leaves out as avoidable.
template <typename Make>
void expect_operations(const Rung rung, const int spare, const Make &make)
{
  MatrixFree<3, Counted> matrix_free;
  matrix_free.reinit(cells_for(rung));
  const auto kernel = make(matrix_free);
  const DeviceVector<Counted> dst(matrix_free.n_dofs()), src(matrix_free.n_dofs());
  // A cell loop first makes its 1D matrices, on the host. With no part to run, that is all it does.
  const auto operations = [&](const int part) {
    return double(races::count([&] { matrix_free.cell_loop(kernel, dst, src, part); }).operations);
  };
  const double counted = (operations(0) - operations(1)) / n_cells - spare * n_points;
  EXPECT_EQ(counted / dofs_a_cell, cost_of(rung).operations) << int(rung);
}

template <typename Tables>
ManyCells<Tables, Counted> many_cells(const MatrixFree<3, Counted> &cells, const Tables &tables)
{
  return {tables, cells.evaluate_coefficients(DefaultCoefficient())};
}

TEST(Costs, Operations)
{
  using Cells = MatrixFree<3, Counted>;
  const auto helmholtz = [](const Cells &cells) {
    return Helmholtz<3>{Coefficient({}, Tables(cells))};
  };
  expect_operations(Rung::many_cells, 0, [](const Cells &cells) {
    struct {
      Matrix<n, n, Counted> S, St, D, Dt;
    } plain{};
    return many_cells(cells, plain);
  });
  expect_operations(Rung::even_odd, 0, [](const Cells &cells) {
    return many_cells(cells,
                      ShapeTables<n, n, Counted>(cells.device().nodes, cells.device().points));
  });
  // The three sums of symmetric_times start from zero.
  expect_operations(Rung::merged, 3, [&](const Cells &cells) {
    using Cell = CellMatrix<Helmholtz<3>, 3, degree, Counted>;
    return ProductKernel<Cell>{{{cells, helmholtz(cells)}}, false};
  });
  // So they do here, and a point's weight is a product of three, where a table would do.
  expect_operations(Rung::affine, 3 + 2, [&](const Cells &cells) {
    using Cell = ShortcutMatrix<3, degree, Counted>;
    return ProductKernel<Cell>{{cells, find_shortcut(cells, helmholtz(cells)).value()}, false};
  });
  // The vector c(5) + eta * c(7) is written twice.
  expect_operations(Rung::on_the_fly, 6, [](const Cells &cells) {
    const auto ones = KOKKOS_LAMBDA(const MappedPoint<3> &)
    {
      return Tensor<1, 21>() = 1;
    };
    return OnTheFly<Counted>{cells.evaluate_coefficients<21>(ones, Where::centers),
                             cells.evaluate_coefficients(DefaultCoefficient()),
                             {},
                             {}};
  });
}

} // namespace
} // namespace course::step08
