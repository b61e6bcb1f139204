/// @file
/// The operator of -Laplace u + a u. For both sides.
//: Helmholtz is now one user of all this. `helmholtz(a)` is its factory, and a `HelmholtzOperator`
//: is a `LocalOperator` that is made with it.
//> Both, declared
#pragma once

#include "local_operator.h"

namespace course {

/// The form (grad u, grad v) + (a u, v). An empty `a` means 10 / (0.05 + 2 |x|^2).
template <int dim, typename Number = double>
Factory<dim, Number> helmholtz(const HostFunction &a);

/// The matrix of that form.
template <int dim, typename Number = double>
struct HelmholtzOperator : LocalOperator<dim, Number> {
  /// Sets up on `cells`, with degree + 1 points.
  HelmholtzOperator(const CellList<dim> &cells, const HostFunction &a,
                    const Scatter scatter = Scatter::automatic)
      : LocalOperator<dim, Number>(cells, helmholtz<dim, Number>(a), {}, scatter)
  {
  }
};

} // namespace course
