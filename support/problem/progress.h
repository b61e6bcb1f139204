/// @file
/// When a solve stops, how it is going, and why it failed. Link `driver`.
#pragma once

#include "support/core/timing.h"
#include "support/problem/problem.h"

#include <deal.II/lac/solver_control.h>

#include <cstdint>
#include <functional>
#include <string>

namespace course {

/// Tells a deal.II solver when to stop. On a terminal it shows how a long solve is going.
/// The residuals that it sees are relative to the right-hand side.
///
///     Progress progress(problem, mapping, dof_handler.n_dofs());
///     progress.watch([&] { run_cg(progress, A, u, rhs, preconditioner); });
///     cycle.iterations = progress.last_step();
class Progress : public dealii::SolverControl {
public:
  /// The goal is a residual of `--tolerance`, over the problem's `blindness`. The solver is stopped
  /// early if the residual is not finite, explodes, or stalls for longer than `n_dofs` can explain.
  template <int dim>
  Progress(const Problem<dim> &problem, const dealii::Mapping<dim> &mapping, std::uint64_t n_dofs);

  /// Runs `solve`, which may also set up the preconditioner. If the solver gives up, or a Failure
  /// is thrown, throws a Failure with the residual and the likely cause.
  void watch(const std::function<void()> &solve);

  /// The solver calls this after each iteration. If it starts again, the count goes on.
  State check(unsigned step, double residual) override;

  std::function<std::string()> likely_cause; ///< ends the message of a failure

private:
  unsigned patience;
  double size;
  unsigned earlier_steps = 0;
  int n_starts = 0;
  unsigned best_step = 0;
  double best_residual = 0;
  Stopwatch stopwatch;
  double next_display = 1;
};

} // namespace course
