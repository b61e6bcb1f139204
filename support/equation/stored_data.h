/// @file
/// What an equation's `store` gives, for all points. Kokkos side.
#pragma once

#include "step-03-fe-evaluation/cell_loop.h"

namespace course {

/// Number `c` of `data` at `q`, whether they were evaluated at the points or for whole cells.
template <typename Number, int n>
KOKKOS_FORCEINLINE_FUNCTION Pack<Number> of_point_or_cell(const PointData<Number, n> &data,
                                                          const QuadPoint &q, const int c)
{
  return data.values(data.where == Where::points ? q.scheduled_point : q.scheduled_pack, c);
}

/// The numbers that `Equation` stores, for each quadrature point.
template <typename Equation, typename Number>
struct StoredData {
  /// What one point keeps.
  template <typename Value>
  using Stored = typename Equation::template Stored<Value>;
  /// The numbers in that.
  static constexpr int n = sizeof(Stored<double>) / sizeof(double);
  static_assert(sizeof(Stored<float>) == n * sizeof(float),
                "Stored may hold only Values, and tensors of them.");

  PointData<Number, n> numbers; ///< in the order of the members

  /// Calls `equation.store` for each point of `matrix_free`, or for each cell.
  template <int dim, typename Storer>
  StoredData(const MatrixFree<dim, Number> &matrix_free, const Storer &equation,
             const Where where = Where::points)
      : numbers(matrix_free.template evaluate_coefficients<n>(AsNumbers<Storer>{equation}, where))
  {
  }

  /// What the point `q` keeps.
  KOKKOS_FORCEINLINE_FUNCTION Stored<Pack<Number>> operator()(const QuadPoint &q) const
  {
    Stored<Pack<Number>> stored;
    for (int c = 0; c < n; ++c)
      number<Pack<Number>>(stored, c) = numbers(q, c);
    return stored;
  }

  /// What the point `q` keeps, or else its cell.
  KOKKOS_FORCEINLINE_FUNCTION Stored<Pack<Number>> of_point_or_cell(const QuadPoint &q) const
  {
    Stored<Pack<Number>> stored;
    for (int c = 0; c < n; ++c)
      number<Pack<Number>>(stored, c) = course::of_point_or_cell(numbers, q, c);
    return stored;
  }

  /// Number `c` of `stored`, whose members lie one after another.
  template <typename Value>
  KOKKOS_FORCEINLINE_FUNCTION static Value &number(Stored<Value> &stored, const int c)
  {
    return *reinterpret_cast<Value *>(reinterpret_cast<char *>(&stored) + c * sizeof(Value));
  }

  /// `store`, with its result as a list of numbers.
  template <typename Storer>
  struct AsNumbers {
    Storer equation; ///< the user's

    /// The numbers of `point`.
    template <int dim>
    KOKKOS_FUNCTION Tensor<1, n> operator()(const MappedPoint<dim> &point) const
    {
      Stored<double> stored = equation.store(point);
      Tensor<1, n> list;
      for (int c = 0; c < n; ++c)
        list[c] = number<double>(stored, c);
      return list;
    }
  };
};

} // namespace course
