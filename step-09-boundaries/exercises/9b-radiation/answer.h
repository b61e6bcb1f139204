#pragma once

#include "step-09-boundaries/fe_face_evaluation.h"

namespace course::answer {

inline constexpr double sigma = given::sigma, ambient = given::ambient;

/// The integrals of sigma (u^4 - ambient^4) times each shape function, over the faces.
template <int dim, int degree>
struct Residual {
  using Evaluation = FEFaceEvaluation<dim, degree>;
  using Value = typename Evaluation::Value; ///< a pack: one number for each of several faces
  using Vector = DeviceVector<double>;

  PointData<double> H; ///< to be filled, for Derivative

  /// Stores `value` as `H(q)`.
  KOKKOS_FUNCTION void keep(const Value &value, const QuadPoint &q) const
  {
    H.values(q.scheduled_point, 0) = value;
  }

  /// Adds one batch's share to `dst`, and keeps H at each of its points.
  KOKKOS_FUNCTION void operator()(const typename Evaluation::Batch &batch, const Vector &dst,
                                  const Vector &u) const
  {
    const Evaluation phi(batch);
#if SOLUTION
    // MISTAKE "read_dof_values_plain" -> "read_dof_values" says "boundary values must count"
    // MISTAKE "4 * sigma" -> "sigma" says "factor 4"
    phi.read_dof_values_plain(u);
    phi.evaluate(Evaluate::values);
    phi.apply_for_each_quad_point([&](const QuadPoint &q) {
      const Value value = phi.get_value(q), cube = value * value * value;
      keep(4 * sigma * cube, q);
      phi.submit_value(sigma * (cube * value - ambient * ambient * ambient * ambient), q);
    });
    phi.integrate(Evaluate::values);
    phi.distribute_local_to_global(dst);
#else
    // TODO
#endif
  }
};

/// The integrals of H w times each shape function, over the faces.
template <int dim, int degree>
struct Derivative {
  using Evaluation = FEFaceEvaluation<dim, degree>;
  using Vector = DeviceVector<double>;

  PointData<double> H; ///< `H(q)` is what Residual has kept at the point `q`

  /// Adds one batch's share to `dst`.
  KOKKOS_FUNCTION void operator()(const typename Evaluation::Batch &batch, const Vector &dst,
                                  const Vector &w) const
  {
    const Evaluation phi(batch);
#if SOLUTION
    phi.read_dof_values(w);
    phi.evaluate(Evaluate::values);
    phi.apply_for_each_quad_point(
        [&](const QuadPoint &q) { phi.submit_value(H(q) * phi.get_value(q), q); });
    phi.integrate(Evaluate::values);
    phi.distribute_local_to_global(dst);
#else
    // TODO
#endif
  }
};

} // namespace course::answer
