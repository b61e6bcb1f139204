/// @file
/// Newton's method with a line search, and load steps around it. deal.II side.
//: ## Newton's method
//:
//: A `NonlinearSystem` puts a law under step 6's operator and step 7's multigrid. It has four functions
//: that matter here.
//:
//: - `residual(u, load)` is $r(u)$, for that share of the load. It is zero in the fixed rows.
//: - `linearise(u, load)` evaluates the state, and brings all levels up to date.
//: - `error(r)` applies one V-cycle to $r$, and returns the norm.
//: - `solve(r, share)` runs CG on the Jacobian, until that share of the error is left. If CG meets a
//:   direction of negative stiffness, it throws a `NoEquilibrium`.
#pragma once

#include "support/nonlinear/nonlinear_system.h"

namespace course {

//: The loop is the lesson's, line by line. A trial that turns a cell inside out has a residual of NaN.
//: Every comparison with NaN is false, so the line search shortens that step too.
//:
//: One exit is not in the books. Rounding sets a floor for the residual, and on a slender body it may
//: lie above the tolerance. If we are that close and a whole step gains nothing, we have arrived.

/// Takes `u`, which has its boundary values, to the equilibrium under `load`. Returns the errors on the way.
template <int dim, typename Vector>
std::vector<double> newton(NonlinearSystem<dim> &system, Vector &u, const double load,
                           const double tolerance)
{
  std::vector<double> errors;
  Vector r = system.residual(u, load), trial = system.make_vector();
  while (errors.size() < 30) {
    system.linearise(u, load);
    const double error = system.error(r), size = std::max(u.l2_norm(), error);
    errors.push_back(error > 0 ? error / size : 0);
    if (errors.back() <= tolerance)
      return errors;

    const double forcing = std::min(0.01, std::max(errors.back(), 0.1 * tolerance / errors.back()));
    const Vector step = system.solve(r, forcing);
    double left = 0;
    for (double length = 1;; length /= 2) {
      trial.equ(1, u);
      trial.add(-length, step);
      r = system.residual(trial, load);
      if ((left = system.error(r)) <= (1 - length / 2) * error)
        break;
      if (errors.back() <= 1e-6 && std::isfinite(left))
        return errors;
      if (length < 0.1)
        throw NoEquilibrium("no step along Newton's direction lowers the residual");
    }
    u.swap(trial);
    if (left <= tolerance * size) {
      errors.push_back(left / size);
      return errors;
    }
  }
  throw NoEquilibrium("30 steps of Newton's method are not enough");
}

//: ## Load steps
//:
//: A load step that fails costs us nothing but time, for it has worked on a copy. We try half of it. When
//: even a thousandth more than we have cannot be had, we give up, and keep the last equilibrium.
//:
//: `move_boundary` takes the fixed DoFs to their new values. Moving them alone would crush the cells
//: beside them. So it lets the body follow, by one linear solve with the lift of that move.
//: The law is only asked at the quadrature points, and a cell's corner may turn over between them. So we
//: look at the corners of each equilibrium too.

/// Raises the load from zero in at least `n_steps`. `record` says how far it got, and why no further.
template <int dim>
DistributedVector<double> raise_load(NonlinearSystem<dim> &system, const int n_steps,
                                     const double tolerance, NewtonRecord &record)
{
  auto u = system.make_vector(), trial = system.make_vector();
  for (double increment = 1. / n_steps; record.load < 1;) {
    const double load = record.load + increment > 1 - 1e-9 ? 1 : record.load + increment;
    try {
      trial.equ(1, u);
      system.move_boundary(trial, record.load, load);
      record.residuals = newton(system, trial, load, tolerance);
      system.require_right_side_out(trial, load);
      u.swap(trial);
      record.load = load;
      ++record.load_steps;
      increment = std::min(2 * increment, 1. / n_steps);
    } catch (const NoEquilibrium &failure) {
      increment = (load - record.load) / 2;
      if (increment < std::max(5e-4 * record.load, 1e-15)) {
        record.cause = failure.what();
        break;
      }
    }
  }
  return u;
}

} // namespace course
