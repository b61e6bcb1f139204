#pragma once

#include "step-03-fe-evaluation/fe_evaluation.h"

namespace course::answer {

/// The operator of (beta . grad u, v) + epsilon (grad u, grad v) in 2D, or its transpose.
template <int degree>
struct Advection {
  bool transposed;

  using Evaluation = FEEvaluation<2, degree>;
  using Batch = typename Evaluation::Batch;
  static constexpr const char *label = "advection";

  KOKKOS_FUNCTION void operator()(const Batch &batch, const DeviceVector<double> &dst,
                                  const DeviceVector<double> &src) const
  {
    const double omega = 4.5, epsilon = 0.28;
    const Evaluation dye(batch);
    dye.read_dof_values(src);
    // The transpose is (u, beta . grad v) + epsilon (grad u, grad v): it tests with gradients only.
    dye.evaluate(transposed ? Evaluate::both : Evaluate::gradients);
    dye.apply_for_each_quad_point([&](const QuadPoint &q) {
      const auto x = dye.quadrature_point(q);
      const typename Evaluation::Gradient beta({-omega * x[1], omega * x[0]});
      const auto slope = dye.get_gradient(q);
      if (transposed) {
        dye.submit_gradient(epsilon * slope + dye.get_value(q) * beta, q);
      } else {
        dye.submit_value(beta * slope, q);
        dye.submit_gradient(epsilon * slope, q);
      }
    });
    dye.integrate(transposed ? Evaluate::gradients : Evaluate::both);
    dye.distribute_local_to_global(dst);
  }
};

} // namespace course::answer
