/// @file
/// The kernels behind HelmholtzOperator. Kokkos side.
//: ## Three kernels
//:
//: The product is a gather, the cell matrix and a scatter. It can also read the fixed DoFs. We
//: need that once, to move the boundary values to the right-hand side.
#pragma once

#include "cell_matrix.h"
#include "helmholtz_operator.h"
#include "read_ahead.h"

#include "step-04-hanging-nodes/hanging_nodes.h"
#include "support/dispatch.h"

namespace course {

/// The evaluator of all three kernels.
template <int dim, int degree, typename Number, typename Job = Idle>
using HelmholtzEvaluation = FEEvaluation<dim, degree, degree + 1, Number, HangingNodes, Job>;

/// Adds the product with `src` to `dst`. Fixed DoFs count as zero, unless `reads_fixed`.
template <int dim, int degree, typename Number>
struct ProductKernel {
  using Job = ReadAhead<dim, degree + 1, Number>;                   ///< for a CPU's speed
  using Evaluation = HelmholtzEvaluation<dim, degree, Number, Job>; ///< fixes all sizes
  static constexpr const char *label = "Helmholtz product";         ///< for profilers

  CellMatrix<dim, degree, Number> cell_matrix; ///< with the operator's data
  bool reads_fixed = false;                    ///< whether fixed DoFs count

  /// Does one batch.
  KOKKOS_FORCEINLINE_FUNCTION void operator()(const typename Evaluation::Batch &batch,
                                              const DeviceVector<Number> &dst,
                                              const DeviceVector<Number> &src) const
  {
    Evaluation phi(batch, Job(cell_matrix.geometry, batch.later(1)));
    if (reads_fixed)
      phi.read_dof_values_plain(src);
    else
      phi.read_dof_values(src);
    cell_matrix.apply(phi);
    phi.distribute_local_to_global(dst);
  }
};

//: The diagonal entry $A_{ii}$ is a sum over the cells that hold DoF $i$. Each cell finds its share
//: by experiment: apply the cell matrix to unit vector $j$, and keep entry $j$ of the result. On a
//: cell that hangs, the matrix that counts is $H^T A_e H$, so the experiment must include the
//: interpolation and its transpose. Applying them to the finished diagonal would give a wrong one.
//:
//: One loop over the DoFs both harvests the last experiment and prepares the next.

/// Adds the cells' shares of the diagonal to `dst`.
template <int dim, int degree, typename Number>
struct DiagonalKernel {
  using Evaluation = HelmholtzEvaluation<dim, degree, Number>; ///< fixes all sizes
  static constexpr const char *label = "Helmholtz diagonal";   ///< for profilers

  CellMatrix<dim, degree, Number> cell_matrix; ///< with the operator's data

  /// Does one batch.
  KOKKOS_FUNCTION void operator()(const typename Evaluation::Batch &batch,
                                  const DeviceVector<Number> &dst,
                                  const DeviceVector<Number> &) const
  {
    constexpr int n = Evaluation::dofs_per_cell;
    Evaluation phi(batch);
    for (int j = 0; j <= n; ++j) {
      phi.apply_for_each_dof([&](const int i) {
        if (i % n == j - 1)
          phi.add_dof_value(dst, i);
        phi.submit_dof_value(Number(i % n == j), i);
      });
      if (j < n) {
        phi.resolve_constraints();
        cell_matrix.apply(phi);
        phi.template resolve_constraints<true>();
      }
    }
  }
};

//: The load vector $(f, v)$ is the second half of an operator: submit, integrate, scatter.

/// Adds the integrals of f times each shape function to `dst`.
template <int dim, int degree, typename Number>
struct LoadKernel {
  using Evaluation = HelmholtzEvaluation<dim, degree, Number>; ///< fixes all sizes
  static constexpr const char *label = "Helmholtz load";       ///< for profilers

  PointData<Number> weighted_f; ///< f times JxW

  /// Does one batch.
  KOKKOS_FUNCTION void operator()(const typename Evaluation::Batch &batch,
                                  const DeviceVector<Number> &dst,
                                  const DeviceVector<Number> &) const
  {
    Evaluation phi(batch);
    phi.apply_for_each_quad_point(
        [&](const QuadPoint &q) { phi.submit_reference_value(weighted_f(q), q); });
    phi.integrate(Evaluate::values);
    phi.distribute_local_to_global(dst);
  }
};

//: A formula that the user types is parsed on the host, and cannot run on the device. We evaluate
//: it at the quadrature points once, and send the table.

/// A HostFunction as a function of a MappedPoint.
struct Sampled {
  DeviceVector<double> samples; ///< one for each point, or one for all

