/// @file
/// The kernels of step 3, as `main.cc` sees them. For both sides.
//: ## Trying it out
//:
//: As in the earlier steps, `device.h` declares what `main.cc` may ask of the Kokkos side. A struct
//: `Operators` holds a `MatrixFree`. Its `mass` and `laplace` call `apply_operator`.
//:
//: Its `deviations_from_one` is the first test of any evaluator, and needs no oracle. The shape
//: functions add up to one everywhere. So if all DoF values are one, then the value is one and the
//: gradient is zero, on any mesh.
//> `Operators`, declared
#pragma once

#include "matrix_free.h"

namespace course::step03 {

/// Operators of the given degree with `n_q` points a direction, from host to host.
template <int dim, int degree, int n_q, typename Number>
struct Operators {
  MatrixFree<dim, Number> matrix_free; ///< set up for the same sizes

  /// The mass matrix with the coefficient 1 + `curvature` |x|^2, times `src`.
  std::vector<double> mass(const std::vector<double> &src, double curvature = 0) const;

  /// The Laplace matrix times `src`.
  std::vector<double> laplace(const std::vector<double> &src) const;

  /// With all DoF values one: how far the value is from 1, plus the gradient from 0, at each point.
  std::vector<double> deviations_from_one() const;
};

} // namespace course::step03
