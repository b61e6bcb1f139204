/// @file
/// Hooke's law, as two functions of a point. Kokkos side.
//: ## The equation
//:
//: A vector's equation has step 5's two functions. `store` turns the engineer's constants into
//: Lamé's, and `apply` takes the gradient of the displacement to the stress.
//:
//: One thing differs from step 5. This `apply` gets the true gradient, and returns the true stress.
//: The mapping and the weight stay outside, as merging them would cost more numbers than it saves.
#pragma once

#include "matrices.h"

#include "support/equation/table.h"

namespace course {

/// The weak form (stress(grad u), grad v) of a linear and isotropic solid.
template <int dim>
struct Hooke {
  Table young;   ///< E
  Table poisson; ///< nu

  /// What a point keeps.
  template <typename Value>
  struct Stored {
    Value lambda; ///< resists a change of volume
    Value mu;     ///< resists any strain
  };

  /// Lamé's constants, from Young's modulus `E` and Poisson's ratio `nu`.
  KOKKOS_FUNCTION static Stored<double> lame(const double E, const double nu)
  {
    return {E * nu / ((1 + nu) * (1 - 2 * nu)), E / (2 * (1 + nu))};
  }

  /// What `point` keeps.
  KOKKOS_FUNCTION Stored<double> store(const MappedPoint<dim> &point) const
  {
    return lame(young(point), poisson(point));
  }

  /// The stress. Row c of `gradient` is the gradient of component c.
  template <typename Value>
  KOKKOS_FUNCTION static Tensor<2, dim, Value> apply(const Stored<Value> &stored,
                                                     const Tensor<2, dim, Value> &gradient)
  {
    Tensor<2, dim, Value> strain = symmetrize(gradient);
    return 2 * stored.mu * strain + times_identity<dim>(stored.lambda * trace(strain));
  }
};

} // namespace course

//: That is all of elasticity. The rest of this lesson builds what makes it run.
