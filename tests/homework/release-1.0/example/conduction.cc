//: The Kokkos side has a kernel for each side of the weak form. The lambdas are the equation, and
//: the part that you replace.
#include "conduction.h"

#include "step-04-hanging-nodes/hanging_nodes.h"

namespace course::fibres {

using Field = DeviceVector<double>;

/// (K grad u, grad v), with K = I + x x^T.
struct Flux {
  using Evaluation = FEEvaluation<dim, degree, degree + 1, double, HangingNodes>; ///< all sizes
  static constexpr const char *label = "flux";                                    ///< for profilers

  /// Does one batch.
  KOKKOS_FUNCTION void operator()(const Evaluation::Batch &batch, const Field &dst,
                                  const Field &src) const
  {
    Evaluation phi(batch);
    phi.read_dof_values(src);
    phi.evaluate(Evaluate::gradients);
    phi.apply_for_each_quad_point([&](const QuadPoint &q) {
      const auto x = phi.quadrature_point(q), gradient = phi.get_gradient(q);
      phi.submit_gradient(gradient + x * (x * gradient), q);
    });
    phi.integrate(Evaluate::gradients);
    phi.distribute_local_to_global(dst);
  }
};

/// (f, v), with f = 6 + 10 |x|^2.
struct Source {
  using Evaluation = Flux::Evaluation;           ///< all sizes
  static constexpr const char *label = "source"; ///< for profilers

  /// Does one batch.
  KOKKOS_FUNCTION void operator()(const Evaluation::Batch &batch, const Field &dst,
                                  const Field &) const
  {
    Evaluation phi(batch);
    phi.apply_for_each_quad_point([&](const QuadPoint &q) {
      phi.submit_value(6. + 10. * phi.quadrature_point(q).norm_square(), q);
    });
    phi.integrate(Evaluate::values);
    phi.distribute_local_to_global(dst);
  }
};

void Conduction::vmult(SolverVector<double> &dst, const SolverVector<double> &src) const
{
  dst = 0;
  matrix_free.cell_loop(Flux(), dst.device(), src.device());
  matrix_free.copy_constrained_values(dst.device(), src.device());
}

SolverVector<double> Conduction::load() const
{
  SolverVector<double> result(matrix_free.n_dofs());
  matrix_free.cell_loop(Source(), result.device(), Field(matrix_free.n_dofs()));
  return result;
}

} // namespace course::fibres
