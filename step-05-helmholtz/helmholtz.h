/// @file
/// The Helmholtz equation, as two functions of a point. Kokkos side.
//: ## The equation
//:
//: Here is all that the kernels know of our equation. `store` runs once for each quadrature point,
//: during the set-up. `apply` runs there in every product. It gets the value and the reference
//: gradient of $u$, and returns the factors of the test function's value and reference gradient:
//: $\mu u$ and $K \hat\nabla u$. `Terms` is such a pair, of a `value` and a `gradient`.
//:
//: `store` sees plain doubles, so it may branch and call what it likes. In `apply` a `Value` is a
//: [pack](../step-02-shape-eval/README.md#packs). `Stored` may hold any `Value`s and tensors of them.
//:
//: A formula that the user types cannot run on the device. So a `Coefficient` evaluates it on the
//: host, at all quadrature points, and sends the table. Without a formula it is the default above.
#pragma once

#include "merged_geometry.h"

#include "support/equation/coefficient.h"
#include "support/equation/terms.h"

namespace course {

/// The weak form (grad u, grad v) + (a u, v).
template <int dim>
struct Helmholtz {
  Coefficient a; ///< a function of a MappedPoint

  /// What a point keeps.
  template <typename Value>
  struct Stored {
    Tensor<1, n_symmetric<dim>, Value> K; ///< the metric
    Value mu;                             ///< a, times the volume that the point stands for
  };

  /// What `point` keeps.
  KOKKOS_FUNCTION Stored<double> store(const MappedPoint<dim> &point) const
  {
    return {Metric()(point), a(point) * point.JxW()};
  }

  /// What a point does with `u`.
  template <typename Value>
  KOKKOS_FUNCTION static Terms<dim, Value> apply(const Stored<Value> &stored,
                                                 const Terms<dim, Value> &u)
  {
    return {stored.mu * u.value, symmetric_times(stored.K, u.gradient)};
  }
};

} // namespace course

//: Try it. Write `2 * stored.mu` in `apply`, and run the solve by hand with `--coefficient 6`. You
//: get the norm that 12 gave. The product, the diagonal and the lift all follow your edit, on every
//: mesh, and `--verify` tells you that they no longer match the assembled matrix.
