/// @file
/// The present solution at the quadrature points. Kokkos side.
//: ## The state
//:
//: The Jacobian needs $u$ and $\nabla u$ at each point. We could gather and sweep $u$ again in each
//: product, beside the direction. But the state stays the same for all the products of a Newton step, so we
//: evaluate it once. A `StateTable` holds the result, and `store` looks it up by the point's number.
#pragma once

#include "step-10-elasticity/fe_vector_evaluation.h"
#include "support/equation/terms.h"

namespace course {

/// The value and the gradient of each component: for each point, or for each cell.
struct StateTable {
  DeviceVector<double> numbers; ///< place by place, component by component; the value comes first
  bool by_cell = false;         ///< whether a place is a whole cell

  /// The state at `point`: the Terms of a scalar, or the gradient of a vector.
  template <typename Argument, int dim>
  KOKKOS_FUNCTION Argument at(const MappedPoint<dim> &point) const
  {
    const Offset place = by_cell ? point.cell : point.index;
    Argument u;
    if constexpr (is_tensor<Argument>) {
      for (int i = 0; i < dim * dim; ++i)
        u[i / dim][i % dim] = numbers[(place * dim + i / dim) * (1 + dim) + 1 + i % dim];
    } else {
      u.value = numbers[place * (1 + dim)];
      for (int d = 0; d < dim; ++d)
        u.gradient[d] = numbers[place * (1 + dim) + 1 + d];
    }
    return u;
  }
};

} // namespace course
