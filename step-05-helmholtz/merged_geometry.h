/// @file
/// What the Helmholtz operator stores for each point. Kokkos side.
//: ## Seven numbers a point
//:
//: Step 3's way reads 11 numbers at each point of a 3D cell: $J^{-1}$, the weight and $a$. But they
//: always meet in the same two products, so we multiply them once and for all:
//: $$K = w \det J \; J^{-1} J^{-T}, \qquad \mu = w \det J \; a.$$
//: The *metric* $K$ is symmetric, which leaves 6 + 1 numbers. The kernel waits for memory, so this
//: alone makes it up to 1.5 times as fast.
#pragma once

#include "step-03-fe-evaluation/fe_evaluation.h"

namespace course {

/// The number of different entries in a symmetric matrix.
template <int dim>
inline constexpr int n_symmetric = dim *(dim + 1) / 2;

/// Where entry (`i`, `j`) of a symmetric matrix is stored.
KOKKOS_FORCEINLINE_FUNCTION constexpr int symmetric_index(const int i, const int j)
{
  return i >= j ? i * (i + 1) / 2 + j : j * (j + 1) / 2 + i;
}

/// The coefficient a(x) = 10 / (0.05 + 2 |x|^2).
struct DefaultCoefficient {
  /// The value at `point`.
  template <int dim>
  KOKKOS_FUNCTION double operator()(const MappedPoint<dim> &point) const
  {
    return 10 / (0.05 + 2 * point.x.norm_square());
  }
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

/// The different entries of K.
struct Metric {
  /// Those at `point`.
  template <int dim>
  KOKKOS_FUNCTION Tensor<1, n_symmetric<dim>> operator()(const MappedPoint<dim> &point) const
  {
    Tensor<2, dim> inverse = invert(point.jacobian);
    Tensor<1, n_symmetric<dim>> entries;
    for (int i = 0; i < dim; ++i)
      for (int j = 0; j <= i; ++j)
        entries[symmetric_index(i, j)] = inverse[i] * inverse[j];
    return entries * point.JxW();
  }
};

//: On an affine cell $J$ is the same at every point, and only the weight $w$ changes. If all cells
//: are affine, we store $K / w$ once a cell. Then $\mu$ is the only number that a point reads from
//: memory. On *rectangular* cells, whose edges meet at right angles, $K$ is diagonal too.

/// The numbers that the operator stores.
template <int dim, typename Number>
struct MergedGeometry {
  bool affine;                                ///< whether all cells are affine
  bool rectangular;                           ///< whether they have right angles too
  PointData<Number, n_symmetric<dim>> metric; ///< K; on affine cells once a cell, and without w
  PointData<Number> mass;                     ///< mu

  /// Evaluates all of it. `a` is a function of a MappedPoint.
  template <typename Coefficient>
  MergedGeometry(const MatrixFree<dim, Number> &matrix_free, const Coefficient &a)
      : affine(matrix_free.is_affine()), rectangular(matrix_free.is_rectangular()),
        metric(matrix_free.template evaluate_coefficients<n_symmetric<dim>>(
            Metric(), affine ? Where::centers : Where::points)),
        mass(matrix_free.evaluate_coefficients(Weighted<Coefficient>{a}))
  {
  }
};

} // namespace course
