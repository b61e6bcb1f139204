#pragma once

#include <functional>
#include <vector>

namespace course::answer {

inline constexpr int degree = 4;
using Vector = std::vector<double>;

/// The two numbers of a step.
struct Weights {
  double momentum;
  double factor;
};

/// Those of the step from x_k to x_{k+1}.
inline Weights weights(const int k, const double upper)
{
  // With t = lambda / upper: (2k + 3) p_{k+1} = (2 - 4t) (2k + 1) p_k - (2k - 1) p_{k-1}.
  return {(2. * k - 1) / (2 * k + 3), (8. * k + 4) / (2 * k + 3) / upper};
}

/// Improves `x` as a solution of A `x` = `b`. `A(v)` is the product with `v`.
inline void smooth(const std::function<Vector(const Vector &)> &A, const Vector &diagonal,
                   const double upper, Vector &x, const Vector &b)
{
  Vector change(x.size());
  for (int k = 0; k < degree; ++k) {
    const Weights w = weights(k, upper);
    const Vector Ax = A(x);
    for (std::size_t i = 0; i < x.size(); ++i) {
      change[i] = w.momentum * change[i] + w.factor * (b[i] - Ax[i]) / diagonal[i];
      x[i] += change[i];
    }
  }
}

} // namespace course::answer
