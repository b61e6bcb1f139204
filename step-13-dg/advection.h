/// @file
/// Advection by a given velocity, as functions of a point. Kokkos side.
//: ## The first law
//:
//: A law says how much of a state `u` flows across a piece of surface. We describe that piece by one
//: vector, `n`: it is normal to the piece, and as long as the piece is large. A flux is linear in `n`, so
//: no kernel will need a vector of length one.
//:
//: `numerical_flux` is the one new thing that a face asks of us. For advection, the answer is plain: what
//: crosses a face is what the wind brings. `min` and `max` are step 11's, which work in each lane.
#pragma once

#include "step-03-fe-evaluation/geometry.h"
#include "step-11-newton/select.h"

namespace course {

/// The law du/dt + div(beta u) = 0.
template <int dim>
struct Advection {
  static constexpr int components = 1;        ///< of a state
  using Value = Pack<double>;                 ///< one number at a point
  using State = Tensor<1, components, Value>; ///< all that is conserved there
  using Direction = Tensor<1, dim, Value>;    ///< normal to a piece of surface, times its area

  PointData<double, dim> velocity; ///< beta, at the points of the loop that uses this law

  /// beta . n at the point `q`.
  KOKKOS_FUNCTION Value wind(const Direction &n, const QuadPoint &q) const
  {
    Value sum = 0;
    for (int d = 0; d < dim; ++d)
      sum += velocity(q, d) * n[d];
    return sum;
  }

  /// What flows across `n` in a unit of time.
  KOKKOS_FUNCTION State flux(const State &u, const Direction &n, const QuadPoint &q) const
  {
    return wind(n, q) * u;
  }

  /// The same at a face, where `n` points from the state `inside` to the state `outside`.
  KOKKOS_FUNCTION State numerical_flux(const State &inside, const State &outside,
                                       const Direction &n, const QuadPoint &q) const
  {
    return max(wind(n, q), 0) * inside + min(wind(n, q), 0) * outside;
  }

  //: Two more functions serve the time step. One says how fast news can travel, and the other whether a
  //: state makes sense.

  /// The speed of the fastest wave along `n`, times the length of `n`.
  KOKKOS_FUNCTION Value speed(const State &, const Direction &n, const QuadPoint &q) const
  {
    return abs(wind(n, q));
  }

  /// A number that is positive if the state is a possible one.
  KOKKOS_FUNCTION static Value margin(const State &) { return 1; }
};

} // namespace course
