/// @file
/// The neo-Hookean solid, as two functions of a point. Kokkos side.
//: ## The second law
//:
//: Here is all of the rubber. `apply` takes $H = \nabla u$ to the stress $P$. A cell that is inside
//: out has $J < 0$, and `pow` then gives NaN. That is how a law says that it has no answer.
//:
//: One thing differs from the blackboard. Steel strains by millionths, so $F$ is 1 in its first six
//: digits, and $J - 1$ and $F F^T - I$ would lose them all. We multiply both out, and never add the 1.
#pragma once

#include "step-10-elasticity/matrices.h"
#include "support/equation/table.h"

namespace course {

/// The residual (P(grad u), grad v) of a compressible neo-Hookean solid. In 2D it is plane strain.
template <int dim>
struct NeoHooke {
  Table young;   ///< E, for small strains
  Table poisson; ///< nu, likewise

  /// What `apply` takes and gives.
  template <typename T>
  using Argument = Tensor<2, dim, T>;

  /// What a point keeps.
  template <typename T>
  struct Stored {
    T kappa; ///< resists a change of volume
    T mu;    ///< resists a change of shape
  };

  /// The two moduli, from Young's modulus `E` and Poisson's ratio `nu`.
  KOKKOS_FUNCTION static Stored<double> moduli(const double E, const double nu)
  {
    return {E / (3 * (1 - 2 * nu)), E / (2 * (1 + nu))};
  }

  /// What `point` keeps.
  KOKKOS_FUNCTION Stored<double> store(const MappedPoint<dim> &point) const
  {
    return moduli(young(point), poisson(point));
  }

  /// The force on a unit of undeformed area, for the gradient `H` of the displacement.
  template <typename T>
  KOKKOS_FUNCTION static Tensor<2, dim, T> apply(const Stored<T> &stored,
                                                 const Tensor<2, dim, T> &H)
  {
    Tensor<2, dim, T> F = times_identity<dim>(T(1)) + H;
    Tensor<2, dim, T> stretch = H + transpose(H) + H * transpose(H); // F F^T - I
    T growth = trace(H) + determinant(H);                            // J - 1
    if constexpr (dim == 3)
      growth += cofactor(H, 0, 0) + cofactor(H, 1, 1) + cofactor(H, 2, 2);

    const T tension = stored.kappa / 2 * growth * (growth + 2);
    const T shear = stored.mu * pow(1 + growth, -2. / 3);
    Tensor<2, dim, T> tau =
        shear * stretch + times_identity<dim>(tension - shear * trace(stretch) / 3);
    return tau * transpose(invert(F));
  }
};

} // namespace course

//: You have now seen all that the author of a law writes. No derivative was among it.
