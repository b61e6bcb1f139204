#pragma once

#include "step-02-shape-eval/machine.h"
#include "step-10-elasticity/matrices.h"

namespace course::answer {

using Value = Pack<double>;

/// What the equations get and give at a point, as in the step's stokes.h.
template <int dim>
struct FlowTerms {
  Tensor<2, dim, Value> gradient; ///< goes with the velocity's gradient
  Value pressure;                 ///< goes with the pressure's value
};

/// What a point with the viscosity `nu` does with the flow `u`.
template <int dim>
KOKKOS_FUNCTION FlowTerms<dim> apply(const Value &nu, const FlowTerms<dim> &u)
{
  const double s = given::scale, lambda = given::lambda;
#if SOLUTION
  // MISTAKE "u.gradient + transpose(u.gradient)" -> "symmetrize(u.gradient)" says "half"
  // MISTAKE "-s * (" -> "-(" says "factor s"
  const Value P = s * u.pressure;
  const Tensor<2, dim, Value> friction = nu * (u.gradient + transpose(u.gradient));
  return {friction - times_identity<dim>(P), -s * (trace(u.gradient) + P / lambda)};
#else
  return {nu * u.gradient - times_identity<dim>(u.pressure), -trace(u.gradient)}; // TODO
#endif
}

} // namespace course::answer
