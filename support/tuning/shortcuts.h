/// @file
/// A shorter way through affine and rectangular cells, for an equation that allows it. Kokkos side.
//: ## Simpler cells
//:
//: On an affine cell $J$ is the same at every point, and only the weight $w$ changes. So Helmholtz's
//: $K / w$ could be stored once a cell, and $\mu$ would be the only number that a point reads from
//: memory. But the equation is the user's, and may have changed. We must not assume its form.
//:
//: So we ask it. At the centre of a cell, a call of `apply` with each unit gradient gives a column
//: of $\bar K$. At each point, a call with the value 1 gives $\mu$. Then we try an odd mixture of
//: value and gradient, and take the shortcut only if every point answers $\mu u$ and
//: $w \bar K \hat\nabla u$. A term more, a coefficient in $K$ that varies or a square of $u$ all fail
//: that test, and get step 5's cell matrix.
#pragma once

#include "read_ahead.h"

#include "step-04-hanging-nodes/hanging_nodes.h"
#include "step-05-helmholtz/merged_geometry.h"
#include "support/equation/terms.h"

#include <numeric>
#include <optional>

namespace course {

/// What the shortcut stores.
template <int dim, typename Number>
struct Shortcut {
  PointData<Number, n_symmetric<dim>>
      metric;                ///< K at the centre, with the weight of the whole cell
  PointData<Number> numbers; ///< mu, for each point
  bool rectangular;          ///< whether K is diagonal in all cells
};

//: Rounding makes the Jacobians of one affine cell differ in their last digits. We allow what would
//: change the operator in its twelfth. Each axis is measured against its own entry of $\bar K$, so
//: that a thin cell cannot hide a difference.

/// Asks an equation for the numbers of a Shortcut, and notes what speaks against it.
template <int dim, typename Equation>
struct Questions {
  static constexpr double tolerance = 1e-11; ///< for rounding

  /// A test of K, for one cell.
  struct Trial {
    Tensor<1, dim> gradient; ///< what we put in
    Tensor<1, dim> flux;     ///< K times that, for the weight 1
    double slack = 0;        ///< what rounding may add to an entry of that, times the gradient's
  };

  Equation equation;            ///< the user's
  int n_q;                      ///< the points in a cell
  DeviceVector<Trial> trials;   ///< for each cell, in the mesh's order
  DeviceVector<int> objections; ///< entry 0 to the shortcut, and entry 1 to a diagonal K

  /// The different entries of K at `centre`. Data for points are those of the cell's first.
  KOKKOS_FUNCTION Tensor<1, n_symmetric<dim>> metric(MappedPoint<dim> centre) const
  {
    centre.index *= n_q;
    const auto stored = equation.store(centre);
    Tensor<1, n_symmetric<dim>> K;
    Trial trial;
    Tensor<1, dim> root;
    for (int i = 0; i < dim; ++i) {
      Tensor<1, dim> unit;
      unit[i] = 1;
      const Tensor<1, dim> column = Equation::apply(stored, {0., unit}).gradient;
      root[i] = sqrt(fabs(column[i]));
      trial.gradient[i] = (i - sqrt(2.)) * root[0] / root[i];
      for (int j = 0; j <= i; ++j) {
        K[symmetric_index(i, j)] = column[j];
        if (j < i && fabs(column[j]) > tolerance * root[i] * root[j])
          Kokkos::atomic_fetch_max(&objections[1], 1);
      }
    }
    trial.flux = symmetric_times(K, trial.gradient) / centre.weight;
    trial.slack = tolerance * root[0] * root[0] / centre.weight;
    trials[centre.cell] = trial;
    return K;
  }

  /// mu at `point`.
  KOKKOS_FUNCTION double mass(const MappedPoint<dim> &point) const
  {
    const Trial &trial = trials[point.cell];
    const auto stored = equation.store(point);
    const auto for_one = Equation::apply(stored, {1., {}});
    const auto for_mix = Equation::apply(stored, {-2., trial.gradient});
    bool fits = for_mix.value == -2 * for_one.value;
    for (int i = 0; i < dim; ++i) {
      const double miss = for_mix.gradient[i] - point.weight * trial.flux[i];
      const double allowed = point.weight * trial.slack * fabs(i - sqrt(2.));
      fits = fits && for_one.gradient[i] == 0 && fabs(miss * trial.gradient[i]) <= allowed;
    }
    if (!fits)
      Kokkos::atomic_fetch_max(&objections[0], 1);
    return for_one.value;
  }
};

/// The shortcut for `equation` on the cells of `matrix_free`, if there is one.
template <int dim, typename Number, typename Equation>
std::optional<Shortcut<dim, Number>> find_shortcut(const MatrixFree<dim, Number> &matrix_free,
                                                   const Equation &equation)
{
  if (!uses<Trick::affine> || !matrix_free.is_affine())
    return {};
  using Ask = Questions<dim, Equation>;
  const Ask ask{equation, power(matrix_free.device().at_points.n_points, dim),
                DeviceVector<typename Ask::Trial>(matrix_free.device().n_cells),
                DeviceVector<int>(2)};
  const auto metric = matrix_free.template evaluate_coefficients<n_symmetric<dim>>(
      KOKKOS_LAMBDA(const MappedPoint<dim> &centre) { return ask.metric(centre); }, Where::centers);
  const auto mass = matrix_free.evaluate_coefficients(
      KOKKOS_LAMBDA(const MappedPoint<dim> &point) { return ask.mass(point); });
  const std::vector<int> objections = to_host<int>(ask.objections.view());
  if (objections[0])
    return {};
  return {
      {metric, mass, uses<Trick::rectangular> && matrix_free.is_rectangular() && !objections[1]}};
}

//: The shortcut is a cell matrix like step 5's, and the same kernels use it. It names no equation.
//:
//: On a *rectangular* cell, whose edges meet at right angles, $K$ is diagonal. The derivative along
//: one axis then never meets another. It is taken with $D$, weighted, and taken back with $D^T$,
//: all on the same line. One 1D matrix does those three things at once:
//: $$L_{ij} = \frac{1}{w_i} \sum_k D_{ki} \, w_k \, D_{kj}.$$
//: We divide by the 1D weight $w_i$, so that the point can multiply all axes by its whole weight.
//: Nothing is left to test with gradients, and three of the twelve sweeps are gone.

/// Multiplies by the cell matrices that a Shortcut stands for.
template <int dim, int degree, typename Number>
class ShortcutMatrix {
  static constexpr int n = degree + 1;

public:
  using Evaluation = FEEvaluation<dim, degree, n, Number, HangingNodes>; ///< fixes all sizes

