/// @file
/// Positions and Jacobians at the quadrature points, and numbers stored there. Kokkos side.
//: ## Numbers at the quadrature points
//:
//: Coefficients and geometry are the largest arrays that we keep, so their layout sets our speed. A
//: `View<T *[n]>` has two indices, the second with a fixed range, and Kokkos picks their order to
//: suit the machine. On a CPU one point's `n` numbers lie together. On a GPU each of the `n`
//: components is a long array of its own, so that neighbouring threads read neighbouring addresses.
#pragma once

#include "matrix_free.h"

#include "step-01-tensor/device_vector.h"
#include "step-02-shape-eval/cell_array.h"
#include "step-02-shape-eval/matrix.h"
#include "support/kernel_checks.h"

namespace course {

/// One quadrature point of one pack of cells. Its numbers follow the schedule, and not the mesh:
/// bring data of your own to it through MatrixFree::evaluate_coefficients.
struct QuadPoint {
  int in_batch;           ///< its number among the points of its batch
  Offset scheduled_pack;  ///< the number of its pack of cells
  Offset scheduled_point; ///< its number among the points of all packs
  int index[3];           ///< its 1D point along each axis
};

/// `n` numbers for each quadrature point, or for each cell.
template <typename Number, int n = 1>
struct PointData {
  Kokkos::View<Pack<Number> *[n]> values; ///< pack by pack, point by point
  Where where = Where::points;            ///< where they were evaluated

  /// Number `c` at the point `q`.
  KOKKOS_FORCEINLINE_FUNCTION Pack<Number> operator()(const QuadPoint &q, const int c = 0) const
  {
    expect_in_kernel(where == Where::points,
                     "fault: data of cells: data from Where::centers are read as data(q).\n"
                     "cure: Read them as data.of_cell(q), or evaluate them at the points.\n");
    return values(q.scheduled_point, c);
  }

  /// Number `c` of the cell of `q`, if the data were evaluated at Where::centers.
  KOKKOS_FORCEINLINE_FUNCTION Pack<Number> of_cell(const QuadPoint &q, const int c = 0) const
  {
    expect_in_kernel(where == Where::centers,
                     "fault: data of points: data from Where::points are read with of_cell.\n"
                     "cure: Read them as data(q), or evaluate them at Where::centers.\n");
    return values(q.scheduled_pack, c);
  }
};

/// What a coefficient may depend on.
template <int dim>
struct MappedPoint {
  Tensor<1, dim> x;        ///< the position
  Tensor<2, dim> jacobian; ///< entry (i, j) is the derivative of x_i along reference axis j
  double weight = 0;       ///< the quadrature weight on the reference cell
  Index cell = 0;   ///< its cell's place in the CellList: on one process, the active cell index
  Offset index = 0; ///< counts the points of those cells, cell by cell and lexicographically

  /// The volume that the point stands for.
  KOKKOS_FUNCTION double JxW() const { return determinant(jacobian) * weight; }
};

} // namespace course
