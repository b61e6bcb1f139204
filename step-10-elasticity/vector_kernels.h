/// @file
/// The product, the diagonal and the load, for any equation of a vector. Kokkos side.
//: ## The cell matrix
//:
//: Step 5 built its kernels around one class, `CellMatrix`, and step 9 gave it a twin for faces. Here
//: is the twin for vectors. `shape` and `compiled_once` change only the speed, and how long the build takes.
#pragma once

#include "fe_vector_evaluation.h"

#include "step-05-helmholtz/kernels.h"
#include "support/equation/degrees.h"
#include "support/equation/table.h"
#include "support/vectors/diagonal_of_vector.h"

namespace course {

/// Multiplies by the cell matrices of `Equation`, whose `apply` takes a gradient to a flux.
template <typename Equation, int dim, int degree, typename Number>
struct VectorMatrix {
  using Evaluation = FEVectorEvaluation<dim, degree, degree + 1, Number>; ///< fixes all sizes
  using Gradient = typename Evaluation::Gradient;                         ///< or a flux

  StoredData<Equation, Number> data; ///< for all points, or for all cells

  /// What the equation makes of `gradient` at the point `q`.
  KOKKOS_FORCEINLINE_FUNCTION Gradient flux(const Gradient &gradient, const QuadPoint &q) const
  {
    return Equation::apply(data.of_point_or_cell(q), gradient);
  }

  /// Replaces the DoF values of `phi` by their product with the cell matrix.
  KOKKOS_FORCEINLINE_FUNCTION void apply(const typename Evaluation::Batch &batch,
                                         const Evaluation &phi) const
  {
    const ReadingGeometryAhead<dim, degree + 1, Number> shape(batch);
    phi.evaluate(Evaluate::gradients, shape);
    compiled_once([&] {
      phi.apply_for_each_quad_point(
          [&](const QuadPoint &q) { phi.submit_gradient(flux(phi.get_gradient(q), q), q); });
    });
    phi.integrate(Evaluate::gradients, shape);
  }
};

//: Step 5's `ProductKernel` takes that class as it is. So would its `DiagonalKernel`, but a Q4 cell has
//: 375 DoFs now, and each costs it a product. `DiagonalOfVector` does it by
//: [sum factorisation](../step-08-performance/README.md#a-quicker-diagonal), and asks `flux` for all that it
//: knows. Behind the interface `Kernels`, nobody can tell that a vector has components.

/// Adds the integrals of `force`, which has a Table for each component, times each shape function.
template <int dim, typename Number>
void add_force(const MatrixFree<dim, Number> &cells, const std::vector<Table> &force,
               SolverVector<Number> &dst);

/// The Kernels that follow from the `apply` of `Equation`.
template <typename Equation, int dim, typename Number>
struct VectorKernels : Kernels<Number> {
  using Vector = SolverVector<Number>; ///< what they act on

  /// Calls `equation.store` at all points of `cells`, or once for each cell.
  VectorKernels(const MatrixFree<dim, Number> &cells, const Equation &equation, const Where where)
      : cells(cells), data(cells, equation, where)
  {
  }

  void add_product(Vector &dst, const Vector &src, const int part,
                   const bool reads_fixed) const override
  {
    visit([&](auto matrix) {
      const ProductKernel<decltype(matrix)> kernel{matrix, reads_fixed};
      cells.cell_loop(kernel, dst.device(), src.device(), part);
    });
  }

  void add_diagonal(Vector &dst) const override
  {
    visit([&](auto matrix) {
      const DiagonalOfVector<decltype(matrix), Number> kernel({matrix}, cells);
      cells.cell_loop(kernel, dst.device(), DeviceVector<Number>(cells.n_dofs()));
    });
  }

  void add_load(Vector &dst, const HostFunction &f) const override
  {
    add_force(cells, std::vector<Table>(dim, Tables(cells).of(f)), dst);
  }

  /// Calls `f` with the VectorMatrix of the mesh's degree.
  template <typename F>
  void visit(const F &f) const
  {
    with_degree<1, highest_vector_degree<dim>>(cells.degree(), [&](const auto p) {
      f(VectorMatrix<Equation, dim, decltype(p)::value, Number>{data});
    });
  }

  MatrixFree<dim, Number> cells;     ///< with `dim` components
  StoredData<Equation, Number> data; ///< what the equation has stored
};

//: A force on the volume, such as the weight, needs values and no gradients.

/// Adds the integrals of a force times each shape function to `dst`.
template <int dim, int degree, typename Number>
struct ForceKernel {
  using Evaluation = FEVectorEvaluation<dim, degree, degree + 1, Number>; ///< fixes all sizes
  using Vector = DeviceVector<Number>;                                    ///< of the result
  static constexpr const char *label = "force";                           ///< for profilers

  PointData<Number> force[dim]; ///< each component, at all points

  /// Does one batch.
  KOKKOS_FUNCTION void operator()(const typename Evaluation::Batch &batch, const Vector &dst,
                                  const Vector &) const
  {
    Evaluation phi(batch);
    phi.apply_for_each_quad_point([&](const QuadPoint &q) {
      typename Evaluation::Value f;
      for (int c = 0; c < dim; ++c)
        f[c] = force[c](q);
      phi.submit_value(f, q);
    });
    phi.integrate(Evaluate::values);
    phi.distribute_local_to_global(dst);
  }
};

} // namespace course
