/// @file
/// A solution at the Gauss points of one cell, on the host, by sum factorisation. deal.II side.
#pragma once

#include "step-03-fe-evaluation/list_cells.h"
#include "support/core/dispatch.h"
#include "support/mesh/support_points.h"

#include <deal.II/base/polynomial.h>
#include <deal.II/base/quadrature_lib.h>
#include <deal.II/fe/fe_tools.h>

#include <array>

namespace course {

/// Takes a polynomial from its nodes to the points, in all `dim` directions.
template <int dim>
class HostSweeps {
public:
  /// Both lists lie in [0, 1].
  HostSweeps(const std::vector<dealii::Point<1>> &nodes,
             const std::vector<dealii::Point<1>> &points)
      : m(nodes.size()), n(points.size())
  {
    const auto basis = dealii::Polynomials::generate_complete_Lagrange_basis(nodes);
    for (const dealii::Point<1> &x : points)
      for (const auto &polynomial : basis) {
        double both[2];
        polynomial.value(x[0], 1, both);
        S.push_back(both[0]);
        G.push_back(both[1]);
      }
  }

  /// Sets `out` to the values at the points, or to the derivatives along the axis `along`.
  void evaluate(const std::vector<double> &at_nodes, const int along, std::vector<double> &out)
  {
    const std::vector<double> *in = &at_nodes;
    for (int axis = 0; axis < dim; ++axis) {
      std::vector<double> &next = axis == dim - 1 ? out : between[axis & 1];
      next.resize(in->size() / m * n);
      with_degree<1, 10>(int(m) - 1, [&](const auto degree) {
        sweep<decltype(degree)::value + 1>((axis == along ? G : S).data(),
                                           axis == 0   ? 1
                                           : axis == 1 ? n
                                                       : n * n,
                                           *in, next.data());
      });
      in = &next;
    }
  }

private:
  /// Along the axis whose entries lie `stride` apart, in lines of `length`.
  template <int length>
  void sweep(const double *matrix, const std::size_t stride, const std::vector<double> &in,
             double *out) const
  {
    const auto line = [&](const double *row, const double *from) {
      double sum = row[0] * from[0];
#pragma GCC unroll 11
      for (int j = 1; j < length; ++j)
        sum += row[j] * from[j * stride];
      return sum;
    };
    for (const double *from = in.data(); from < in.data() + in.size(); from += length * stride)
      for (std::size_t q = 0; q < n; ++q, out += stride)
        if (stride == 1)
          *out = line(matrix + q * length, from);
        else {
          DEAL_II_OPENMP_SIMD_PRAGMA
          for (std::size_t i = 0; i < stride; ++i)
            out[i] = line(matrix + q * length, from + i);
        }
  }

  std::size_t m, n;
  std::vector<double> S, G, between[2];
};

/// What `dealii::FEValues` gives of a solution, with far fewer operations. One for each thread.
template <int dim>
class CellSamples {
public:
  /// For `n` Gauss points a direction. `x` and `gradient` are filled only `with_slopes`.
  CellSamples(const dealii::MappingQ<dim> &mapping, const dealii::DoFHandler<dim> &dof_handler,
              const unsigned n, const bool with_slopes)
      : mapping(mapping), lexicographic(dof_handler), with_slopes(with_slopes),
        numbering(
            dealii::FETools::lexicographic_to_hierarchic_numbering<dim>(mapping.get_degree())),
        weights(dealii::QGauss<dim>(n).get_weights()),
        of_element(dealii::QGaussLobatto<1>(dof_handler.get_fe().degree + 1).get_points(),
                   dealii::QGauss<1>(n).get_points()),
        of_mapping(dealii::QGaussLobatto<1>(mapping.get_degree() + 1).get_points(),
                   dealii::QGauss<1>(n).get_points()),
        indices(dof_handler.get_fe().dofs_per_cell)
  {
    JxW.resize(weights.size());
    x.resize(weights.size());
    gradient.resize(weights.size());
  }

  /// Fills the members for `cell`. `solution` has its constrained entries, and its ghosts.
  template <typename Vector>
  void reinit(const Cell<dim> &cell, const Vector &solution)
  {
    lexicographic.get(cell, indices.data());
    at_nodes.resize(indices.size());
    for (std::size_t i = 0; i < indices.size(); ++i)
      at_nodes[i] = solution(indices[i]);
    of_element.evaluate(at_nodes, -1, u);
    for (int d = 0; d < dim && with_slopes; ++d)
      of_element.evaluate(at_nodes, d, slopes[d]);
    map(cell);

    const auto J = [&](const int i, const int j, const std::size_t q) {
      return jacobians[i * dim + j][q];
    };
    const auto wedge = [&](const int i, const int j, const std::size_t q) {
      return J(i, 0, q) * J(j, 1, q) - J(j, 0, q) * J(i, 1, q);
    };
    DEAL_II_OPENMP_SIMD_PRAGMA
    for (std::size_t q = 0; q < weights.size(); ++q)
      if constexpr (dim == 2)
        JxW[q] = weights[q] * wedge(0, 1, q);
      else
        JxW[q] = weights[q] * (J(0, 2, q) * wedge(1, 2, q) + J(1, 2, q) * wedge(2, 0, q) +
                               J(2, 2, q) * wedge(0, 1, q));

    for (std::size_t q = 0; with_slopes && q < weights.size(); ++q) {
      dealii::Tensor<2, dim> jacobian;
      dealii::Tensor<1, dim> reference;
      for (int i = 0; i < dim; ++i) {
        reference[i] = slopes[i][q];
        for (int j = 0; j < dim; ++j)
          jacobian[i][j] = J(i, j, q);
      }
      gradient[q] = reference * invert(jacobian);
    }
  }

  std::vector<double> u;                        ///< the solution at each point
  std::vector<double> JxW;                      ///< the volume that the point stands for
  std::vector<dealii::Point<dim>> x;            ///< its position
  std::vector<dealii::Tensor<1, dim>> gradient; ///< of the solution

private:
  /// Finds `jacobians` and `x`. Counting from the first vertex saves digits far from the origin.
  void map(const Cell<dim> &cell)
  {
    const std::vector<dealii::Point<dim>> points = support_points<dim>(mapping, cell);
    at_nodes.resize(points.size());
    for (int c = 0; c < dim; ++c) {
      for (std::size_t i = 0; i < points.size(); ++i)
        at_nodes[i] = points[numbering[i]][c] - points[0][c];
      for (int d = 0; d < dim; ++d)
        of_mapping.evaluate(at_nodes, d, jacobians[c * dim + d]);
      if (with_slopes) {
        of_mapping.evaluate(at_nodes, -1, coordinate);
        for (std::size_t q = 0; q < x.size(); ++q)
          x[q][c] = points[0][c] + coordinate[q];
      }
    }
  }

  const dealii::MappingQ<dim> &mapping;
  LexicographicIndices<dim> lexicographic;
  bool with_slopes;
  std::vector<unsigned> numbering;
  std::vector<double> weights;
  HostSweeps<dim> of_element, of_mapping;
  std::vector<Index> indices;
  std::vector<double> at_nodes, coordinate;
  std::array<std::vector<double>, dim> slopes;
  std::array<std::vector<double>, std::size_t(dim) * dim> jacobians;
};

} // namespace course
