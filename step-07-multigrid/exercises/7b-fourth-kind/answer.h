#pragma once

#include <functional>
#include <vector>

namespace course::answer {

inline constexpr int edition = 2; ///< of the task. The checks need this line

inline constexpr int degree = given::degree;
inline constexpr double safety = given::safety;
using Vector = std::vector<double>;

/// The two numbers of a step.
struct Weights {
  double momentum;
  double factor;
};

/// Those of the step from x_k to x_{k+1}.
inline Weights weights(const int k, const double upper)
{
#if SOLUTION
  // With t = lambda / upper: (2k + 3) p_{k+1} = (2 - 4t) (2k + 1) p_k - (2k - 1) p_{k-1}.
  return {(2. * k - 1) / (2 * k + 3), (8. * k + 4) / (2 * k + 3) / upper};
#else
  return {0, 1 / upper}; // TODO: this is damped Jacobi.
#endif
}

/// Improves `x` as a solution of A `x` = `b`. `A(v)` is the product with `v`.
inline void smooth(const std::function<Vector(const Vector &)> &A, const Vector &diagonal,
                   const double estimate, Vector &x, const Vector &b)
{
#if SOLUTION
  // MISTAKE "(b[i] - Ax[i]) / diagonal[i]" -> "(b[i] - Ax[i])" says "diagonal"
  Vector change(x.size());
  for (int k = 0; k < degree; ++k) {
    const Weights w = weights(k, safety * estimate);
    const Vector Ax = A(x);
    for (std::size_t i = 0; i < x.size(); ++i) {
      change[i] = w.momentum * change[i] + w.factor * (b[i] - Ax[i]) / diagonal[i];
      x[i] += change[i];
    }
  }
#else
                         // TODO
#endif
}

} // namespace course::answer
