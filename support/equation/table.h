/// @file
/// Data from the host, at the quadrature points on the device. Kokkos side.
#pragma once

#include "step-03-fe-evaluation/cell_loop.h"
#include "step-05-helmholtz/local_operator.h"

namespace course {

/// Numbers on the device, as a function of a MappedPoint.
struct Table {
  /// What has a number of its own.
  enum class Per { point, cell, mesh };

  DeviceVector<double> values; ///< in the order of MappedPoint::index, or of MappedPoint::cell
  Per per = Per::mesh;         ///< see there

  /// The value at `point`.
  template <int dim>
  KOKKOS_FUNCTION double operator()(const MappedPoint<dim> &point) const
  {
    return values[per == Per::point ? point.index : per == Per::cell ? point.cell : 0];
  }
};

/// The Table of `numbers`: one for each of the `cells`, or else one for each of their points.
template <int dim, typename Number>
Table table_of(const std::vector<double> &numbers, const MatrixFree<dim, Number> &cells)
{
  const bool by_cell = Index(numbers.size()) == cells.device().n_cells;
  return {DeviceVector<double>(numbers), by_cell ? Table::Per::cell : Table::Per::point};
}

/// Makes Tables for the cells of one operator.
class Tables {
public:
  /// `matrix_free` must outlive it.
  template <int dim, typename Number>
  explicit Tables(const MatrixFree<dim, Number> &matrix_free, CellValues cell_values = {})
      : n_coordinates(dim), points([&matrix_free] { return matrix_free.device().coordinates(); }),
        cell_values(std::move(cell_values))
  {
  }

  /// The values of `f` at all quadrature points. The host calls it with a point's coordinates.
  Table per_point(const std::function<double(const double *x)> &f) const
  {
    return in_rounds([&](const double *x, const std::size_t n, double *values) {
      for (std::size_t q = 0; q < n; ++q)
        values[q] = f(x + q * n_coordinates);
    });
  }

  /// The same, with one call if `f` is constant.
  Table of(const HostFunction &f) const
  {
    const double origin[3] = {};
    if (f.is_constant)
      return {DeviceVector<double>(std::vector{f.at(origin)})};
    return f.at_many ? in_rounds(f.at_many) : per_point(f.at);
  }

  /// One of the `values` in each cell. They follow deal.II's `active_cell_index`.
  Table per_cell(const std::vector<double> &values) const
  {
    return {DeviceVector<double>(cell_values ? cell_values(values) : values), Table::Per::cell};
  }

private:
  /// The points visit the host a million at a time, so that it needs no room for all.
  Table in_rounds(const decltype(HostFunction::at_many) &at_many) const
  {
    const DeviceVector<double> coordinates = points();
    const DeviceVector<double> table(coordinates.size() / Offset(n_coordinates));
    const std::size_t size = table.size(), most = std::min<std::size_t>(size, 1 << 20);
    std::vector<double> x(most * n_coordinates), values(most);
    for (std::size_t first = 0; first < size; first += most) {
      const std::size_t n = std::min(most, size - first);
      const auto part = [&](const DeviceVector<double> &whole, const std::size_t each) {
        return Kokkos::subview(whole.view(), std::pair(first * each, (first + n) * each));
      };
      Kokkos::deep_copy(host_view(x.data(), n * n_coordinates), part(coordinates, n_coordinates));
      at_many(x.data(), n, values.data());
      Kokkos::deep_copy(part(table, 1), host_view(values.data(), n));
    }
    return {table, Table::Per::point};
  }

  std::size_t n_coordinates;
  std::function<DeviceVector<double>()> points;
  CellValues cell_values;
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
