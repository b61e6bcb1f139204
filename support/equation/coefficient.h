/// @file
/// A formula that the user has typed, on the device. Kokkos side.
#pragma once

#include "step-05-helmholtz/helmholtz_operator.h"
#include "step-05-helmholtz/merged_geometry.h"

namespace course {

/// A HostFunction as a function of a MappedPoint.
class Coefficient {
public:
  /// Evaluates `f` at the quadrature points of `matrix_free`. An empty `f` is the default.
  template <int dim, typename Number>
  Coefficient(const HostFunction &f, const MatrixFree<dim, Number> &matrix_free) : is_default(!f.at)
  {
    if (is_default)
      return;
    const auto points = f.is_constant ? std::vector<double>(dim) : matrix_free.quadrature_points();
    std::vector<double> values(points.size() / dim);
    for (std::size_t q = 0; q < values.size(); ++q)
      values[q] = f.at(&points[q * dim]);
    samples = DeviceVector<double>(values);
  }

  /// The value at `point`.
  template <int dim>
  KOKKOS_FUNCTION double operator()(const MappedPoint<dim> &point) const
  {
    if (is_default)
      return DefaultCoefficient()(point);
    return samples[samples.size() == 1 ? 0 : point.index];
  }

private:
  bool is_default;
  DeviceVector<double> samples; // one for each point, or one for all
};

/// The function `f` times the volume that a point stands for.
template <typename F>
struct Weighted {
  F f; ///< a function of a MappedPoint

  /// The value at `point`.
  template <int dim>
  KOKKOS_FUNCTION double operator()(const MappedPoint<dim> &point) const
  {
    return f(point) * point.JxW();
  }
};

} // namespace course
