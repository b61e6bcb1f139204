#pragma once

#include "step-03-fe-evaluation/fe_evaluation.h"

namespace course::answer {

/// A displacement or a force: one vector for each component.
template <int dim>
struct Field {
  DeviceVector<double> component[dim];
};

/// Hooke's law. Row c of `gradient` is the gradient of component c. `Value` is a double or a Pack.
template <int dim, typename Value>
KOKKOS_FUNCTION Tensor<2, dim, Value> stress(const Tensor<2, dim, Value> &gradient)
{
  const double lambda = 3.0, mu = 1.9;
  Tensor<2, dim, Value> sigma = mu * (gradient + transpose(gradient));
  for (int i = 0; i < dim; ++i)
    for (int j = 0; j < dim; ++j)
      sigma[i][i] += lambda * gradient[j][j];
  return sigma;
}

/// Adds the elastic forces of the displacement `src` to `dst`.
template <int dim, int degree>
struct Elasticity {
  using Evaluation = FEEvaluation<dim, degree>;
  static constexpr int n_evaluations = dim;
  static constexpr const char *label = "elasticity";

  Field<dim> dst, src;

  KOKKOS_FUNCTION void operator()(const typename Evaluation::Batch &batch,
                                  const DeviceVector<double> &, const DeviceVector<double> &) const
  {
    if constexpr (dim == 2)
      apply({Evaluation(batch), Evaluation(batch)});
    else
      apply({Evaluation(batch), Evaluation(batch), Evaluation(batch)});
  }

  KOKKOS_FUNCTION void apply(const Evaluation (&u)[dim]) const
  {
    for (int c = 0; c < dim; ++c) {
      u[c].read_dof_values(src.component[c]);
      u[c].evaluate(Evaluate::gradients);
    }
    // One loop over the points serves all components: get from all of them before any submits.
    u[0].apply_for_each_quad_point([&](const QuadPoint &q) {
      Tensor<2, dim, typename Evaluation::Value> rows;
      for (int c = 0; c < dim; ++c)
        rows[c] = u[c].get_gradient(q);
      rows = stress(rows);
      for (int c = 0; c < dim; ++c)
        u[c].submit_gradient(rows[c], q);
    });
    for (int c = 0; c < dim; ++c) {
      u[c].integrate(Evaluate::gradients);
      u[c].distribute_local_to_global(dst.component[c]);
    }
  }
};

/// Sets `dst` to the product of the elasticity matrix with `src`.
template <int dim, int degree>
void vmult(const MatrixFree<dim> &matrix_free, const Field<dim> &dst, const Field<dim> &src)
{
  for (const auto &force : dst.component)
    Kokkos::deep_copy(force.view(), 0.);
  matrix_free.cell_loop(Elasticity<dim, degree>{dst, src}, dst.component[0], src.component[0]);
  for (int c = 0; c < dim; ++c)
    matrix_free.copy_constrained_values(dst.component[c], src.component[c]);
}

} // namespace course::answer
