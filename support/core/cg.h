/// @file
/// deal.II's conjugate gradients on our vectors, with a measure of our own for the residual.
/// deal.II side.
#pragma once

#include "support/dealii_versions.h"

#include <deal.II/lac/solver_cg.h>
#include <deal.II/lac/vector_memory.templates.h>

#include <functional>

namespace course {

/// Choices for run_cg().
template <typename Vector>
struct CgSettings {
  /// The size of a residual. If given, it replaces the Euclidean norm, and `x` must start as zero.
  std::function<double(const Vector &)> size = {};
  /// Gets CG's estimates of the eigenvalues.
  std::function<void(const std::vector<double> &)> listen = {};
};

/// Solves `A x = b`, until `control` is content with the size of the residual.
template <typename Operator, typename Vector, typename Preconditioner>
void run_cg(dealii::SolverControl &control, const Operator &A, Vector &x, const Vector &b,
            const Preconditioner &preconditioner, const CgSettings<Vector> &settings = {})
{
  // A newer deal.II insists on functions that CG never calls. CgVector adds their names.
  using Wrapped = CgVector<Vector>;

  // SolverCG shows its residual to a derived class, just before it asks whether to go on.
  struct Relay : dealii::SolverControl {
    std::function<State(unsigned, double)> ask;
    State check(const unsigned step, const double norm) override { return ask(step, norm); }
  } relay;
  struct Solver : dealii::SolverCG<Wrapped> {
    using dealii::SolverCG<Wrapped>::SolverCG;
    mutable const Vector *residual = nullptr;
    void print_vectors(unsigned, const Wrapped &, const Wrapped &r, const Wrapped &) const override
    {
      residual = &static_cast<const Vector &>(r);
    }
  };

  // deal.II's default pool would keep the vectors until after Kokkos has stopped.
  dealii::PrimitiveVectorMemory<Wrapped> memory;
  Solver cg(relay, memory);
  cg.residual = &b;
  relay.ask = [&](const unsigned step, const double norm) {
    return control.check(step, settings.size ? settings.size(*cg.residual) : norm);
  };
  if (settings.listen)
    cg.connect_eigenvalues_slot(settings.listen);
  Wrapped solution(x);
  cg.solve(A, solution, Wrapped::of(b), preconditioner);
  // SolverCG does not throw if it fails before its first step.
  if (control.last_check() == dealii::SolverControl::failure)
    throw dealii::SolverControl::NoConvergence(control.last_step(), control.last_value());
}

} // namespace course
