#pragma once

#include "cg.h"

#include "step-03-fe-evaluation/fe_evaluation.h"

namespace course::answer {

inline constexpr double kappa = 0.49, theta = 0.81;

/// The operator of (u, v) + c (grad u, grad v), for Q2 in 2D.
struct Blend {
  using Evaluation = FEEvaluation<2, 2>;
  double c;
  static constexpr const char *label = "blend";

  KOKKOS_FUNCTION void operator()(const Evaluation::Batch &batch, const Vector &dst,
                                  const Vector &src) const
  {
    const Evaluation heat(batch);
    heat.read_dof_values(src);
    heat.evaluate(Evaluate::both);
    heat.apply_for_each_quad_point([&](const QuadPoint &q) {
      heat.submit_gradient(c * heat.get_gradient(q), q);
      heat.submit_value(heat.get_value(q), q);
    });
    heat.integrate(Evaluate::both);
    heat.distribute_local_to_global(dst);
  }
};

/// Takes `u` one step of length `tau` forwards.
inline void advance(const MatrixFree<2> &matrix_free, const Vector &u, const double tau)
{
  const Vector old_part(u.size());
  matrix_free.cell_loop(Blend{-(1 - theta) * tau * kappa}, old_part, u);
  const auto implicit_part = [&](const Vector &dst, const Vector &src) {
    Kokkos::deep_copy(dst.view(), 0.);
    matrix_free.cell_loop(Blend{theta * tau * kappa}, dst, src);
    matrix_free.copy_constrained_values(dst, src);
  };
  solve(implicit_part, u, old_part);
}

} // namespace course::answer
