/// @file
/// Gelfand's equation, as two functions of a point. Kokkos side.
//: ## The first law
//:
//: We call an equation a *law* if its `apply` need not be linear. It has the two functions that you
//: know. As in step 10, `apply` gets the true gradient, and the weight is not its concern. It returns the
//: factors of $v$ and of $\nabla v$ in the residual. `Argument` says what it takes and gives.
//:
//: Look at the type `T`. For the residual it is a pack, and for the Jacobian a dual number of packs.
//: The function is compiled for both, and does not know which it has.
#pragma once

#include "support/equation/table.h"
#include "support/equation/terms.h"

namespace course {

/// The residual (grad u, grad v) - (lambda exp(u), v).
template <int dim>
struct Gelfand {
  Table lambda; ///< how much heat the reaction makes

  /// What `apply` takes and gives.
  template <typename T>
  using Argument = Terms<dim, T>;

  /// What a point keeps.
  template <typename T>
  struct Stored {
    T lambda; ///< at this point
  };

  /// What `point` keeps.
  KOKKOS_FUNCTION Stored<double> store(const MappedPoint<dim> &point) const
  {
    return {lambda(point)};
  }

  /// The residual at a point.
  template <typename T>
  KOKKOS_FUNCTION static Terms<dim, T> apply(const Stored<T> &stored, const Terms<dim, T> &u)
  {
    return {-stored.lambda * exp(u.value), u.gradient};
  }
};

} // namespace course
