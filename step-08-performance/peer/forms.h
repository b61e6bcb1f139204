// Step 5's operator for deal.II's MatrixFree: in the usual way, and tuned as ours is.
#pragma once

#include <deal.II/lac/la_parallel_vector.h>
#include <deal.II/matrix_free/fe_evaluation.h>

using Field = dealii::LinearAlgebra::distributed::Vector<double>;
using Lanes = dealii::VectorizedArray<double>;
using Cells = dealii::MatrixFree<3>;
using CellRange = std::pair<unsigned, unsigned>;

/// Keeps `store(phi, q)` for each point of each batch of cells.
template <int p, typename Stored>
struct AtPoints {
  static constexpr int degree = p;
  using Evaluation = dealii::FEEvaluation<3, p>;
  static constexpr unsigned n = Evaluation::static_n_q_points;

  template <typename Store>
  AtPoints(const Cells &data, const Store &store) : stored(data.n_cell_batches(), n)
  {
    Evaluation phi(data);
    for (unsigned cell = 0; cell < data.n_cell_batches(); ++cell) {
      phi.reinit(cell);
      for (unsigned q = 0; q < n; ++q)
        stored(cell, q) = store(phi, q);
    }
  }

  static Lanes a(const Evaluation &phi, const unsigned q)
  {
    return 10. / (0.05 + 2. * phi.quadrature_point(q).square());
  }

  /// deal.II keeps the transposed inverse of the Jacobian.
  static dealii::Tensor<2, 3, Lanes> metric(const Evaluation &phi, const unsigned q)
  {
    return transpose(phi.inverse_jacobian(q)) * phi.inverse_jacobian(q) * phi.JxW(q);
  }

  /// Calls `at_points(phi, cell)` between the two halves of the cell matrix.
  template <typename F>
  static void loop(const Cells &data, Field &dst, const Field &src, const CellRange &range,
                   const F &at_points)
  {
    const auto both = dealii::EvaluationFlags::values | dealii::EvaluationFlags::gradients;
    Evaluation phi(data);
    for (unsigned cell = range.first; cell < range.second; ++cell) {
      phi.reinit(cell);
      phi.gather_evaluate(src, both);
      at_points(phi, cell);
      phi.integrate_scatter(both, dst);
    }
  }

  dealii::Table<2, Stored> stored;
};

/// As deal.II's tutorial would write it.
template <int p>
struct Usual : AtPoints<p, Lanes> {
  explicit Usual(const Cells &data) : AtPoints<p, Lanes>(data, this->a) {}

  void apply(const Cells &data, Field &dst, const Field &src, const CellRange &range) const
  {
    this->loop(data, dst, src, range, [this](auto &phi, const unsigned cell) {
      for (unsigned q = 0; q < Usual::n; ++q) {
        phi.submit_value(this->stored(cell, q) * phi.get_value(q), q);
        phi.submit_gradient(phi.get_gradient(q), q);
      }
    });
  }
};

/// With step 5's seven numbers a point.
template <int p>
struct Merged : AtPoints<p, std::array<Lanes, 7>> {
  explicit Merged(const Cells &data)
      : AtPoints<p, std::array<Lanes, 7>>(data, [](const auto &phi, const unsigned q) {
          const auto K = Merged::metric(phi, q);
          return std::array{
              K[0][0], K[1][0], K[1][1], K[2][0], K[2][1], K[2][2], Merged::a(phi, q) * phi.JxW(q)};
        })
  {
  }

  void apply(const Cells &data, Field &dst, const Field &src, const CellRange &range) const
  {
    this->loop(data, dst, src, range, [this](auto &phi, const unsigned cell) {
      constexpr unsigned n = Merged::n;
      Lanes *const u = phi.begin_values(), *const slope = phi.begin_gradients();
      const std::array<Lanes, 7> *const numbers = &this->stored(cell, 0);
      for (unsigned q = 0; q < n; ++q) {
        const std::array<Lanes, 7> &K = numbers[q];
        const Lanes x = slope[q], y = slope[n + q], z = slope[2 * n + q];
        slope[q] = K[0] * x + K[1] * y + K[3] * z;
        slope[n + q] = K[1] * x + K[2] * y + K[4] * z;
        slope[2 * n + q] = K[3] * x + K[4] * y + K[5] * z;
        u[q] *= K[6];
      }
    });
  }
};

/// For cells that are boxes: one number a point, and a diagonal metric for each cell.
template <int p>
struct MergedOnBoxes : AtPoints<p, Lanes> {
  explicit MergedOnBoxes(const Cells &data)
      : AtPoints<p, Lanes>(data, [](const auto &phi,
                                    unsigned q) { return MergedOnBoxes::a(phi, q) * phi.JxW(q); }),
        weights(data.get_quadrature().get_weights()), diagonals(data.n_cell_batches())
  {
    typename MergedOnBoxes::Evaluation phi(data);
    for (unsigned cell = 0; cell < data.n_cell_batches(); ++cell) {
      phi.reinit(cell);
      for (int d = 0; d < 3; ++d)
        diagonals[cell][d] = this->metric(phi, 0)[d][d] / weights[0];
    }
  }

  void apply(const Cells &data, Field &dst, const Field &src, const CellRange &range) const
  {
    this->loop(data, dst, src, range, [this](auto &phi, const unsigned cell) {
      constexpr unsigned n = MergedOnBoxes::n;
      Lanes *const u = phi.begin_values(), *const slope = phi.begin_gradients();
      const Lanes *const mu = &this->stored(cell, 0);
      const double *const w = weights.data();
      const std::array<Lanes, 3> K = diagonals[cell];
      for (unsigned q = 0; q < n; ++q) {
        const Lanes weight = w[q];
        for (int d = 0; d < 3; ++d)
          slope[d * n + q] *= K[d] * weight;
        u[q] *= mu[q];
      }
    });
  }

  std::vector<double> weights;
  dealii::AlignedVector<std::array<Lanes, 3>> diagonals;
};
