/// @file
/// The coefficient of steps 5 to 8, on the device. Kokkos side.
#pragma once

#include "table.h"

#include "step-05-helmholtz/merged_geometry.h"

namespace course {

/// A formula that the user has typed, or else the DefaultCoefficient.
class Coefficient {
public:
  /// An empty `f` is the default.
  Coefficient(const HostFunction &f, const Tables &tables)
      : is_default(!f.at), table(is_default ? Table() : tables.of(f))
  {
  }

  /// The value at `point`.
  template <int dim>
  KOKKOS_FUNCTION double operator()(const MappedPoint<dim> &point) const
  {
    return is_default ? DefaultCoefficient()(point) : table(point);
  }

private:
  bool is_default;
  Table table;
};

} // namespace course
