//: ## Wrapping up the rungs
//:
//: What we time is a whole `vmult`, as a solver would call it: zeroing the result, the cells, and
//: the constrained entries.
#include "device.h"
#include "many_cells.h"
#include "sparse.h"

#include "step-05-helmholtz/helmholtz_operator.h"
#include "support/equation/coefficient.h"

namespace course::step08 {
namespace {

/// Gives `vmult(dst, src)` two vectors of its own.
template <typename Number, typename Vmult>
Product with_vectors(const Index n_dofs, const Vmult &vmult)
{
  const auto src = std::make_shared<SolverVector<Number>>(n_dofs);
  const auto dst = std::make_shared<SolverVector<Number>>(n_dofs);
  return {[=](const std::vector<double> &values) { *src = SolverVector<Number>(values); },
          [=] {
            vmult(*dst, *src);
            Kokkos::fence();
          },
          [=] { return dst->to_host(); }};
}

/// Completes `add_cells(dst, src)` to a product.
template <typename Number, typename AddCells>
Product around_cells(const MatrixFree<3, Number> &matrix_free, const AddCells &add_cells)
{
  return with_vectors<Number>(matrix_free.n_dofs(),
                              [=](SolverVector<Number> &dst, const SolverVector<Number> &src) {
                                dst = 0;
                                add_cells(dst.device(), src.device());
                                matrix_free.copy_constrained_values(dst.device(), src.device());
                              });
}

template <typename Number, typename Operation>
Product in_cell_loop(const MatrixFree<3, Number> &matrix_free, const Operation &operation)
{
  return around_cells(matrix_free,
                      [=](const DeviceVector<Number> &dst, const DeviceVector<Number> &src) {
                        matrix_free.cell_loop(operation, dst, src);
                      });
}

//: Rungs 2 to 4 do not use step 3's cell loop, so we launch their teams here. Rungs 9 and 10 store
//: no geometry but the cells' trilinear coefficients.

template <typename Method>
Product cell_by_cell(const char *label, const CellList<3> &cells, const Method &method)
{
  // One launch takes all cells, so there are no colours.
  const bool alone = Kokkos::DefaultExecutionSpace().concurrency() == 1;
  MatrixFree<3> matrix_free;
  matrix_free.reinit(cells, {alone ? Scatter::automatic : Scatter::atomics});
  const PointData<double> a = matrix_free.evaluate_coefficients(DefaultCoefficient());

  Kokkos::TeamPolicy<> teams(int(cells.size()), threads_per_team(Method::n_threads));
  teams.set_scratch_size(scratch_level,
                         Kokkos::PerTeam(Method::n_arrays * OneCell::View::shmem_size(n_points)));
  return around_cells(
      matrix_free, [=](const DeviceVector<double> &dst, const DeviceVector<double> &src) {
        Kokkos::parallel_for(label, teams,
                             CellByCell<Method>{method, matrix_free.device().cells, a, dst, src});
      });
}

template <typename Number>
Product on_the_fly(const CellList<3> &cells)
{
  require(cells.mapping_nodes.size() == 2, "geometry on the fly needs a mapping of degree 1.");
  MatrixFree<3, Number> matrix_free;
  matrix_free.reinit(cells, {Scatter::automatic, /* store_geometry: */ false});
  const TrilinearCoefficients from_vertices{DeviceVector<double>(cells.support_points)};
  OnTheFly<Number> operation;
  operation.coefficients =
      matrix_free.template evaluate_coefficients<21>(from_vertices, Where::centers);
  operation.mass = matrix_free.evaluate_coefficients(Weighted<DefaultCoefficient>());
  for (int i = 0; i < n; ++i) {
    operation.points[i] = Number(cells.points[i]);
    operation.weights[i] = Number(cells.weights[i]);
  }
  return in_cell_loop(matrix_free, operation);
}

} // namespace

//: These three are what `main.cc` calls.

Product make_sparse_product(const std::vector<std::size_t> &row_starts,
                            const std::vector<int> &columns, const std::vector<double> &values)
{
  const SparseMatrix A{DeviceVector<Offset>(row_starts), DeviceVector<int>(columns),
                       DeviceVector<double>(values)};
  return with_vectors<double>(Index(row_starts.size()) - 1,
                              [=](SolverVector<double> &dst, const SolverVector<double> &src) {
                                A.vmult(dst.device(), src.device());
                              });
}

Product make_helmholtz_product(const CellList<3> &cells)
{
  const HelmholtzOperator<3> A(cells, {});
  return with_vectors<double>(
      cells.n_dofs,
      [=](SolverVector<double> &dst, const SolverVector<double> &src) { A.vmult(dst, src); });
}

Product make_product(const Rung rung, const CellList<3> &cells)
{
  const PlainTables tables(cells.nodes, cells.points);
  switch (rung) {
  case Rung::full_tables:
    return cell_by_cell("full tables", cells, FullTables(cells.nodes, cells.points));
  case Rung::point_threads:
    return cell_by_cell("point threads", cells,
                        PointThreads{DeviceVector<PlainTables>(std::vector{tables})});
  case Rung::line_threads:
    return cell_by_cell("line threads", cells, LineThreads{tables});
  case Rung::merged:
  case Rung::affine:
    return make_helmholtz_product(cells);
  case Rung::on_the_fly:
    return on_the_fly<double>(cells);
  case Rung::single:
    return on_the_fly<float>(cells);
  case Rung::many_cells:
  case Rung::even_odd:
    break;
  }
  MatrixFree<3> matrix_free;
  matrix_free.reinit(cells);
  const PointData<double> a = matrix_free.evaluate_coefficients(DefaultCoefficient());
  if (rung == Rung::many_cells)
    return in_cell_loop(matrix_free, ManyCells<PlainTables>{tables, a});
  using EvenOddTables = ShapeTables<n, n, double>;
  return in_cell_loop(matrix_free, ManyCells<EvenOddTables>{{cells.nodes, cells.points}, a});
}

//: ## Counting the cost
//:
//: The roofline needs each rung's bytes and operations. We count what cannot be avoided. A cell
//: reads its stored numbers and 125 indices once. It adds 64 DoFs to a large mesh, and each of
//: those costs four trips: the source is read, and the result is zeroed, read and written. The
//: caches must do the rest.

Cost cost_of(const Rung rung)
{
  constexpr double lines = n * n, dofs = power(degree, 3);
  const double tables = 2 * 4 * n_points * (2 * n_points - 1);
  const double plain = 12 * lines * Matrix<n, n, double>::operations + 3 * n_points;
  const double even_odd = 6 * lines *
                              (EvenOdd<n, n, double, Shape::value>::operations +
                               EvenOdd<n, n, double, Shape::derivative>::operations) +
                          3 * n_points;

  // Stored numbers a point and a cell, operations a point, and those of evaluating and integrating.
  const auto cost = [&](int per_point, int per_cell, int at_point, double sweeps) {
    const double size = rung == Rung::single ? sizeof(float) : sizeof(double);
    return Cost{(size * (per_point * n_points + per_cell) + 4 * n_points) / dofs + 4 * size,
                (sweeps + (at_point + 1) * n_points) / dofs};
  };
  switch (rung) {
  case Rung::full_tables:
    return cost(11, 0, 35, tables);
  case Rung::even_odd:
    return cost(11, 0, 35, even_odd);
  case Rung::merged:
    return cost(7, 0, 16, even_odd);
  case Rung::affine:
    return cost(1, 6, 19, even_odd);
  case Rung::on_the_fly:
  case Rung::single:
    return cost(1, 21, 117, even_odd);
  default:
    return cost(11, 0, 35, plain);
  }
}

} // namespace course::step08
