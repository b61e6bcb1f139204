/// @file
/// The product with both fields, in one cell loop. Kokkos side.
//: ## One loop for four blocks
//:
//: We could apply $A$, $B$ and $B^T$ in three loops. Each would gather and sweep the velocity again, or
//: sweep back and scatter it. In one loop the pressure is nearly free: it has one DoF in 25 at
//: degree 2, and needs no derivative.
//:
//: The cell loop hands us the velocity's two vectors. The pressure's travel as members.
#pragma once

#include "second_field.h"
#include "stokes.h"

#include "support/tuning/read_ahead.h"

namespace course {

/// Adds the product with a velocity and a pressure to two vectors.
template <int dim, int degree, int pressure_degree>
struct StokesKernel {
  using Evaluation = FEVectorEvaluation<dim, degree>;                    ///< the velocity's
  using Pressure = FESecondEvaluation<dim, pressure_degree, degree + 1>; ///< the pressure's
  using Vector = DeviceVector<double>;                                   ///< one block
  static constexpr int n_evaluations = 2;                                ///< for the scratch
  static constexpr const char *label = "stokes";                         ///< for profilers

  StoredData<Stokes<dim>, double> data;  ///< the viscosity
  typename Pressure::Data pressure_data; ///< the second field's tables and indices
  Vector pressure_dst;                   ///< is added to
  Vector pressure_src;                   ///< is read
  bool reads_fixed;                      ///< whether fixed velocities count, or are read as zero

  /// Does one batch.
  KOKKOS_FUNCTION void operator()(const typename Evaluation::Batch &batch, const Vector &dst,
                                  const Vector &src) const
  {
    const Evaluation u(batch);
    const Pressure p(batch, pressure_data);
    const ReadingGeometryAhead<dim, degree + 1, double> shape(batch);
    if (reads_fixed)
      u.read_dof_values_plain(src);
    else
      u.read_dof_values(src);
    p.read_dof_values(pressure_src);

    u.evaluate(Evaluate::gradients, shape);
    p.evaluate(Evaluate::values);
    u.apply_for_each_quad_point([&](const QuadPoint &q) {
      auto w = Stokes<dim>::apply(data.of_point_or_cell(q), {u.get_gradient(q), p.get_value(q)});
      u.submit_gradient(w.gradient, q);
      p.submit_value(w.pressure, q);
    });
    u.integrate(Evaluate::gradients, shape);
    p.integrate(Evaluate::values);

    u.distribute_local_to_global(dst);
    p.distribute_local_to_global(pressure_dst);
  }
};

} // namespace course
