/// @file
/// The rungs that run in step 3's cell loop, and that no earlier step has. Kokkos side.
//: ## Many cells a team
//:
//: ### Rung 5: slots and lanes
//:
//: The same sweeps on step 2's `CellArray`: five cells a team on a GPU, and a cell for each SIMD
//: lane on a CPU. It is step 3's operator, but we hand `FEEvaluation` plain matrices.
//:
//: Rung 6 is the same kernel with `ShapeTables`, whose matrices have the even-odd form. Rungs 7 and 8
//: are step 5's operator, on distorted cells and on affine ones.
#pragma once

#include "one_cell.h"

#include "step-05-helmholtz/merged_geometry.h"

namespace course::step08 {

/// Step 3's operator, with 1D matrices of its own.
template <typename Tables, typename Number = double>
struct ManyCells {
  using Evaluation = FEEvaluation<3, degree, n, Number>; ///< fixes all sizes
  static constexpr const char *label = "many cells";     ///< for profilers

  Tables tables;       ///< the 1D matrices
  PointData<Number> a; ///< the coefficient

  /// Does one batch.
  KOKKOS_FUNCTION void operator()(const typename Evaluation::Batch &batch,
                                  const DeviceVector<Number> &dst,
                                  const DeviceVector<Number> &src) const
  {
    Evaluation phi(batch);
    phi.read_dof_values(src);
    phi.evaluate(Evaluate::both, tables);
    phi.apply_for_each_quad_point([&](const QuadPoint &q) {
      phi.submit_value(a(q) * phi.get_value(q), q);
      phi.submit_gradient(phi.get_gradient(q), q);
    });
    phi.integrate(Evaluate::both, tables);
    phi.distribute_local_to_global(dst);
  }
};

//: ### Rung 9: geometry on the fly
//:
//: On rung 7 the arithmetic units wait for the geometry to arrive. They could compute it instead. A
//: cell with straight edges is the *trilinear* image of the unit cube,
//: $$x(\xi, \eta, \zeta) = c_0 + c_1 \xi + c_2 \eta + c_3 \xi \eta + c_4 \zeta + c_5 \xi \zeta
//:   + c_6 \eta \zeta + c_7 \xi \eta \zeta.$$
//: The Jacobian needs seven of those vectors: 21 numbers a cell, in place of the $6 \cdot 125$ of
//: $K$. They are differences of the cell's vertices, taken along one axis after another.

/// The vectors c1 to c7 of a cell, from its eight vertices.
struct TrilinearCoefficients {
  DeviceVector<double> vertices; ///< the support points of a mapping of degree 1

  /// Those of the cell whose centre is `point`.
  KOKKOS_FUNCTION Tensor<1, 21> operator()(const MappedPoint<3> &point) const
  {
    Tensor<1, 21> result;
    for (int d = 0; d < 3; ++d) {
      double c[8];
      for (int v = 0; v < 8; ++v)
        c[v] = vertices[(point.cell * 8 + v) * 3 + d];
      for (int bit = 1; bit < 8; bit *= 2)
        for (int v = 0; v < 8; ++v)
          if (v & bit)
            c[v] -= c[v ^ bit];
      for (int v = 1; v < 8; ++v)
        result[3 * (v - 1) + d] = c[v];
    }
    return result;
  }
};

//: With the cofactors $C$ of step 1, $J^{-1} = C^T / \det J$, and the whole factor at a point is
//: $(w / \det J) \, C^T C$: one division. We write each column of $J$ so that $\zeta$ comes last. A
//: GPU thread keeps its $\xi$ and $\eta$ for five points, and so need load them only once. For
//: that, the 1D points and weights travel by value, like the matrices. From a view they would be
//: loaded again after each store to scratch: the compiler cannot tell that it has left them alone.
//:
//: ### Rung 10: float
//:
//: The last rung is this one with `Number = float`: half the bytes, and on a CPU twice the lanes.

/// The Helmholtz operator on trilinear cells, with the Jacobian computed at each point.
template <typename Number>
struct OnTheFly {
  using Evaluation = FEEvaluation<3, degree, n, Number>;      ///< fixes all sizes
  static constexpr const char *label = "geometry on the fly"; ///< for profilers

  PointData<Number, 21> coefficients; ///< for each cell
  PointData<Number> mass;             ///< the coefficient times JxW
  Tensor<1, n, Number> points;        ///< in 1D
  Tensor<1, n, Number> weights;       ///< in 1D

  /// Does one batch.
  KOKKOS_FUNCTION void operator()(const typename Evaluation::Batch &batch,
                                  const DeviceVector<Number> &dst,
                                  const DeviceVector<Number> &src) const
  {
    using Vector = typename Evaluation::Gradient;
    Evaluation phi(batch);
    phi.read_dof_values(src);
    phi.evaluate(Evaluate::both);
    phi.apply_for_each_quad_point([&](const QuadPoint &q) {
      const auto c = [&](const int v) {
        return Vector({coefficients.of_cell(q, 3 * v - 3), coefficients.of_cell(q, 3 * v - 2),
                       coefficients.of_cell(q, 3 * v - 1)});
      };
      const auto [i, j, k] = q.index;
      const Number xi = points[i], eta = points[j], zeta = points[k];
      Tensor<2, 3, Pack<Number>> columns, C;
      columns[0] = (c(1) + eta * c(3)) + zeta * (c(5) + eta * c(7));
      columns[1] = (c(2) + xi * c(3)) + zeta * (c(6) + xi * c(7));
      columns[2] = (c(4) + eta * c(6)) + xi * (c(5) + eta * c(7));
      for (int row = 0; row < 3; ++row)
        for (int column = 0; column < 3; ++column)
          C[column][row] = cofactor(columns, row, column);

      Pack<Number> factor = weights[i] * weights[j] * weights[k] / (columns[2] * transpose(C)[2]);
      phi.submit_reference_gradient(C * phi.get_reference_gradient(q) * factor * C, q);
      phi.submit_reference_value(mass(q) * phi.get_value(q), q);
    });
    phi.integrate(Evaluate::both);
    phi.distribute_local_to_global(dst);
  }
};

} // namespace course::step08
