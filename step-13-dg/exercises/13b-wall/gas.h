/// @file
/// The state of an ideal gas, as in the step's euler.h. Kokkos side.
#pragma once

#include "step-01-tensor/tensor.h"
#include "step-11-newton/select.h"

namespace course::gas {

/// gamma, the ratio of the two specific heats.
inline constexpr double heat_ratio = 1.4;

/// One number at a point.
using Value = Pack<double>;

/// The density, then `dim` components of momentum, then the energy.
template <int dim>
using State = Tensor<1, dim + 2, Value>;

/// A normal or a velocity.
template <int dim>
using Direction = Tensor<1, dim, Value>;

/// The momentum over the density.
template <int components, typename Number>
KOKKOS_FUNCTION Tensor<1, components - 2, Number> velocity(const Tensor<1, components, Number> &u)
{
  Tensor<1, components - 2, Number> v;
  for (int d = 0; d < components - 2; ++d)
    v[d] = u[1 + d] / u[0];
  return v;
}

/// It comes from the part of the energy that is not kinetic.
template <int components, typename Number>
KOKKOS_FUNCTION Number pressure(const Tensor<1, components, Number> &u)
{
  return (heat_ratio - 1) * (u[components - 1] - 0.5 * u[0] * velocity(u).norm_square());
}

} // namespace course::gas
