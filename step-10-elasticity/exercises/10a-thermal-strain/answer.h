#pragma once

#include "step-10-elasticity/fe_vector_evaluation.h"

namespace course::answer {

inline constexpr double lambda = given::lambda, mu = given::mu, alpha = 1.2e-5;

/// The integrals of beta T times the divergence of each shape function.
/// T is given::rise + given::growth x y, plus 10 z in 3D.
template <int dim, int degree>
struct ThermalLoad {
  using Evaluation = FEVectorEvaluation<dim, degree>;
  using Vector = DeviceVector<double>;
  static constexpr const char *label = "thermal load";

  /// Adds one batch's share to `dst`. The loop's second vector is of no use here.
  KOKKOS_FUNCTION void operator()(const typename Evaluation::Batch &batch, const Vector &dst,
                                  const Vector &) const
  {
    const Evaluation phi(batch);
#if SOLUTION
    // MISTAKE "3 * lambda" -> "dim * lambda" says "also along z"
    // MISTAKE "Evaluate::gradients" -> "Evaluate::values" says "nothing submitted"
    constexpr double beta = (3 * lambda + 2 * mu) * alpha;
    phi.apply_for_each_quad_point([&](const QuadPoint &q) {
      const typename Evaluation::Value x = phi.quadrature_point(q);
      Pack<double> T = given::rise + given::growth * x[0] * x[1];
      if constexpr (dim == 3)
        T += 10 * x[2];
      phi.submit_divergence(beta * T, q);
    });
    phi.integrate(Evaluate::gradients);
    phi.distribute_local_to_global(dst);
#else
    // TODO
#endif
  }
};

} // namespace course::answer
