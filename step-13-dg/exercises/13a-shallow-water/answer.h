#pragma once

#include "step-01-tensor/tensor.h"
#include "step-11-newton/select.h"

namespace course::answer {

inline constexpr double g = given::gravity, theta = given::profile, damping = given::damping;

/// The conservation of water and of its momentum. The step's kernels also say at which `Point`
/// they ask. This law is the same everywhere.
struct ShallowWater {
  static constexpr int components = 3;        ///< of a state
  using Value = Pack<double>;                 ///< one number at a point
  using State = Tensor<1, components, Value>; ///< h, and then the two components of h v
  using Direction = Tensor<1, 2, Value>;      ///< normal to a piece of line, times its length

#if SOLUTION
  /// v . n
  KOKKOS_FUNCTION static Value current(const State &u, const Direction &n)
  {
    return (u[1] * n[0] + u[2] * n[1]) / u[0];
  }

#endif
  /// What flows across `n` in a unit of time.
  template <typename Point>
  KOKKOS_FUNCTION static State flux(const State &u, const Direction &n, const Point &)
  {
    State f;
#if SOLUTION
    const Value across = current(u, n);
    f[0] = u[0] * across;
    for (int d = 0; d < 2; ++d)
      f[1 + d] = theta * across * u[1 + d] + g / 2 * u[0] * u[0] * n[d];
#else
    // TODO
#endif
    return f;
  }

  /// The speed of the fastest wave along `n`, times the length of `n`.
  template <typename Point>
  KOKKOS_FUNCTION static Value speed(const State &u, const Direction &n, const Point &)
  {
#if SOLUTION
    // MISTAKE " * n.norm_square()" -> "" says "length of n"
    const Value across = current(u, n), at_rest = g * abs(u[0]) * n.norm_square();
    return theta * abs(across) + sqrt(at_rest + theta * (theta - 1) * across * across);
#else
    return 0;       // TODO
#endif
  }

  /// The flux at a face, where `n` points from the state `inside` to the state `outside`.
  template <typename Point>
  KOKKOS_FUNCTION static State numerical_flux(const State &inside, const State &outside,
                                              const Direction &n, const Point &q)
  {
#if SOLUTION
    // MISTAKE "inside - outside" -> "outside - inside" says "sharpens"
    const Value rate = damping * max(speed(inside, n, q), speed(outside, n, q));
    return (flux(inside, n, q) + flux(outside, n, q) + rate * (inside - outside)) / 2;
#else
    return State(); // TODO
#endif
  }

  /// A number that is positive if the state is a possible one.
  KOKKOS_FUNCTION static Value margin(const State &u)
  {
#if SOLUTION
    return u[0];
#else
    return 1;       // TODO
#endif
  }
};

} // namespace course::answer
