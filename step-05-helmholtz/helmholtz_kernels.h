/// @file
/// The factory of Helmholtz's kernels. Kokkos side.
//> The factory: one call of `KernelsOf`
#pragma once

#include "helmholtz.h"
#include "helmholtz_operator.h"
#include "kernels_of.h"

namespace course {

template <int dim, typename Number>
Factory<dim, Number> helmholtz(const HostFunction &a)
{
  return [a](const MatrixFree<dim, Number> &cells, const CellList<dim> &, const CellValues &) {
    const Helmholtz<dim> equation{Coefficient(a, Tables(cells))};
    return std::make_shared<KernelsOf<Helmholtz<dim>, dim, Number>>(cells, equation);
  };
}

} // namespace course
