#include "support/problem/progress.h"

#include "support/core/explanation.h"
#include "support/core/text.h"
#include "support/output/status.h"

#include <cmath>

namespace course {

template <int dim>
Progress::Progress(const Problem<dim> &problem, const dealii::Mapping<dim> &mapping,
                   const std::uint64_t n_dofs)
    : dealii::SolverControl(0, problem.options.tolerance / problem.blindness(mapping), false,
                            false),
      likely_cause([&problem] { return problem.likely_cause_of_failure(); }),
      // CG's residual may rise for as long as news needs to cross the mesh, a few times over.
      patience(1000 + static_cast<unsigned>(20 * std::pow(n_dofs, 1. / dim))), size(double(n_dofs))
{
  set_max_steps(50 * patience);
  show_stage("setting up the preconditioner", size);
}

Progress::State Progress::check(unsigned step, const double residual)
{
  const bool starts = step == 0;
  if (starts)
    show_stage("solving", size);
  if (starts && n_starts++ > 0)
    earlier_steps = last_step();
  step += earlier_steps;
  SolverControl::check(step, residual);
  if (starts || residual < best_residual) {
    best_step = step;
    best_residual = residual;
  }
  if (!std::isfinite(residual) || residual > 1e12 * initial_value() ||
      step > best_step + patience || n_starts > 5)
    lcheck = failure;

  if (stopwatch.seconds() > next_display) {
    show_status(printed("iteration %u: residual %.1e, goal %.0e", step, residual, tolerance()));
    next_display = stopwatch.seconds() + 0.2;
  }
  if (lcheck != iterate)
    show_status("");
  return lcheck;
}

void Progress::watch(const std::function<void()> &solve)
{
  std::string what = "the solve failed";
  try {
    solve();
    return;
  } catch (const NoConvergence &stop) {
    if (n_starts == 0) // It came from the solver that estimates the eigenvalues.
      what +=
          printed(" in the preconditioner's set-up, with the residual %.1e.", stop.last_residual);
  } catch (const Failure &error) {
    what += ": " + explanation(error);
  } catch (const dealii::ExceptionBase &error) {
    if (is_out_of_memory(error))
      throw;
    what += ": " + explanation(error);
  }
  if (what.back() != '.')
    what += '.';
  if (n_starts > 0) {
    const double residual = last_value();
    what += printed(" After %u iterations the relative residual is %s.", last_step(),
                    std::isnan(residual) ? "NaN" : printed("%.1e", residual).c_str());
  } else
    what += " No iteration has lowered the residual yet.";
  throw Failure(what + "\n" + likely_cause());
}

template Progress::Progress(const Problem<2> &, const dealii::Mapping<2> &, std::uint64_t);
template Progress::Progress(const Problem<3> &, const dealii::Mapping<3> &, std::uint64_t);

} // namespace course
