/// @file
/// Heat conduction in a rod, by finite differences on the host.
#pragma once

#include <array>
#include <cmath>
#include <stdexcept>
#include <utility>

namespace course::rod {

inline constexpr int n = 99;              ///< the nodes, without the two ends
inline constexpr int middle = n / 2;      ///< the node at x = 1/2
inline constexpr double h = 1. / (n + 1); ///< node i lies at (i + 1) h

/// A number for each node. `Vector v{}` is zero.
using Vector = std::array<double, n>;

/// A solution, or a guess at one. It starts as the cold rod.
struct State {
  Vector u{};        ///< the temperature
  double lambda = 0; ///< the load
};

/// A u: the second difference that stands for -u''.
inline Vector conduction(const Vector &u)
{
  Vector result;
  for (int i = 0; i < n; ++i)
    result[i] = (2 * u[i] - (i > 0 ? u[i - 1] : 0) - (i + 1 < n ? u[i + 1] : 0)) / (h * h);
  return result;
}

/// The calls of `solve`, since a check last set it to zero.
inline long n_solves = 0;

/// The x with (A x)[i] + d[i] x[i] = b[i]. The matrix need not be positive definite.
inline Vector solve(const Vector &d, const Vector &b)
{
  if (++n_solves > 10000)
    throw std::runtime_error("10,000 solves are too many. Does each of your loops end?");

  // Gauss's elimination with pivoting. A row is three entries from the diagonal on, and its b.
  using Row = std::array<double, 4>;
  const double beside = -1 / (h * h);
  std::array<Row, n> rows;
  rows[0] = {d[0] - 2 * beside, beside, 0, b[0]};
  for (int i = 0; i + 1 < n; ++i) {
    Row &pivot = rows[i], next{beside, d[i + 1] - 2 * beside, beside, b[i + 1]};
    if (std::abs(next[0]) > std::abs(pivot[0]))
      std::swap(next, pivot);
    const double f = next[0] / pivot[0];
    rows[i + 1] = {next[1] - f * pivot[1], next[2] - f * pivot[2], 0, next[3] - f * pivot[3]};
  }

  Vector x;
  for (int i = n - 1; i >= 0; --i) {
    double sum = rows[i][3];
    for (int j = 1; j < 3 && i + j < n; ++j)
      sum -= rows[i][j] * x[i + j];
    x[i] = sum / rows[i][0];
  }
  return x;
}

} // namespace course::rod
