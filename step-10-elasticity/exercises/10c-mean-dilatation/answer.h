#pragma once

#include "step-10-elasticity/fe_vector_evaluation.h"

namespace course::answer {

/// Elasticity with Q1, where lambda acts on the mean of the divergence over each cell.
template <int dim>
struct MeanDilatation {
  using Evaluation = FEVectorEvaluation<dim, 1>;
  using Gradient = typename Evaluation::Gradient;
  using Vector = DeviceVector<double>;
  static constexpr const char *label = "mean dilatation";

  /// Adds one batch's share of the product with `src` to `dst`.
  KOKKOS_FUNCTION void operator()(const typename Evaluation::Batch &batch, const Vector &dst,
                                  const Vector &src) const
  {
    const double lambda = given::lambda, mu = given::mu;
    const Evaluation phi(batch);
    phi.read_dof_values(src);
    phi.evaluate(Evaluate::gradients);
#if SOLUTION
    // MISTAKE "phi.JxW(q)" -> "1." says "its own volume"
    // MISTAKE "});\n    phi.apply_for_each_quad_point([&](const QuadPoint &q) {" -> "" says "scratch race"
    // The values are idle, and have room for two notes at each point. A point writes only its own.
    const auto note = [&](const QuadPoint &q, const int c) -> Pack<double> & {
      return phi.values.template entry<2>(phi.of_component(q, c).in_batch);
    };
    const auto sum_over_cell = [&](QuadPoint q, const int c) {
      Pack<double> sum = 0;
      q.in_batch -= q.in_batch % Evaluation::n_q_points;
      for (int i = 0; i < Evaluation::n_q_points; ++i, ++q.in_batch)
        sum += note(q, c);
      return sum;
    };
    phi.apply_for_each_quad_point([&](const QuadPoint &q) {
      const Pack<double> volume = phi.JxW(q);
      note(q, 0) = volume * phi.get_divergence(q);
      note(q, 1) = volume;
    });
    phi.apply_for_each_quad_point([&](const QuadPoint &q) {
      // A cell that only pads its batch may divide 0 by 0. Nothing of it reaches dst.
      const Pack<double> theta = sum_over_cell(q, 0) / sum_over_cell(q, 1);
#else
    phi.apply_for_each_quad_point([&](const QuadPoint &q) {
      const Pack<double> theta = phi.get_divergence(q); // TODO
#endif
      const Gradient strain = phi.get_symmetric_gradient(q);
      phi.submit_gradient(2 * mu * strain + times_identity<dim>(lambda * theta), q);
    });
    phi.integrate(Evaluate::gradients);
    phi.distribute_local_to_global(dst);
  }
};

} // namespace course::answer
