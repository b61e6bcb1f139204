/// @file
/// A quadrature point, and numbers stored there. Kokkos side.
//: ## Numbers at the quadrature points
//:
//: A quadrature point appears in two forms. During the set-up it is a `MappedPoint`: one point of
//: one cell, in plain doubles, with all that the mapping knows of it. `cell` and `index` let a
//: coefficient look up data of your own. They follow deal.II's order of the *active* cells: those
//: that have not been refined.
#pragma once

#include "matrix_free.h"

#include "step-01-tensor/device_vector.h"
#include "step-02-shape-eval/cell_array.h"
#include "step-02-shape-eval/matrix.h"
#include "support/core/kernel_checks.h"

namespace course {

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

//: In a kernel it is a `QuadPoint`, which holds only numbers to look things up with. The cell loop
//: takes the cells in an order of its own, the *schedule*, and a pack of them at a time.
//:
//: A `PointData` holds what we look up. A `View<T *[n]>` has two indices, the second with a fixed
//: range: here the point, and one of its `n` numbers. A coefficient that is constant on each cell
//: needs only its value at the cell's centre, and `where` records which kind we hold.
//: `expect_in_kernel` is one more check that only the race checker and the exercises make.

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

} // namespace course
