/// @file
/// The three kernels that stay inside a cell. Kokkos side.
//: ## In the cells
//:
//: A cell with nodes of its own is no news to the cell loop: it follows the indices, and never asks who else
//: has them. So we take step 10's evaluation as it is, with as many components as the law has.
//: We only teach it to submit a flux.
//:
//: The cell's term is $\int F(u) \cdot \nabla \varphi \, dx$. As in step 3, the test function's $J^{-T}$ moves over to our side. Row
//: $d$ of $J^{-1}$, times `JxW`, is then the normal of a small surface across the reference axis $d$. The law tells us what flows through it.
#pragma once

#include "shared_sweeps.h"

#include "step-10-elasticity/fe_vector_evaluation.h"
#include "step-11-newton/select.h"

namespace course {

/// Evaluates and integrates a state with that many components, in cells that share no DoF.
template <int dim, int degree, int components>
class FEStateEvaluation
    : public FEVectorEvaluation<dim, degree, degree + 1, double, components, NoConstraints> {
  using Base = FEVectorEvaluation<dim, degree, degree + 1, double, components, NoConstraints>;
  using Slots = typename Base::Slots;

public:
  using typename Base::Batch, typename Base::Value;

  /// Claims `1 + dim` arrays of the batch's scratch.
  KOKKOS_FORCEINLINE_FUNCTION explicit FEStateEvaluation(const Batch &batch) : Base(batch) {}

  /// Submits the factor of the test function's gradient at `q`. `flux(n)` is its product with `n`.
  template <typename Flux>
  KOKKOS_FORCEINLINE_FUNCTION void submit_flux(const Flux &flux, const QuadPoint &q) const
  {
    auto normals = this->inverse_jacobian(q) * this->JxW(q);
    Value across[dim];
    for (int d = 0; d < dim; ++d)
      across[d] = flux(normals[d]);
    for (int c = 0; c < components; ++c) {
      typename Slots::Gradient row;
      for (int d = 0; d < dim; ++d)
        row[d] = across[d][c];
      Slots::submit_reference_gradient(row, Base::of_component(q, c));
    }
  }

  /// Submits the factor of the test function at `q`, with the weight already in it.
  KOKKOS_FORCEINLINE_FUNCTION void submit_reference_value(const Value &value,
                                                          const QuadPoint &q) const
  {
    for (int c = 0; c < components; ++c)
      Slots::submit_reference_value(value[c], Base::of_component(q, c));
  }
};

//: The kernel is step 3's: gather, evaluate, the point, integrate, scatter. `SharedSweeps` are the loop's own 1D matrices. On a CPU they let our
//: kernels share one copy of each sweep's machine code, which shortens the build.

/// Adds the cells' share of the residual.
template <typename Law, int dim, int degree>
struct CellTerm {
  using Evaluation = FEStateEvaluation<dim, degree, Law::components>; ///< fixes all sizes
  using Vector = DeviceVector<double>;                                ///< what it acts on
  static constexpr const char *label = "cell term";                   ///< for profilers

  Law law; ///< at the cells' points

  /// Does one batch.
  KOKKOS_FUNCTION void operator()(const typename Evaluation::Batch &batch, const Vector &dst,
                                  const Vector &src) const
  {
    const Evaluation u(batch);
    const SharedSweeps<degree + 1> shape(batch.data.shape);
    u.read_dof_values(src);
    u.evaluate(Evaluate::values, shape);
    u.apply_for_each_quad_point([&](const QuadPoint &q) {
      auto state = u.get_value(q);
      u.submit_flux([&](const typename Law::Direction &n) { return law.flux(state, n, q); }, q);
    });
    u.integrate(Evaluate::gradients, shape);
    u.distribute_local_to_global(dst);
  }
};

//: ### The inverse of the mass matrix
//:
//: Step 3's mass matrix is $S^T W S$: evaluate, multiply by `JxW`, integrate. Its inverse is $S^{-1} W^{-1} S^{-T}$, and that is
//: the same kernel with other matrices. Nor need we invert anything. $S$ takes a polynomial from the nodes to the points, so
//: $S^{-1}$ takes it from the points to the nodes: we ask for the tables with the two lists exchanged.

/// Adds `factor` times the product with the inverse of the mass matrix.
template <int dim, int degree, int components>
struct InverseMass {
  using Evaluation = FEStateEvaluation<dim, degree, components>; ///< fixes all sizes
  using Vector = DeviceVector<double>;                           ///< what it acts on
  static constexpr const char *label = "inverse mass";           ///< for profilers

  ShapeTables<degree + 1, degree + 1, double> inverses; ///< of the cell loop's matrices
  double factor = 1;                                    ///< of the result

  /// For the nodes and points of `cells`.
  explicit InverseMass(const MatrixFree<dim> &cells)
      : inverses(cells.device().points, cells.device().nodes)
  {
    std::swap(inverses.S, inverses.St); // The transpose now comes first.
  }

  /// Does one batch.
  KOKKOS_FUNCTION void operator()(const typename Evaluation::Batch &batch, const Vector &dst,
                                  const Vector &src) const
  {
    const Evaluation r(batch);
    const SharedSweeps<degree + 1> shape(inverses);
    r.read_dof_values(src);
    r.evaluate(Evaluate::values, shape);
    r.apply_for_each_quad_point([&](const QuadPoint &q) {
      r.submit_reference_value(r.get_value(q) * (factor / r.JxW(q)), q);
    });
    r.integrate(Evaluate::values, shape);
    r.distribute_local_to_global(dst);
  }
};

//: ### How long may a step be?
//:
//: Row $d$ of $J^{-1}$ turns a speed into cells a second, along axis $d$. Their sum is a point's *rate*, and the largest rate in the
//: mesh will set the time step. An impossible state gets an infinite rate, so the same search finds trouble too.
//: A comparison with a NaN is false, so we ask whether all is well, and not whether something is wrong.
//:
//: A cell has as many points as nodes. If we leave out `integrate`, the scatter writes each point's number to the entry of a node.

/// Adds each point's rate to the entry of its first component.
template <typename Law, int dim, int degree>
struct Rates {
  using Evaluation = FEStateEvaluation<dim, degree, Law::components>; ///< fixes all sizes
  using Vector = DeviceVector<double>;                                ///< what it acts on
  static constexpr const char *label = "rates";                       ///< for profilers

  Law law;      ///< at the cells' points
  double limit; ///< a first component of this size counts as impossible

  /// Does one batch.
  KOKKOS_FUNCTION void operator()(const typename Evaluation::Batch &batch, const Vector &dst,
                                  const Vector &src) const
  {
    const Evaluation u(batch);
    u.read_dof_values(src);
    u.evaluate(Evaluate::values, SharedSweeps<degree + 1>(batch.data.shape));
    u.apply_for_each_quad_point([&](const QuadPoint &q) {
      typename Law::State state = u.get_value(q), rate;
      for (int d = 0; d < dim; ++d)
        rate[0] += law.speed(state, u.inverse_jacobian(q)[d], q);
      rate[0] =
          select(law.margin(state) > 0 && abs(state[0]) < limit && rate[0] >= 0, rate[0], HUGE_VAL);
      u.submit_reference_value(rate, q);
    });
    u.distribute_local_to_global(dst);
  }
};

} // namespace course
