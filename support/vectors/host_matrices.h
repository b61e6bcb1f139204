/// @file
/// Between a Tensor, and the plain numbers that cross to the deal.II side. Kokkos side.
#pragma once

#include "step-01-tensor/tensor.h"
#include "step-10-elasticity/device.h"

namespace course {

/// `numbers` as a tensor.
inline Tensor<2, 3> to_tensor(const Matrix3 &numbers)
{
  Tensor<2, 3> tensor;
  for (int i = 0; i < 9; ++i)
    tensor[i / 3][i % 3] = numbers[i];
  return tensor;
}

/// The entries of `tensor`.
inline Matrix3 to_numbers(const Tensor<2, 3> &tensor)
{
  Matrix3 numbers;
  for (int i = 0; i < 9; ++i)
    numbers[i] = tensor[i / 3][i % 3];
  return numbers;
}

} // namespace course
