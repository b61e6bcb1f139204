#pragma once

#include "step-10-elasticity/fe_vector_evaluation.h"

namespace course::answer {

/// An isotropic solid, with fibres along (1, given::slope), or (1, given::slope, 2) in 3D.
template <int dim, int degree>
struct Reinforced {
  using Evaluation = FEVectorEvaluation<dim, degree>;
  using Value = typename Evaluation::Value;       ///< a vector of packs
  using Gradient = typename Evaluation::Gradient; ///< a matrix of packs
  using Vector = DeviceVector<double>;
  static constexpr const char *label = "reinforced";

  /// Adds one batch's share of the product with `src` to `dst`.
  KOKKOS_FUNCTION void operator()(const typename Evaluation::Batch &batch, const Vector &dst,
                                  const Vector &src) const
  {
    const double lambda = given::lambda, mu = given::mu, k = given::stiffness;
    const Evaluation phi(batch);
#if SOLUTION
    // MISTAKE "d / d.norm()" -> "d" says "length 1"
    // MISTAKE "stress += times_identity<dim>(swelling)" -> "phi.submit_divergence(swelling, q)" says "second submit"
    Tensor<1, dim> d;
    d[0] = 1;
    d[1] = given::slope;
    if constexpr (dim == 3)
      d[2] = 2;
    const Value a(d / d.norm());

    phi.read_dof_values(src);
    phi.evaluate(Evaluate::gradients);
    phi.apply_for_each_quad_point([&](const QuadPoint &q) {
      const Gradient strain = phi.get_symmetric_gradient(q);
      const Pack<double> swelling = lambda * phi.get_divergence(q), tension = k * (a * strain * a);
      Gradient stress = 2 * mu * strain;
      stress += times_identity<dim>(swelling);
      for (int i = 0; i < dim; ++i)
        stress[i] += tension * a[i] * a;
      phi.submit_symmetric_gradient(stress, q);
    });
    phi.integrate(Evaluate::gradients);
    phi.distribute_local_to_global(dst);
#else
    // TODO
#endif
  }
};

} // namespace course::answer
