#pragma once

#include "step-03-fe-evaluation/fe_evaluation.h"

namespace course::answer {

/// The integrals of f = 4.5 + 5.7 x y times each shape function.
template <int dim, int degree>
struct Load {
  using Evaluation = FEEvaluation<dim, degree>;
  using Vector = DeviceVector<double>;
  static constexpr const char *label = "load";

  /// Adds one batch's share to `dst`. The cell loop's second vector is of no use here.
  KOKKOS_FUNCTION void operator()(const typename Evaluation::Batch &batch, const Vector &dst,
                                  const Vector &) const
  {
    const Evaluation phi(batch);
    phi.apply_for_each_quad_point([&](const QuadPoint &q) {
      const auto position = phi.quadrature_point(q);
      phi.submit_value(4.5 + 5.7 * position[0] * position[1], q);
    });
    phi.integrate(Evaluate::values);
    phi.distribute_local_to_global(dst);
  }
};

} // namespace course::answer
