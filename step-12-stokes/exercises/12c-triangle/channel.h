/// @file
/// The blocks of a slow flow between two walls, by finite differences on the host.
#pragma once

#include <cmath>
#include <functional>
#include <stdexcept>
#include <vector>

namespace course::channel {

/// A velocity or a pressure. `Vector(n)` is n zeros. It has `+`, `-`, and a number in front with `*`.
struct Vector : std::vector<double> {
  using std::vector<double>::vector;

  /// Throws unless there are `n` entries.
  void require_size(const std::size_t n) const
  {
    if (size() != n)
      throw std::runtime_error("a vector has the wrong size. Is it empty, or is it a velocity in "
                               "the place of a pressure, or the reverse?");
  }
};

inline Vector operator*(const double factor, Vector a)
{
  for (double &x : a)
    x *= factor;
  return a;
}

inline Vector operator+(Vector a, const Vector &b)
{
  a.require_size(b.size());
  for (std::size_t i = 0; i < a.size(); ++i)
    a[i] += b[i];
  return a;
}

inline Vector operator-(const Vector &a)
{
  return -1 * a;
}

inline Vector operator-(const Vector &a, const Vector &b)
{
  return a + -b;
}

/// A block vector.
struct Flow {
  Vector u; ///< the velocity, or the first row
  Vector p; ///< the pressure, or the second row
};

/// The Euclidean norm of both blocks together.
inline double norm(const Flow &x)
{
  double sum = 0;
  for (const Vector *block : {&x.u, &x.p})
    for (const double entry : *block)
      sum += entry * entry;
  return std::sqrt(sum);
}

/// Solves with a block: it gets the right-hand side, and returns the solution.
using Solver = std::function<Vector(const Vector &)>;

/// The line between the walls, in `n` cells. Each has a pressure, and a velocity along the walls.
/// The velocities across follow those. They lie between the cells.
struct Channel {
  int n;                     ///< the cells
  mutable long n_solves = 0; ///< the calls of `solve_A` so far

  static constexpr double wave = 3; ///< the wave number along the walls

  /// The size of a velocity.
  int n_u() const { return 2 * n - 1; }
  /// A flow of zeros.
  Flow zero() const { return {Vector(n_u()), Vector(n)}; }

  /// The friction of the velocity `u`, for the viscosity 1.
  Vector A(const Vector &u) const
  {
    u.require_size(n_u());
    Vector f(n_u());
    for (int i = 0; i < n_u(); ++i) {
      f[i] = diagonal(i) * u[i];
      if (i > 0) {
        f[i] += before(i) * u[i - 1];
        f[i - 1] += before(i) * u[i];
      }
    }
    return f;
  }

  /// Minus the divergence of `u`, integrated over each cell.
  Vector B(const Vector &u) const
  {
    u.require_size(n_u());
    Vector g(n);
    for (int i = 0; i < n; ++i)
      g[i] = (i > 0 ? u[n + i - 1] : 0) - (i + 1 < n ? u[n + i] : 0) - wave * u[i] / n;
    return g;
  }

  /// The transpose of that: the gradient of the pressure `p`.
  Vector Bt(const Vector &p) const
  {
    p.require_size(n);
    Vector f(n_u());
    for (int i = 0; i < n_u(); ++i)
      f[i] = i < n ? -wave * p[i] / n : p[i - n + 1] - p[i - n];
    return f;
  }

  /// The pressure's mass matrix times `p`.
  Vector M(const Vector &p) const
  {
    p.require_size(n);
    return 1. / n * p;
  }

  /// The p with M p = `g`.
  Vector solve_M(const Vector &g) const
  {
    g.require_size(n);
    return n * g;
  }

  /// The u with A u = `f`.
  Vector solve_A(Vector f) const
  {
    f.require_size(n_u());
    if (++n_solves > 1000)
      throw std::runtime_error("1000 solves with A are too many. Does your loop end? Its residual "
                               "needs all four blocks of K, each with its factor and its sign.");
    Vector pivot(n_u(), diagonal(0));
    for (int i = 1; i < n_u(); ++i) {
      pivot[i] = diagonal(i) - before(i) * before(i) / pivot[i - 1];
      f[i] -= before(i) * f[i - 1] / pivot[i - 1];
    }
    for (int i = n_u() - 1; i >= 0; --i)
      f[i] = (f[i] - (i + 1 < n_u() ? before(i + 1) * f[i + 1] : 0)) / pivot[i];
    return f;
  }

  /// Entry (i, i) of A. The first and the last velocity along the walls are half a cell from them.
  double diagonal(const int i) const { return (2 + (i == 0) + (i == n - 1)) * n + wave * wave / n; }
  /// Entry (i, i - 1) of A. The two components do not meet.
  double before(const int i) const { return i == n ? 0 : -n; }
};

} // namespace course::channel
