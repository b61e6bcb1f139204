/// @file
/// Euler's equations of an ideal gas, as functions of a point. Kokkos side.
//: ## The second law
//:
//: The state of a gas is its density, then `dim` components of momentum, then its energy. The gas carries all
//: of them along, as the wind did. And its pressure pushes on the surface, and does work on it.
#pragma once

#include "device.h"

#include "step-03-fe-evaluation/geometry.h"
#include "step-11-newton/select.h"

namespace course {

/// The conservation of mass, momentum and energy.
template <int dim>
struct Euler {
  static constexpr int components = dim + 2;  ///< of a state
  using Value = Pack<double>;                 ///< one number at a point
  using State = Tensor<1, components, Value>; ///< all that is conserved there
  using Direction = Tensor<1, dim, Value>;    ///< normal to a piece of surface, times its area

  /// The momentum over the density.
  KOKKOS_FUNCTION static Direction velocity(const State &u)
  {
    Direction momentum;
    for (int d = 0; d < dim; ++d)
      momentum[d] = u[1 + d];
    return momentum * (1 / u[0]);
  }

  /// It comes from the part of the energy that is not kinetic.
  KOKKOS_FUNCTION static Value pressure(const State &u)
  {
    return (heat_ratio - 1) * (u[dim + 1] - 0.5 * u[0] * velocity(u).norm_square());
  }

  /// What flows across `n` in a unit of time.
  KOKKOS_FUNCTION static State flux(const State &u, const Direction &n, const QuadPoint &)
  {
    Value wind = velocity(u) * n, P = pressure(u);
    State f = wind * u;
    for (int d = 0; d < dim; ++d)
      f[1 + d] += P * n[d];
    f[dim + 1] += P * wind;
    return f;
  }

  //: Sound travels both ways, so a gas has no side that is upwind for all of its waves. Lax and Friedrichs's
  //: flux takes the mean of both sides, and damps the jump as the fastest wave would.
  //:
  //: A polynomial may dip below zero at a face, though it is positive at all points of its cell. The `abs` under the
  //: root lets such a moment pass.

  /// The speed of the fastest wave along `n`, times the length of `n`.
  KOKKOS_FUNCTION static Value speed(const State &u, const Direction &n, const QuadPoint &)
  {
    Value sound_squared = heat_ratio * pressure(u) * (1 / u[0]);
    return abs(velocity(u) * n) + sqrt(abs(sound_squared) * n.norm_square());
  }

  /// The flux at a face, where `n` points from the state `inside` to the state `outside`.
  KOKKOS_FUNCTION static State numerical_flux(const State &inside, const State &outside,
                                              const Direction &n, const QuadPoint &q)
  {
    Value fastest = max(speed(inside, n, q), speed(outside, n, q));
    return 0.5 * (flux(inside, n, q) + flux(outside, n, q) + fastest * (inside - outside));
  }

  /// A number that is positive if the state is a possible one.
  KOKKOS_FUNCTION static Value margin(const State &u) { return min(u[0], pressure(u)); }
};

} // namespace course