  /// `shortcut` belongs to `matrix_free`.
  ShortcutMatrix(const MatrixFree<dim, Number> &matrix_free, const Shortcut<dim, Number> &shortcut)
      : stored(shortcut), L(laplacian(matrix_free.device().points, matrix_free.device().weights))
  {
    // Multigrid scales the weights, perhaps past a float's range. K has that factor.
    const std::vector<double> &given = matrix_free.device().weights;
    for (int i = 0; i < n; ++i)
      weights[i] = Number(given[i] / std::accumulate(given.begin(), given.end(), 0.));
  }

  /// Replaces the DoF values of `phi` by their product with the cell matrix.
  KOKKOS_FORCEINLINE_FUNCTION void apply(const typename Evaluation::Batch &batch,
                                         const Evaluation &phi) const
  {
    compiled_once([this, &batch, phi] {
      if (stored.rectangular)
        on_rectangular_cells(batch, phi);
      else
        on_affine_cells(batch, phi);
    });
  }

  /// What `matrix` does with `u` at the point `q`.
  KOKKOS_FORCEINLINE_FUNCTION friend Terms<dim, Pack<Number>>
  at_point(const ShortcutMatrix &matrix, const QuadPoint &q, const Terms<dim, Pack<Number>> &u)
  {
    return {matrix.stored.numbers(q) * u.value, matrix.flux(q, u.gradient)};
  }

  Shortcut<dim, Number> stored; ///< for all cells

private:
  using Laplacian = TunedMatrix<n, n, Number, Shape::value>; // mirroring keeps its sign

  KOKKOS_FORCEINLINE_FUNCTION void on_affine_cells(const typename Evaluation::Batch &batch,
                                                   const Evaluation &phi) const
  {
    const ReadingAhead<dim, n, Number> shape(batch);
    phi.evaluate(Evaluate::both, shape);
    phi.apply_for_each_quad_point([&](const QuadPoint &q) {
      phi.submit_reference_gradient(flux(q, phi.get_reference_gradient(q)), q);
      phi.submit_reference_value(stored.numbers(q) * phi.get_value(q), q);
    });
    phi.integrate(Evaluate::both, shape);
  }

  KOKKOS_FORCEINLINE_FUNCTION void on_rectangular_cells(const typename Evaluation::Batch &batch,
                                                        const Evaluation &phi) const
  {
    const ReadingAhead<dim, n, Number> shape(batch, 3 * dim);
    const struct {
      decltype(shape.S) S;
      PacedOnCpu<Laplacian> D;
    } with_L{shape.S, paced(L, shape.cursor)};
    phi.evaluate(Evaluate::both, with_L);
    phi.apply_for_each_quad_point([&](const QuadPoint &q) {
      typename Evaluation::Gradient diagonal;
      for (int d = 0; d < dim; ++d)
        diagonal[d] = stored.metric.of_cell(q, symmetric_index(d, d));
      Pack<Number> laplace = diagonal * phi.get_reference_gradient(q) * weight(q);
      phi.submit_reference_value(laplace + stored.numbers(q) * phi.get_value(q), q);
    });
    phi.integrate(Evaluate::values, shape);
  }

  KOKKOS_FORCEINLINE_FUNCTION typename Evaluation::Gradient
  flux(const QuadPoint &q, const typename Evaluation::Gradient &gradient) const
  {
    Tensor<1, n_symmetric<dim>, Pack<Number>> K;
    for (int c = 0; c < n_symmetric<dim>; ++c)
      K[c] = stored.metric.of_cell(q, c);
    return symmetric_times(K, gradient) * weight(q);
  }

  KOKKOS_FORCEINLINE_FUNCTION Number weight(const QuadPoint &q) const
  {
    Number product = weights[q.index[0]];
    for (int d = 1; d < dim; ++d)
      product *= weights[q.index[d]];
    return product;
  }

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

  Tensor<1, n, Number> weights; // in 1D
  Laplacian L;
};

} // namespace course
