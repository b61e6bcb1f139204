/// @file
/// Stokes's equations, as two functions of a point. Kokkos side.
//: ## The equation
//:
//: A point now sees two fields. It gets the velocity's gradient and the pressure's value. It returns what
//: multiplies the same two things of the test functions. As in step 10, the gradient is the true one.
#pragma once

#include "step-10-elasticity/matrices.h"
#include "support/equation/table.h"

namespace course {

/// What Stokes's equations get and give at a point.
template <int dim, typename Value>
struct FlowTerms {
  Tensor<2, dim, Value> gradient; ///< goes with the velocity's gradient
  Value pressure;                 ///< goes with the pressure's value
};

/// The weak form (nu grad u - p I, grad v) - (div u, q).
template <int dim>
struct Stokes {
  Table viscosity; ///< nu

  /// What a point keeps.
  template <typename Value>
  struct Stored {
    Value nu; ///< at this point
  };

  /// What `point` keeps.
  KOKKOS_FUNCTION Stored<double> store(const MappedPoint<dim> &point) const
  {
    return {viscosity(point)};
  }

  /// What a point does with a flow.
  template <typename Value>
  KOKKOS_FUNCTION static FlowTerms<dim, Value> apply(const Stored<Value> &stored,
                                                     const FlowTerms<dim, Value> &u)
  {
    return {stored.nu * u.gradient - times_identity<dim>(u.pressure), -trace(u.gradient)};
  }
};

} // namespace course
