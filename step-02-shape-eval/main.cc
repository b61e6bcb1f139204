//: ## The main file
//:
//: The oracle is the method that we set out to avoid: the full table $B$ of all shape functions and
//: their derivatives at all points. We form it as a Kronecker product of deal.II's 1D polynomials,
//: so it shares no code with the kernels.
#include "device.h"

#include "step-01-tensor/runtime.h"
#include "support/core/program.h"

#include <deal.II/base/polynomial.h>
#include <deal.II/base/quadrature_lib.h>

#include <cstdio>

namespace course::step02 {

using Table = std::vector<std::vector<double>>;

/// The Kronecker product: each entry of `a` is replaced by that multiple of `b`.
Table kronecker(const Table &a, const Table &b)
{
  Table product;
  for (const auto &row_a : a)
    for (const auto &row_b : b) {
      auto &row = product.emplace_back();
      for (const double x : row_a)
        for (const double y : row_b)
          row.push_back(x * y);
    }
  return product;
}

//: deal.II gives us $S$ and $G$. Each block of $B$ has $G$ along the axis of its derivative, and
//: $S$ along the others. A `Quadrature<1>` serves as a list of places in $[0, 1]$, for the nodes
//: too.

/// The rows of values, then those of each derivative.
Table full_table(const int dim, const dealii::Quadrature<1> &nodes,
                 const dealii::Quadrature<1> &points)
{
  Table S(points.size()), G(points.size());
  for (const auto &shape :
       dealii::Polynomials::generate_complete_Lagrange_basis(nodes.get_points()))
    for (unsigned q = 0; q < points.size(); ++q) {
      std::vector<double> value_and_derivative(2);
      shape.value(points.point(q)[0], value_and_derivative);
      S[q].push_back(value_and_derivative[0]);
      G[q].push_back(value_and_derivative[1]);
    }

  Table B;
  for (int block = 0; block <= dim; ++block) {
    Table product{{1.}};
    for (int axis = 0; axis < dim; ++axis)
      product = kronecker(block == 1 + axis ? G : S, product);
    B.insert(B.end(), product.begin(), product.end());
  }
  return B;
}

//: The nodes and points cross to the Kokkos side as plain numbers, which `coordinates` copies out
//: of deal.II's quadrature formulas.

//> The copy of the coordinates
/// The coordinates of a 1D quadrature formula's points.
std::vector<double> coordinates(const dealii::Quadrature<1> &formula)
{
  std::vector<double> x;
  for (const auto &point : formula.get_points())
    x.push_back(point[0]);
  return x;
}
//<

//: The two functions of `one_cell.h` compute values only, which are the first $n^2$ rows of $B$.

/// Checks the plain loops and the team on one 2D cell with `n` nodes and points a direction.
template <int n>
void check_one_cell()
{
  const dealii::QGaussLobatto<1> nodes(n);
  const dealii::QGauss<1> points(n);
  const Table B = full_table(2, nodes, points);

  const std::vector<double> u = random_numbers(n * n);
  std::vector<double> values(n * n);
  for (int i = 0; i < n * n; ++i)
    for (int j = 0; j < n * n; ++j)
      values[i] += B[i][j] * u[j];

  std::printf("One 2D cell of degree %d:\n", n - 1);
  const OneCell<n> cell{coordinates(nodes), coordinates(points)};
  check("plain loops give the table's values", relative_error(cell.by_loops(u), values), 1e-13);
  check("so does a team", relative_error(cell.by_team(u), values), 1e-13);
}

//: For the two kernels we fill 37 cells with random numbers. 37 is a prime, so the last team is
//: left partly empty: a case that a round number might never test. The 2 is a seed, so that `v`
//: gets other numbers than `u`.

/// Checks the two kernels on cells with `n` nodes and `m` points a direction.
template <int dim, int n, int m>
void check_cells()
{
  const dealii::QGaussLobatto<1> nodes(n);
  const dealii::QGauss<1> points(m);
  const Table B = full_table(dim, nodes, points);
  const std::size_t n_cells = 37, rows = B.size(), columns = B[0].size();

  const std::vector<double> u = random_numbers(n_cells * columns);
  const std::vector<double> v = random_numbers(n_cells * rows, 2);
  std::vector<double> Bu(v.size()), Btv(u.size());
  for (std::size_t cell = 0; cell < n_cells; ++cell)
    for (std::size_t i = 0; i < rows; ++i)
      for (std::size_t j = 0; j < columns; ++j) {
        Bu[cell * rows + i] += B[i][j] * u[cell * columns + j];
        Btv[cell * columns + j] += B[i][j] * v[cell * rows + i];
      }

  std::printf("%zu cells in %dD, degree %d, %d points a direction:\n", n_cells, dim, n - 1, m);
  const Cells<dim, n, m> cells{coordinates(nodes), coordinates(points)};
  check("the sweeps give B u", relative_error(cells.evaluate(u), Bu), 1e-13);
  check("the way back gives the transpose", relative_error(cells.integrate(v), Btv), 1e-13);
}

//: Now the counts. A sum of $k$ products takes $2k - 1$ operations. The table makes $4 n^3$
//: numbers, each from $n^3$ products. A sweep makes $n^3$ numbers, each from $n$.

/// Prints the additions and multiplications for the values and gradients of one 3D cell.
void print_counts()
{
  std::printf("\nOperations for the values and gradients of one 3D cell:\n");
  std::printf("  %6s %10s %8s %12s %7s\n", "degree", "dense", "sweeps", "collocation", "gain");
  for (int degree = 1; degree <= 8; ++degree) {
    const int n = degree + 1, n_points = n * n * n;
    const int dense = 4 * n_points * (2 * n_points - 1);
    const int sweep = n_points * (2 * n - 1);
    std::printf("  %6d %10d %8d %12d %7.1f\n", degree, dense, 12 * sweep, 6 * sweep,
                dense / (6. * sweep));
  }
}

//: First comes the cell that we did by hand. Then the checks, some with more points than nodes, and
//: last the counts. As in step 1, `main` only calls `run` and reports its errors.

/// The whole of step 2.
void run()
{
  const Runtime runtime;
  std::printf("Step 2: sum factorisation [%s]\n\n", backend_name().c_str());

  const Cells<2, 2, 2> bilinear{{0, 1}, {0.25, 0.75}};
  const std::vector<double> by_hand = bilinear.evaluate({0, 16, 32, 80});
  std::printf("The cell that we did by hand has the values %g %g %g %g.\n\n", by_hand[0],
              by_hand[1], by_hand[2], by_hand[3]);

  check_one_cell<4>();
  check_cells<1, 3, 3>();
  check_cells<2, 4, 4>();
  check_cells<2, 3, 6>();
  check_cells<3, 5, 5>();
  check_cells<3, 4, 5>();
  print_counts();
}

} // namespace course::step02

//> The function main
int main(int argc, char **argv)
{
  return course::run_program(argc, argv,
                             "Evaluates polynomials on cells by sum factorisation, checks them "
                             "against full tables, and counts operations.",
                             course::step02::run);
}
