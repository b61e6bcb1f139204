/// @file
/// The Helmholtz operator on one batch of cells. Kokkos side.
//: ## The cell matrix
//:
//: Here is $A_e = B^T W B$, applied to the DoF values in scratch. All of the mapping is in $K$ and
//: $\mu$, so we stay on the reference cell. The more we know of the cells, the less a point has to
//: do. So there are three loops over the points, and the mesh decides which one runs. Read them
//: from the most general down.
#pragma once

#include "merged_geometry.h"

namespace course {

/// Multiplies by the cell matrices of a batch.
template <int dim, int degree, typename Number>
class CellMatrix {
  static constexpr int n = degree + 1;

public:
  /// `geometry` belongs to `matrix_free`.
  CellMatrix(const MatrixFree<dim, Number> &matrix_free,
             const MergedGeometry<dim, Number> &geometry)
      : geometry(geometry), L(laplacian(matrix_free.device().points, matrix_free.device().weights))
  {
    for (int i = 0; i < n; ++i)
      weights[i] = Number(matrix_free.device().weights[i]);
  }

  /// Replaces the DoF values of `phi` by their product with the cell matrix.
  template <typename Evaluation>
  KOKKOS_FORCEINLINE_FUNCTION void apply(const Evaluation &phi) const
  {
    const Evaluate what = geometry.rectangular ? Evaluate::values : Evaluate::both;
    phi.evaluate(what);
    if (geometry.rectangular)
      on_rectangular_cells(phi);
    else if (geometry.affine)
      on_affine_cells(phi);
    else
      on_any_cells(phi);
    phi.integrate(what);
  }

  MergedGeometry<dim, Number> geometry; ///< the operator's data

private:
  using Gradient = Tensor<1, dim, Pack<Number>>;

  /// The product of `v` with the symmetric matrix whose different entries are `K(0)`, `K(1)` ...
  template <typename F>
  KOKKOS_FORCEINLINE_FUNCTION static Gradient times(const F &K, const Gradient &v)
  {
    Gradient product;
    for (int i = 0; i < dim; ++i)
      for (int j = 0; j < dim; ++j)
        product[i] += K(symmetric_index(i, j)) * v[j];
    return product;
  }

  //: The general point is the formula itself: $K$ times the gradient, and $\mu$ times the value. On
  //: an affine cell, $K$ is the cell's matrix times the point's weight.

  template <typename Evaluation>
  KOKKOS_FORCEINLINE_FUNCTION void on_any_cells(const Evaluation &phi) const
  {
    phi.apply_for_each_quad_point([&](const QuadPoint &q) {
      const auto K = [&](const int c) { return geometry.metric(q, c); };
      phi.submit_reference_gradient(times(K, phi.get_reference_gradient(q)), q);
      phi.submit_reference_value(geometry.mass(q) * phi.get_value(q), q);
    });
  }

  template <typename Evaluation>
  KOKKOS_FORCEINLINE_FUNCTION void on_affine_cells(const Evaluation &phi) const
  {
    phi.apply_for_each_quad_point([&](const QuadPoint &q) {
      const auto K = [&](const int c) { return geometry.metric.of_cell(q, c); };
      phi.submit_reference_gradient(times(K, phi.get_reference_gradient(q)) * weight(q), q);
      phi.submit_reference_value(geometry.mass(q) * phi.get_value(q), q);
    });
  }

  KOKKOS_FORCEINLINE_FUNCTION Number weight(const QuadPoint &q) const
  {
    Number product = weights[q.index[0]];
    for (int d = 1; d < dim; ++d)
      product *= weights[q.index[d]];
    return product;
  }

  //: On a rectangular cell $K$ is diagonal, so the derivative along one axis never meets another.
  //: It is taken with $D$, weighted, and taken back with $D^T$, all on the same line. One 1D matrix
  //: does those three things at once:
  //: $$L_{ij} = \frac{1}{w_i} \sum_k D_{ki} \, w_k \, D_{kj}.$$
  //: We divide by the 1D weight $w_i$, so that the point can multiply all axes by its whole weight.
  //: Nothing is left to test with gradients, and three of the twelve sweeps are gone.

  static Matrix<n, n, Number> laplacian(const std::vector<double> &points,
                                        const std::vector<double> &w)
  {
    const auto D = shape_matrix<n, n, double>(Shape::derivative, points, points);
    Matrix<n, n, Number> L;
    for (int i = 0; i < n; ++i)
      for (int j = 0; j < n; ++j) {
        double sum = 0;
        for (int k = 0; k < n; ++k)
          sum += D.entries[k][i] * w[k] * D.entries[k][j];
        L.entries[i][j] = Number(sum / w[i]);
      }
    return L;
  }

  template <typename Evaluation>
  KOKKOS_FORCEINLINE_FUNCTION void on_rectangular_cells(const Evaluation &phi) const
  {
    phi.differentiate_with(L);
    phi.apply_for_each_quad_point([&](const QuadPoint &q) {
      Gradient diagonal;
      for (int d = 0; d < dim; ++d)
        diagonal[d] = geometry.metric.of_cell(q, symmetric_index(d, d));
      Pack<Number> laplace = diagonal * phi.get_reference_gradient(q) * weight(q);
      phi.submit_reference_value(laplace + geometry.mass(q) * phi.get_value(q), q);
    });
  }

  Tensor<1, n, Number> weights;          // in 1D
  EvenOdd<n, n, Number, Shape::value> L; // it keeps the sign under mirroring, as values do
};

} // namespace course
