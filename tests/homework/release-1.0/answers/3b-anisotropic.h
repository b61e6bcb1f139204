#pragma once

#include "step-03-fe-evaluation/fe_evaluation.h"

namespace course::answer {

/// The unit vector along the fibres.
struct Fibre {
  template <int dim>
  KOKKOS_FUNCTION Tensor<1, dim> operator()(const MappedPoint<dim> &point) const
  {
    const double omega = 1.6;
    Tensor<1, dim> b;
    b[0] = cos(omega * point.x[0]);
    b[1] = sin(omega * point.x[0]);
    return b;
  }
};

/// The operator of (K grad u, grad v).
template <int dim, int degree>
struct Conduction {
  static constexpr const char *label = "conduction";
  using Evaluation = FEEvaluation<dim, degree>;

  PointData<double, dim> fibres; ///< `fibres(q, d)` is entry `d` of Fibre at the point `q`

  KOKKOS_FUNCTION void operator()(const typename Evaluation::Batch &batch,
                                  const DeviceVector<double> &dst,
                                  const DeviceVector<double> &src) const
  {
    const double kappa = 7.3;
    const Evaluation u(batch);
    u.read_dof_values(src);
    u.evaluate(Evaluate::gradients);
    u.apply_for_each_quad_point([&](const QuadPoint &q) {
      typename Evaluation::Gradient flux = u.get_gradient(q);
      typename Evaluation::Gradient along;
      for (int d = 0; d < dim; ++d)
        along[d] = fibres(q, d);
      flux += (kappa - 1) * (along * flux) * along;
      u.submit_gradient(flux, q);
    });
    u.integrate(Evaluate::gradients);
    u.distribute_local_to_global(dst);
  }
};

} // namespace course::answer
