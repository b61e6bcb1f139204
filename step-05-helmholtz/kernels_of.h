/// @file
/// Launches the three kernels, for any equation and degree. Kokkos side.
//: Behind the interface we put the pieces together. The user picks the degree at run time, but a
//: kernel needs it as a template parameter. So we compile a version for each degree, and choose one
//: just before the launch. `CellMatrices` does that for us. It makes and keeps the equation's
//: `StoredData`, and its `visit` calls our lambda with the `CellMatrix` of the mesh's degree.
//:
//: If all cells are affine, as on the cube, `visit` hands us a faster cell matrix, which keeps the
//: geometry once a cell. Its numbers come from your two functions, and the set-up drops it unless it
//: agrees with them at every point. If you edit `CellMatrix` itself, try that on the ball.
#pragma once

#include "local_operator.h"

#include "support/equation/cell_matrices.h"
#include "support/equation/table.h"
#include "support/tuning/quick_diagonal.h"

namespace course {

/// The Kernels that follow from the `apply` of `Equation`, for degrees up to `highest`.
template <typename Equation, int dim, typename Number, int highest = max_degree>
struct KernelsOf : Kernels<Number> {
  using Vector = SolverVector<Number>; ///< what they act on

  /// Calls `equation.store` at all points of `cells`. It is an `Equation`, or derived from one.
  template <typename Storer>
  KernelsOf(const MatrixFree<dim, Number> &cells, const Storer &equation)
      : matrix_free(cells), matrices(cells, equation)
  {
  }

  void add_product(Vector &dst, const Vector &src, const int part,
                   const bool reads_fixed) const override
  {
    matrices.visit([&](auto cell_matrix) {
      const ProductKernel<decltype(cell_matrix)> kernel{cell_matrix, reads_fixed};
      matrix_free.cell_loop(kernel, dst.device(), src.device(), part);
    });
  }

  //: A cell loop always takes a `src`, also where its kernel reads none. `QuickDiagonal` gives the
  //: result of our kernel, and where no cell hangs it takes a shorter way, which step 8 opens. So
  //: try an edit of `DiagonalKernel` on a mesh with hanging nodes. `Tables`
  //: evaluates $f$ on the host and sends the values, and `Weighted` multiplies them by `JxW`.

  void add_diagonal(Vector &dst) const override
  {
    matrices.visit([&](auto cell_matrix) {
      const DiagonalKernel<decltype(cell_matrix)> kernel{cell_matrix};
      matrix_free.cell_loop(QuickDiagonal(kernel, matrix_free), dst.device(),
                            DeviceVector<Number>(matrix_free.n_dofs()));
    });
  }

  void add_load(Vector &dst, const HostFunction &f) const override
  {
    const Weighted<Table> weighted_f{Tables(matrix_free).of(f)};
    const PointData<Number> at_points = matrix_free.evaluate_coefficients(weighted_f);
    matrices.visit([&](auto cell_matrix) {
      const LoadKernel<typename decltype(cell_matrix)::Evaluation, Number> kernel{at_points};
      matrix_free.cell_loop(kernel, dst.device(), DeviceVector<Number>(matrix_free.n_dofs()));
    });
  }

  MatrixFree<dim, Number> matrix_free;                   ///< the cells
  CellMatrices<Equation, dim, Number, highest> matrices; ///< what the equation has stored
};

} // namespace course
