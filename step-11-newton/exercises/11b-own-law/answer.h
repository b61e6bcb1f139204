#pragma once

#include "step-10-elasticity/matrices.h"
#include "step-11-newton/dual.h"

namespace course::answer {

inline constexpr double stiffness = given::stiffness, angle = given::angle;

/// A solid of Saint Venant and Kirchhoff, with fibres that bear tension only.
/// We leave out `store`: the checks say what a point keeps.
template <int dim>
struct Reinforced {
  /// What `apply` takes and gives.
  template <typename T>
  using Argument = Tensor<2, dim, T>;

  /// What a point keeps.
  template <typename T>
  struct Stored {
    T lambda; ///< the factor of (tr E)^2 / 2 in the energy
    T mu;     ///< that of E : E
  };

  /// The stress P, for the gradient `H` of the displacement.
  template <typename T>
  KOKKOS_FUNCTION static Tensor<2, dim, T> apply(const Stored<T> &stored,
                                                 const Tensor<2, dim, T> &H)
  {
    Tensor<1, dim, T> a; // Along the fibres.
    a[0] = T(std::cos(angle));
    a[1] = T(std::sin(angle));
#if SOLUTION
    // MISTAKE "max(a * (E * a), 0)" -> "a * (E * a)" says "fibres push back"
    // MISTAKE "S + H * S" -> "S" says "Multiply by F"
    const Tensor<2, dim, T> E = (H + transpose(H) + transpose(H) * H) / 2;
    const T pull = max(a * (E * a), 0);
    Tensor<2, dim, T> S = times_identity<dim>(stored.lambda * trace(E)) + 2 * stored.mu * E;
    for (int i = 0; i < dim; ++i)
      S[i] += stiffness * pull * pull * a[i] * a;
    return S + H * S;
#else
    return {}; // TODO
#endif
  }
};

} // namespace course::answer
