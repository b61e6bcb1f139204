/// @file
/// The solve, and the cycles of refinement around it. deal.II side.
//: ## The solve
//:
//: The functions below are written for any *system*: an operator that also knows its lift, its
//: preconditioner, and how to bring a vector to the host. `main.cc` has the system for one process.
//:
//: The user picks the preconditioner at run time. So `make_preconditioner` returns an
//: `AnyPreconditioner`, which hides Jacobi, Chebyshev or a plain copy behind one `vmult`.
#pragma once

#include "chebyshev.h"
#include "discretization.h"

#include "step-01-tensor/runtime.h"
#include "support/oracle/verify.h"
#include "support/problem/progress.h"

namespace course {

//> `AnyPreconditioner` and `make_preconditioner`
/// Any preconditioner.
template <typename Vector>
struct AnyPreconditioner {
  std::function<void(Vector &, const Vector &)> vmult; ///< applies it to the second argument

  /// Keeps `preconditioner` alive, and calls it.
  template <typename T>
  static AnyPreconditioner from(const std::shared_ptr<T> &preconditioner)
  {
    return {[=](Vector &dst, const Vector &src) { preconditioner->vmult(dst, src); }};
  }
};

/// Jacobi, Chebyshev or nothing, as `choice` says.
template <typename System, typename Vector = typename System::Vector>
AnyPreconditioner<Vector> make_preconditioner(const System &A, const Vector &inverse_diagonal,
                                              const Preconditioner choice)
{
  if (choice == Preconditioner::none)
    return {[](Vector &dst, const Vector &src) { dst.equ(1, src); }};
  Jacobi<System> jacobi(A, inverse_diagonal);
  if (choice == Preconditioner::jacobi)
    return AnyPreconditioner<Vector>::from(std::make_shared<Jacobi<System>>(std::move(jacobi)));
  return AnyPreconditioner<Vector>::from(std::make_shared<Chebyshev<System>>(A, std::move(jacobi)));
}
//<

//: Here is the solve that five steps have led up to. `size` is our measure of a residual: the mean
//: of $|r_i| / A_{ii}$. We divide $b$ by its own size, and multiply the solution by it at the end.
//: So CG sees numbers near 1, whatever the user's units. `check_scale` refuses data so tiny that a
//: double cannot hold their integrals.
//:
//: CG updates its residual, and never computes it anew. Rounding can make the two drift apart. So
//: when CG is done we look at the true residual, and if more is left than rounding explains, we
//: solve for that too. We allow twice the tolerance, plus $10^{-13}$ of a typical entry of `u`. The
//: test is written with `!` so that a NaN never passes. Nearly always, the loop runs once.
//:
//: deal.II's `SolverControl` tells CG when to stop. `Progress` is one that also shows a long solve
//: on the terminal, and knows the tolerance. Its `watch` runs our lambda, and explains a solve that
//: fails. A `Stopwatch` counts the seconds since it was made. A kernel runs on after its launch has
//: returned, so we fence before we look at it.

/// Solves for the free DoFs. The result is zero at the constrained ones.
template <int dim, typename System, typename Vector = typename System::Vector>
Vector solve(const Discretization<dim> &space, const System &A, Cycle &cycle)
{
  const Stopwatch clock;
  Vector b = A.right_hand_side(space.rhs(), A.lift()), u = A.make_vector();
  Progress progress(space.problem, space.mapping, cycle.dofs);
  progress.watch([&] {
    const Vector inverse_diagonal = Jacobi<System>(A).inverse_diagonal;
    const auto preconditioner = A.preconditioner(inverse_diagonal);
    Vector r = A.make_vector(), correction = A.make_vector();
    fence();
    const double prepared = clock.seconds();

    const auto n = double(cycle.dofs);
    const auto size = [&](const Vector &v) { return v.l1_norm(inverse_diagonal) / n; };
    const double unit = size(b);
    space.problem.check_scale(unit);
    b.equ(unit > 0 ? 1 / unit : 1, b);

    r.equ(1, b);
    do {
      correction = 0;
      run_cg(progress, A, correction, r, preconditioner, {size});
      u.add(1, correction);
      A.vmult(r, u);
      r.sadd(-1, 1, b);
    } while (!(size(r) <= 2 * progress.tolerance() + 1e-13 * u.l2_norm() / std::sqrt(n)));
    u.equ(unit, u);

    fence();
    cycle.setup_seconds += prepared;
    cycle.solve_seconds = clock.seconds() - prepared;
  });
  cycle.iterations = progress.last_step();
  return u;
}

//: One *cycle* sets up, solves, measures and refines. The solution crosses to the host once, after
//: the solve. The inner block frees the operator before the mesh grows.
//:
//: `Options` holds the command line, and a `Report` prints the table and writes the files.
//: `gpu_probe` lets the problem ask whether a GPU has the memory for a solve. `problem.refine`
//: makes the next mesh, and calls our lambda if it needs the cells' errors.
//:
//: Two options look at the operator alone. `--verify` compares the product, the diagonal, the load
//: and the lift with what deal.II assembles. `--time-operator` calls `time_product`, which times
//: the best of 15 products.

/// Solves on a sequence of meshes, which it makes in the empty `mesh`.
template <typename System, int dim>
void run_cycles(const Options &options, dealii::Triangulation<dim> &mesh)
{
  Problem<dim> problem(options, mesh, gpu_probe());
  Report report(options, backend_name());
  for (int c = 0; c < options.cycles; ++c) {
    const Stopwatch clock;
    const Discretization<dim> space(problem, mesh, options.degree);
    Cycle cycle = space.sizes();

    typename System::HostVector solution;
    {
      const System A(space);
      fence();
      cycle.setup_seconds = clock.seconds();
      if (options.verify)
        verify(space, A, cycle);
      if (options.time_operator)
        time_product(space, A, cycle);
      else
        solution = A.to_host(solve(space, A, cycle));
    }
    if (!options.time_operator) {
      space.measure(solution, cycle);
      report.write_solution(space.mapping, space.dof_handler, solution, c);
    }
    report.add(cycle);
    if (c + 1 < options.cycles)
      problem.refine([&](auto &indicators) { space.estimate(solution, cycle, indicators); });
  }
}

} // namespace course
