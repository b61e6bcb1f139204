#pragma once

#include "step-05-helmholtz/merged_geometry.h"

namespace course::answer {

inline constexpr int edition = 2; ///< of the task. The checks need this line

/// The two numbers of a point, for k = given::base + given::gamma |x|^2.
struct Factors {
  template <int dim>
  KOKKOS_FUNCTION Tensor<1, 2> operator()(const MappedPoint<dim> &point) const
  {
#if SOLUTION
    // The metric at the centre has det J in it, but neither the weight nor k, which vary.
    // MISTAKE "k * point.weight" -> "k * point.JxW()" says "already holds det J"
    const double k = given::base + given::gamma * point.x.norm_square();
    return Tensor<1, 2>({k * point.weight, DefaultCoefficient()(point) * point.JxW()});
#else
    return {}; // TODO
#endif
  }
};

/// The operator of (k grad u, grad v) + (a u, v), on affine cells.
template <int dim, int degree>
struct Diffusion {
  PointData<double, n_symmetric<dim>> metric; ///< the step's Metric, at each cell's centre
  PointData<double, 2> factors;               ///< Factors, at each point

  static constexpr const char *label = "variable diffusion";
  using Evaluation = FEEvaluation<dim, degree>;
  using Vector = typename Evaluation::Vector;

  KOKKOS_FUNCTION void operator()(const typename Evaluation::Batch &batch, const Vector &dst,
                                  const Vector &src) const
  {
    const Evaluation cell(batch);
    cell.read_dof_values(src);
#if SOLUTION
    cell.evaluate(Evaluate::both);
    cell.apply_for_each_quad_point([&](const QuadPoint &q) {
      const auto reference = cell.get_reference_gradient(q);
      typename Evaluation::Gradient flux;
      for (int i = 0; i < dim; ++i)
        for (int j = 0; j < dim; ++j)
          flux[i] += metric.of_cell(q, symmetric_index(i, j)) * reference[j];
      cell.submit_reference_gradient(factors(q, 0) * flux, q);
      cell.submit_reference_value(factors(q, 1) * cell.get_value(q), q);
    });
    cell.integrate(Evaluate::both);
#else
               // TODO: multiply by the cell matrix.
#endif
    cell.distribute_local_to_global(dst);
  }
};

} // namespace course::answer
