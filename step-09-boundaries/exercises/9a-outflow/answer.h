#pragma once

#include "step-09-boundaries/fe_face_evaluation.h"

namespace course::answer {

/// The integrals of b . n times each shape function, over the boundary.
/// b is (given::alpha x + y, given::beta x y), with a third entry x + z in 3D.
template <int dim, int degree>
struct Outflow {
  using Evaluation = FEFaceEvaluation<dim, degree>;
  using Value = typename Evaluation::Value; ///< a pack: one number for each of several faces
  using Vector = DeviceVector<double>;

  /// Adds one batch's share to `dst`. The loop's second vector is of no use here.
  KOKKOS_FUNCTION void operator()(const typename Evaluation::Batch &batch, const Vector &dst,
                                  const Vector &) const
  {
    const Evaluation phi(batch);
#if SOLUTION
    // MISTAKE "submit_value" -> "submit_reference_value" says "area of each point is missing"
    // MISTAKE "phi.integrate(Evaluate::values);" -> "" says "call integrate"
    phi.apply_for_each_quad_point([&](const QuadPoint &q) {
      const Tensor<1, dim, Value> x = phi.quadrature_point(q);
      Tensor<1, dim, Value> b;
      b[0] = given::alpha * x[0] + x[1];
      b[1] = given::beta * x[0] * x[1];
      if constexpr (dim == 3)
        b[2] = x[0] + x[2];
      phi.submit_value(b * phi.normal_vector(q), q);
    });
    phi.integrate(Evaluate::values);
    phi.distribute_local_to_global(dst);
#else
    // TODO
#endif
  }
};

} // namespace course::answer
