//: ## The main file
//:
//: A timing is the best of 15 products, or of as many as fit in half a second. The first product
//: warms the caches and wakes the GPU, and counts for nothing.
#include "device.h"
#include "meshes.h"

#include "step-01-tensor/runtime.h"
#include "support/cli/benchmark.h"
#include "support/core/program.h"
#include "support/core/timing.h"

#include <array>
#include <cmath>
#include <cstdio>
#include <set>

namespace course::step08 {

/// The seconds that the fastest run of `product` takes.
double time(const Product &product, const Index n_dofs)
{
  product.load(std::vector<double>(n_dofs, 1.));
  const double first = best_time(1, product.run);
  return best_time(int(std::clamp(0.5 / first, 1., 15.)), product.run);
}

/// The DoFs a second of step 5's operator on `cells`.
double rate(const CellList<3> &cells)
{
  return double(cells.n_dofs) / time(make_helmholtz_product(cells), cells.n_dofs);
}

/// The cells a direction that give about `size` DoFs at degree `p`.
int cells_for(const Index size, const int p)
{
  return std::max(1, int(std::lround((std::cbrt(double(size)) - 1) / p)));
}

//: A fast wrong answer is worth nothing. So each rung first has to give the product of
//: deal.II's assembled matrix, on 27 cells. Only then is it timed, on a mesh that no cache can hold.

/// Throws a Failure unless `product` is that of `matrix`, to `tolerance`. Returns the difference.
double compare_with_matrix(const Product &product, const Assembled &matrix, const std::string &name,
                           const double tolerance = 1e-12)
{
  product.load(random_numbers(matrix.cells.n_dofs));
  product.run();
  const double error = relative_error(product.result(), matrix.product);
  if (!(error < tolerance))
    throw Failure("the rung '" + name + "' does not give the product of the assembled matrix.");
  return error;
}

//: A rung's bound is the rate that the tighter of the two ceilings allows, and we print the share
//: that it reaches. The sparse matrix gets a mesh of at most 1,000 cells, because it needs 2.6 kB
//: for each DoF, and takes long to assemble.

/// Checks and times all rungs.
void climb(Benchmark &benchmark)
{
  const Ceilings ceilings = measure_ceilings(benchmark.size);
  std::printf("\nCeilings: [%.1f] GB/s, and [%.1f] GFLOP/s in double, [%.1f] in float.\n",
              ceilings.bytes_per_second / 1e9, ceilings.double_per_second / 1e9,
              ceilings.float_per_second / 1e9);
  benchmark.record("ceilings", "",
                   {{"bytes_per_second", ceilings.bytes_per_second},
                    {"double_per_second", ceilings.double_per_second},
                    {"float_per_second", ceilings.float_per_second}});

  std::printf("\nThe ladder at Q4, for each DoF:\n  %-26s %6s %10s %15s %9s %8s\n", "rung", "bytes",
              "operations", "million DoFs/s", "roofline", "error");
  int number = 0;
  const auto report = [&](const std::string &name, const Cost cost, const Index n_dofs,
                          const double seconds, const double error, const double peak) {
    const double speed = double(n_dofs) / seconds;
    const double share =
        speed / std::min(ceilings.bytes_per_second / cost.bytes, peak / cost.operations);
    std::printf("  %2d %-23s %6.0f %10.0f     [%9.1f]   [%3.0f %%]  [%.0e]\n", ++number,
                name.c_str(), cost.bytes, cost.operations, speed / 1e6, 100 * share, error);
    benchmark.record("ladder", name,
                     {{"dofs", n_dofs},
                      {"dofs_per_second", speed},
                      {"bytes", cost.bytes},
                      {"operations", cost.operations},
                      {"share", share}});
  };

  const int n = cells_for(benchmark.size, degree);
  {
    const Assembled A = assemble(std::min(n, 10), CellKind::distorted);
    const double per_row = double(A.values.size()) / double(A.cells.n_dofs);
    const Product product = make_sparse_product(A.row_starts, A.columns, A.values);
    const double error = compare_with_matrix(product, A, "assembled matrix");
    report("assembled matrix", {12 * per_row + 24, 2 * per_row}, A.cells.n_dofs,
           time(product, A.cells.n_dofs), error, ceilings.double_per_second);
  }

  const Assembled small[] = {assemble(3, CellKind::distorted), assemble(3, CellKind::affine)};
  const CellList<3> large[] = {box(n, degree, CellKind::distorted),
                               box(n, degree, CellKind::affine)};
  const char *names[] = {
      "full tables", "a thread for each point", "a thread for each line", "many cells a team",
      "even-odd",    "merged geometry",         "affine cells",           "geometry on the fly",
      "float"};
  for (int r = 0; r <= int(Rung::single); ++r) {
    const Rung rung{r};
    const int mesh = rung == Rung::affine ? 1 : 0;
    const double error = compare_with_matrix(make_product(rung, small[mesh].cells), small[mesh],
                                             names[r], rung == Rung::single ? 1e-5 : 1e-12);
    report(names[r], cost_of(rung), large[mesh].n_dofs,
           time(make_product(rung, large[mesh]), large[mesh].n_dofs), error,
           rung == Rung::single ? ceilings.float_per_second : ceilings.double_per_second);
  }
}

//: The other experiments take the operator that step 5 really uses, and vary one thing each: the
//: degree, the size, and whether cells hang.

/// Times step 5's operator on a box of each kind of cell, and ends a row of `table` with the rates.
void compare_kinds(Benchmark &benchmark, const char *table, const int n, const int p)
{
  const double distorted = rate(box(n, p, CellKind::distorted)),
               affine = rate(box(n, p, CellKind::affine)),
               rectangular = rate(box(n, p, CellKind::rectangular));
  std::printf(" [%9.1f] [%9.1f] [%9.1f]\n", distorted / 1e6, affine / 1e6, rectangular / 1e6);
  benchmark.record(table, "",
                   {{"degree", p},
                    {"dofs", std::pow(n * p + 1, 3)},
                    {"distorted", distorted},
                    {"affine", affine},
                    {"rectangular", rectangular}});
}

/// Step 5's operator at each degree.
void vary_degree(Benchmark &benchmark)
{
  std::printf("\nStep 5's operator, in million DoFs/s:\n  %6s %11s %11s %11s\n", "degree",
              "distorted", "affine", "rectangular");
  for (int p = 1; p <= 8; ++p) {
    std::printf("  %6d", p);
    compare_kinds(benchmark, "degrees", cells_for(benchmark.size, p), p);
  }
}

/// Step 5's operator at Q4, from small meshes to large.
void vary_size(Benchmark &benchmark)
{
  std::printf("\nThe same at Q4, by size:\n  %10s %11s %11s %11s\n", "DoFs", "distorted", "affine",
              "rectangular");
  std::set<int> sizes;
  for (int halvings = 0; halvings <= 12; halvings += 2)
    sizes.insert(cells_for(benchmark.size >> halvings, degree));
  for (const int n : sizes) {
    std::printf("  [%8.0f]", std::pow(n * degree + 1, 3));
    compare_kinds(benchmark, "sizes", n, degree);
  }
}

//: Two meshes cannot have both the same cells and the same DoFs if only one has hanging nodes. So
//: we compare the time for a cell.

/// The time for a cell on a mesh with hanging nodes, against one without. The two take turns.
void hang(Benchmark &benchmark)
{
  std::printf("\nWith hanging nodes:\n");
  const int n = (cells_for(benchmark.size, degree) + 1) / 2;
  for (const CellKind kind : {CellKind::distorted, CellKind::affine, CellKind::rectangular}) {
    const CellList<3> lists[] = {hanging_box(n, kind), box(2 * n, degree, kind)};
    const Product products[] = {make_helmholtz_product(lists[0]), make_helmholtz_product(lists[1])};
    double per_cell[] = {HUGE_VAL, HUGE_VAL};
    for (int turn = 0; turn < 6; ++turn) {
      const int i = turn % 2;
      per_cell[i] =
          std::min(per_cell[i], time(products[i], lists[i].n_dofs) / double(lists[i].size()));
    }
    const auto &masks = lists[0].masks;
    const double hanging =
        1 - double(std::count(masks.begin(), masks.end(), 0)) / double(masks.size());
    const char *name = std::array{"distorted", "affine", "rectangular"}[int(kind)];
    std::printf("  %-11s [%2.0f %%] of the cells hang, and a cell takes [%+.0f %%] more time\n",
                name, 100 * hanging, 100 * (per_cell[0] / per_cell[1] - 1));
    benchmark.record("hanging", name,
                     {{"fraction", hanging}, {"time_ratio", per_cell[0] / per_cell[1]}});
  }
}

/// The set-up of step 5's operator, on the meshes of the race against deal.II.
void set_up(Benchmark &benchmark)
{
  const double shell = time_set_up(true, 4), cube = time_set_up(false, 5);
  std::printf("\nSet-up at Q4: [%.2f s] on the shell, [%.2f s] on the cube.\n", shell, cube);
  benchmark.record("set_up", "", {{"shell", shell}, {"cube", cube}});
}

//: The program checks its box against deal.II's, and runs the experiments that you ask for.

/// The whole of step 8.
void run(Benchmark &benchmark)
{
  const Runtime runtime;
  benchmark.backend = backend_name();
  if (benchmark.size == 0)
    benchmark.size = default_size();
  std::printf("Step 8: performance [%s, about %jd DoFs]\n\n", backend_name().c_str(),
              std::intmax_t(benchmark.size));

  const CellList<3> ours = box(2, degree, CellKind::distorted),
                    theirs = assemble(2, CellKind::distorted).cells;
  check("our box has the DoFs and the cells of deal.II's",
        ours.dof_indices == theirs.dof_indices
            ? relative_error(ours.support_points, theirs.support_points)
            : 1,
        1e-15);

  if (benchmark.wants("ladder"))
    climb(benchmark);
  if (benchmark.wants("degrees"))
    vary_degree(benchmark);
  if (benchmark.wants("sizes"))
    vary_size(benchmark);
  if (benchmark.wants("hanging"))
    hang(benchmark);
  if (benchmark.wants("set-up"))
    set_up(benchmark);
}

} // namespace course::step08

int main(int argc, char **argv)
{
  return course::run_benchmark(argc, argv, course::step08::run);
}
