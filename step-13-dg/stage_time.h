/// @file
/// When a stage of a step takes the states outside the boundary. deal.II side.
//: ## The time of a stage
//:
//: What is outside the boundary, in the middle of a step? The obvious answer is the given state $g$ at the stage's time. It costs us the order: at degree 4, the
//: rate falls below 3. For a stage is only a rough guess, whose errors the later stages cancel. Beside a rough inside, an exact outside is a jump, and the flux
//: takes it seriously.
//:
//: So the outside must make the same errors. We let it take the same stages, for the equation $du/dt = g'(t)$. Our $g$ is the polynomial through five samples
//: in the step. All of this is linear in those samples, so we need only follow their five weights.
#pragma once

#include <deal.II/base/polynomial.h>

#include <array>

namespace course {

/// The state outside in one stage, as a weighted sum of the given ones at five times.
class StageTime {
public:
  static constexpr int n_samples = 5; ///< spread evenly over the step, from its start to its end

  /// The first stage of the step from `t` to `t + dt`.
  StageTime(const double t, const double dt) : t(t), dt(dt) {}

  /// Moves on to the next stage. `a`, `b` and `c` are the numbers of this one.
  void advance(const double a, const double b, const double c)
  {
    static const auto basis =
        dealii::Polynomials::LagrangeEquidistant::generate_complete_basis(n_samples - 1);
    for (int j = 0; j < n_samples; ++j) {
      double value_and_slope[2];
      basis[j].value(c, 1, value_and_slope);
      k[j] = a * k[j] + value_and_slope[1];
      weights[j] += b * k[j];
    }
  }

  double t;                                 ///< at the start of the step
  double dt;                                ///< its length
  std::array<double, n_samples> weights{1}; ///< of the samples

private:
  std::array<double, n_samples> k{};
};

} // namespace course
