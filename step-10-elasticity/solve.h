/// @file
/// The solve of linear elasticity. deal.II side.
//: ## The solve
//:
//: A `Solid` holds what the user has typed: the materials, the supports and the loads. `Materials`
//: evaluates the first on any level. With it, the equation becomes one of step 5's factories.
#pragma once

#include "device.h"

#include "step-05-helmholtz/solve.h"
#include "support/vectors/materials.h"
#include "support/vectors/solve_in_units.h"

namespace course {

/// Hooke's law with those `materials`, which must outlive the result.
template <typename Number, int dim>
Factory<dim, Number> hooke(const Materials<dim> &materials)
{
  return [&materials](const MatrixFree<dim, Number> &matrix_free, const CellList<dim> &cells,
                      const CellValues &from_finest) {
    return elasticity(matrix_free, materials.on(matrix_free, cells, from_finest));
  };
}

//: Look for the word *component* in the next function: it is not there. The operator is step 6's, the
//: V-cycle step 7's and the lift step 5's. The library that holds multigrid is the very one that step 7
//: has compiled. `solve_in_units` is CG, on data that it has scaled to about 1.

/// The displacement of `solid`, whose operator is `A`. `clock` has run since the set-up began.
template <int dim>
DistributedVector<double> solve(const Solid<dim> &solid, const VectorSpace<dim> &space,
                                const Materials<dim> &materials, const DistributedOperator<dim> &A,
                                const Stopwatch &clock, Cycle &cycle)
{
  using Vector = DistributedVector<double>;
  const Options &options = solid.problem.options;
  SolverVector<double> g = space.lift();
  Vector b = A.compressed(solid.load(A.matrix_free, space.cells.cells));
  b.add(1, A.right_hand_side(no_source(), g));

  Progress progress = solid.progress(space, materials.contrast());
  Vector u;
  progress.watch([&] {
    const Vector inverse_diagonal = Jacobi<DistributedOperator<dim>>(A).inverse_diagonal;
    const auto M = options.preconditioner == Preconditioner::multigrid
                       ? AnyPreconditioner<Vector>::from(make_v_cycle(
                             A, space.hierarchy(), inverse_diagonal, hooke<double>(materials),
                             materials.allow_float() ? hooke<float>(materials) : nullptr,
                             materials.cycle_settings()))
                       : make_preconditioner(A, inverse_diagonal, options.preconditioner);
    fence();
    cycle.setup_seconds = clock.seconds();
    u = solve_in_units(progress, A, M, inverse_diagonal, std::move(b), solid.problem);
  });
  fence();
  cycle.solve_seconds = clock.seconds() - cycle.setup_seconds;
  cycle.iterations = progress.last_step();
  u.add(1, g);
  return u;
}

} // namespace course
