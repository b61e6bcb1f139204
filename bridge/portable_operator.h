/// @file
/// Step 5's operator, written with deal.II's Portable::MatrixFree. deal.II side.
//: ## deal.II's types
//:
//: Our classes took their names from deal.II's, and so the two sets would clash. We write
//: `Portable::` before each of theirs. A name without it is ours.
//:
//: There are two kinds of vector, as in step 5. A solver holds one that owns its entries, like our
//: `SolverVector`. A kernel gets a `Portable::DeviceVector`, which is a `Kokkos::View` of them.
#pragma once

#include "support/dealii_versions.h"

#include <deal.II/base/quadrature_lib.h>
#include <deal.II/lac/la_parallel_vector.h>
#include <deal.II/matrix_free/portable_fe_evaluation.h>
#include <deal.II/matrix_free/portable_matrix_free.h>

namespace course::bridge {

namespace Portable = dealii::Portable;

/// deal.II's vector on the device.
using PortableVector =
    dealii::LinearAlgebra::distributed::Vector<double, dealii::MemorySpace::Default>;

/// What a kernel is told of its cell and its team.
template <int dim>
using CellData = typename Portable::MatrixFree<dim, double>::Data;

/// The evaluator, for one component and degree + 1 points a direction.
template <int dim, int degree>
using PortableEvaluation = Portable::FEEvaluation<dim, degree, degree + 1, 1, double>;

//: ## The coefficient
//:
//: Our `evaluate_coefficients` takes a function of a point, and returns a table. deal.II's only
//: runs the loop. The table is ours to allocate, and the functor writes to it. `local_q_point_id`
//: gives each point of the mesh its place there.
//:
//: `DEAL_II_HOST_DEVICE` is deal.II's spelling of `KOKKOS_FUNCTION`. The loop looks up `n_q_points`
//: by that name, so every functor must have it.

/// Fills a table with a(x) = 10 / (0.05 + 2 |x|^2).
template <int dim, int degree>
struct TabulateCoefficient {
  /// The points of a cell.
  static constexpr unsigned n_q_points = PortableEvaluation<dim, degree>::n_q_points;

  Portable::DeviceVector<double> a; ///< one entry for each point of the mesh

  /// Does point `q` of `cell`.
  DEAL_II_HOST_DEVICE void operator()(const CellData<dim> *data, const unsigned cell,
                                      const unsigned q) const
  {
    const dealii::Point<dim> x = data->get_quadrature_point(cell, q);
    a[local_q_point_id<n_q_points>(data, cell, q)] = 10 / (0.05 + 2 * x.norm_square());
  }
};

//: ## The kernel
//:
//: Here are the five factors once more: $P_e$, $B$, $W_e$, $B^T$ and $P_e^T$. The remarks show our
//: line wherever it differs. No word of hanging nodes appears. The gather and the scatter always
//: look at the cell's mask, as ours do with the policy `HangingNodes`.
//:
//: Mind the order of the arguments: **`src` comes before `dst`.**

/// Adds one cell's share of the product with `src` to `dst`.
template <int dim, int degree>
struct PortableKernel {
  /// The points of a cell. They decide how much scratch a team gets.
  static constexpr unsigned n_q_points = PortableEvaluation<dim, degree>::n_q_points;

  Portable::DeviceVector<double> a; ///< ours: PointData<double>

  /// Does one cell. Ours takes (batch, dst, src).
  DEAL_II_HOST_DEVICE void operator()(const CellData<dim> *data,
                                      const Portable::DeviceVector<double> &src,
                                      Portable::DeviceVector<double> &dst) const
  {
    const auto both = dealii::EvaluationFlags::values | dealii::EvaluationFlags::gradients;
    PortableEvaluation<dim, degree> phi(data); // Evaluation phi(batch);
    phi.read_dof_values(src);                  // phi.read_dof_values_plain(src);
    phi.evaluate(both);
    for_each_quad_point(phi, [&](const int q) { // phi.apply_for_each_quad_point(...
      const unsigned point = local_q_point_id<n_q_points>(data, data->cell_index, q);
      phi.submit_value(a[point] * phi.get_value(q), q); // ... a(q) * phi.get_value(q) ...
      phi.submit_gradient(phi.get_gradient(q), q);
    });
    phi.integrate(both);
    phi.distribute_local_to_global(dst);
  }
};

//: ## The operator
//:
//: `reinit` takes the four objects that ours takes in step 3, and finds the masks by itself. Its
//: *update flags* say what to store at each point: $J^{-1}$ for the gradients, $w \det J$, and the
//: position, from which we compute $a$.
//:
//: The product has the three parts of step 3: start from zero, add the cells, and copy the
//: constrained entries. Twice more, `src` comes first.

/// The matrix of (grad u, grad v) + (a u, v), with the rows of the identity for constrained DoFs.
template <int dim, int degree>
class PortableOperator {
public:
  /// With `use_coloring`, cells that share a DoF run in turn. Without, the scatter is atomic.
  PortableOperator(const dealii::Mapping<dim> &mapping, const dealii::DoFHandler<dim> &dof_handler,
                   const dealii::AffineConstraints<double> &constraints, const bool use_coloring)
  {
    typename Portable::MatrixFree<dim, double>::AdditionalData settings;
    settings.mapping_update_flags =
        dealii::update_gradients | dealii::update_JxW_values | dealii::update_quadrature_points;
    settings.use_coloring = use_coloring;
    matrix_free.reinit(mapping, dof_handler, constraints, dealii::QGauss<1>(degree + 1), settings);

    const std::size_t n_cells = dof_handler.get_triangulation().n_active_cells();
    kernel.a = Portable::DeviceVector<double>("a", n_cells * kernel.n_q_points);
    matrix_free.evaluate_coefficients(TabulateCoefficient<dim, degree>{kernel.a});
  }

  /// Sets `dst` to the product with `src`, whose entries at the fixed DoFs must be zero.
  void vmult(PortableVector &dst, const PortableVector &src) const
  {
    dst = 0;
    matrix_free.cell_loop(kernel, src, dst);       // ... cell_loop(kernel, dst, src);
    matrix_free.copy_constrained_values(src, dst); // ... copy_constrained_values(dst, src);
  }

  /// A vector of zeros.
  PortableVector make_vector() const
  {
    PortableVector vector;
    matrix_free.initialize_dof_vector(vector);
    return vector;
  }

private:
  Portable::MatrixFree<dim, double> matrix_free;
  PortableKernel<dim, degree> kernel;
};

} // namespace course::bridge