  /// Evaluates `f` at the quadrature points of `matrix_free`.
  template <int dim, typename Number>
  Sampled(const HostFunction &f, const MatrixFree<dim, Number> &matrix_free)
  {
    const auto points = f.is_constant ? std::vector<double>(dim) : matrix_free.quadrature_points();
    std::vector<double> values(points.size() / dim);
    for (std::size_t q = 0; q < values.size(); ++q)
      values[q] = f.at(&points[q * dim]);
    samples = DeviceVector<double>(values);
  }

  /// The value at `point`.
  template <int dim>
  KOKKOS_FUNCTION double operator()(const MappedPoint<dim> &point) const
  {
    return samples[samples.size() == 1 ? 0 : point.index];
  }
};

//: The member functions put the pieces together. `with_degree` compiles its lambda for each degree
//: from 1 to 8, and calls the one that we need.

/// What a HelmholtzOperator keeps on the device.
template <int dim, typename Number>
struct HelmholtzOperator<dim, Number>::Stored {
  MergedGeometry<dim, Number> geometry; ///< all of it
};

template <int dim, typename Number>
HelmholtzOperator<dim, Number>::HelmholtzOperator(const CellList<dim> &cells, const HostFunction &a,
                                                  const Scatter scatter)
{
  matrix_free.reinit(cells, {scatter, /* store_geometry: */ false});
  stored = std::make_shared<Stored>(a.at ? Stored{{matrix_free, Sampled(a, matrix_free)}}
                                         : Stored{{matrix_free, DefaultCoefficient()}});
}

template <int dim, typename Number>
void HelmholtzOperator<dim, Number>::add_product(Vector &dst, const Vector &src,
                                                 const int part) const
{
  with_degree(matrix_free.degree(), [&](const auto p) {
    const ProductKernel<dim, decltype(p)::value, Number> kernel{{matrix_free, stored->geometry}};
    matrix_free.cell_loop(kernel, dst.device(), src.device(), part);
  });
}

template <int dim, typename Number>
void HelmholtzOperator<dim, Number>::vmult(Vector &dst, const Vector &src) const
{
  require(&dst != &src, "dst and src are the same vector. vmult cannot work in place: use two.");
  dst = 0;
  add_product(dst, src, matrix_free.all_parts);
  matrix_free.copy_constrained_values(dst.device(), src.device());
}

//: The diagonal gets a 1 at each constrained DoF, for its row of the identity. The right-hand side
//: is the load vector, less the operator applied to the lift.

template <int dim, typename Number>
SolverVector<Number> HelmholtzOperator<dim, Number>::diagonal() const
{
  Vector result = make_vector();
  with_degree(matrix_free.degree(), [&](const auto p) {
    const DiagonalKernel<dim, decltype(p)::value, Number> kernel{{matrix_free, stored->geometry}};
    matrix_free.cell_loop(kernel, result.device(), make_vector().device());
  });
  matrix_free.set_constrained_values(result.device(), 1);
  return result;
}

template <int dim, typename Number>
SolverVector<Number> HelmholtzOperator<dim, Number>::right_hand_side(const HostFunction &f,
                                                                     const Vector &g) const
{
  const auto weighted_f = matrix_free.evaluate_coefficients(Weighted<Sampled>{{f, matrix_free}});
  Vector load = make_vector(), lift = make_vector();
  with_degree(matrix_free.degree(), [&](const auto p) {
    constexpr int degree = decltype(p)::value;
    matrix_free.cell_loop(LoadKernel<dim, degree, Number>{weighted_f}, load.device(), g.device());
    const ProductKernel<dim, degree, Number> product{{matrix_free, stored->geometry}, true};
    matrix_free.cell_loop(product, lift.device(), g.device());
  });
  load.add(-1, lift);
  return load;
}

template <int dim, typename Number>
SolverVector<Number>
HelmholtzOperator<dim, Number>::make_free_vector(const std::vector<double> &values) const
{
  Vector vector(values);
  matrix_free.set_constrained_values(vector.device(), 0);
  return vector;
}

} // namespace course
