#pragma once

#include <cmath>

namespace course::answer {

/// u = sin(4.5 x) exp(0.8 y) + x^2 y^3.
inline double solution(const double x, const double y)
{
  return std::sin(4.5 * x) * std::exp(0.8 * y) + x * x * y * y * y;
}

/// The f for which that u solves the equation.
inline double source(const double x, const double y)
{
  const double wave = std::sin(4.5 * x) * std::exp(0.8 * y);
  const double laplacian = (0.8 * 0.8 - 4.5 * 4.5) * wave + 2 * y * y * y + 6 * x * x * y;
  const double a = 10 / (0.05 + 2 * (x * x + y * y));
  return a * solution(x, y) - laplacian;
}

/// The outcome of one solve.
struct Run {
  double dofs;
  double error;
};

/// The order of convergence between two solves.
inline double rate(const Run &coarse, const Run &fine, const int dim)
{
  return dim * std::log(coarse.error / fine.error) / std::log(fine.dofs / coarse.dofs);
}

} // namespace course::answer
