#include "answer.h"

#include "homework/marking/editions.h"
#include "homework/marking/polynomials.h"
#include "support/races/counts.h"

namespace course::marking {

using races::Counted;

constexpr double width = since_edition<2>(given::width, 1.);

/// Checks the result for all polynomials, and that none takes more than `budget` operations.
template <int m, int n>
void expect_face(const long budget, const char *advice)
{
  const Numbers nodes = uneven_nodes(n), points = draw(m, 0.1, 0.9);
  const auto S = shape_matrix<m, n, double>(Shape::value, nodes, points);
  Tensor<1, n> g;
  for (int k = 0; k < n; ++k)
    g[k] = lagrange(Shape::derivative, nodes, k, 1);

  for (const Polynomial &polynomial : test_polynomials(n)) {
    Counted u[n][n][n], f[m][m] = {};
    const Numbers values = polynomial.on_grid(nodes);
    for (int i = 0; i < n * n * n; ++i)
      u[i / n / n][i / n % n][i % n] = values[i];
    const auto counts = races::count([&] { answer::normal_derivative(S, g, u, f); });

    Numbers found, exact, mirrored, unscaled;
    const Polynomial slope = polynomial.derivative(given::axis);
    const auto exact_at = [&](const int a, const int b) {
      Numbers x{points[a], points[b]};
      x.insert(x.begin() + given::axis, 1);
      return slope({x[0], x[1], x[2]}) / width;
    };
    for (int q = 0; q < m * m; ++q) {
      found.push_back(double(f[q / m][q % m]));
      exact.push_back(exact_at(q % m, q / m));
      mirrored.push_back(exact_at(q / m, q % m));
      unscaled.push_back(exact.back() * width);
    }
    const auto input = text("n = ", n, ", the points ", points, ", u = ", polynomial.name(),
                            " of the reference coordinates");
    expect(input, found, exact, "g acts along axis given::axis, and x is the last index of u.",
           {{mirrored, "The indices a and b of f are exchanged."},
            {unscaled, "That is the derivative on the reference cell. Divide by the width."}});
    expect_count(input, "operations", counts.operations, 0, budget, advice);
  }
}

CHECK(values)
{
  expect_face<2, 2>(1L << 30, "");
  expect_face<7, 4>(1L << 30, "");
}

CHECK(factorised)
{
  expect_face<7, 4>(2 * 4 * (7 * 16 + 49 * 4 + 49), "Do one sum at a time, and keep its result.");
}

CHECK(budget)
{
  const char *advice = "One sweep shrinks the array, and two make it grow. Which should go first?";
  expect_face<2, 2>(2 * 2 * (4 + 4 + 4), advice);
  expect_face<7, 4>(2 * 4 * (16 + 28 + 49), advice);
}

} // namespace course::marking
