/// @file
/// What an equation gets and gives at a point. Kokkos side.
#pragma once

#include "step-01-tensor/tensor.h"

namespace course {

/// A value and a gradient at one point: of u, or the factors of the test function's.
template <int dim, typename Value = double>
struct Terms {
  Value value;                    ///< goes with the value
  Tensor<1, dim, Value> gradient; ///< goes with the gradient
};

} // namespace course
