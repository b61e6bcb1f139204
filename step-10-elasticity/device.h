/// @file
/// Makes the kernels of elasticity from numbers on the host. For both sides.
//: ## Across to the other side
//:
//: As in step 9, the host sends plain numbers: one for each cell, or one for each point. The last
//: function goes the other way. The stress in the output comes from the `apply` that was solved with.
#pragma once

#include "step-09-boundaries/device.h"

#include <array>

namespace course {

/// Young's modulus and Poisson's ratio on some cells.
struct Material {
  Samples young;   ///< E
  Samples poisson; ///< nu
};

/// The kernels of Hooke's law on `cells`, which have `dim` components.
template <int dim, typename Number>
std::shared_ptr<const Kernels<Number>> elasticity(const MatrixFree<dim, Number> &cells,
                                                  const Material &material);

/// The shares of `cells` in the integrals (f, v). `force` has Samples for each component.
template <int dim>
SolverVector<double> force_load(const MatrixFree<dim> &cells, const std::vector<Samples> &force);

/// A matrix of 3 x 3, row by row. In 2D, a gradient has zeros in its last row and column.
using Matrix3 = std::array<double, 9>;

/// The stress for the `gradient` of a displacement.
Matrix3 hooke_stress(double young, double poisson, const Matrix3 &gradient);

} // namespace course
