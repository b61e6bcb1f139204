#include "support/output/report.h"

#include "support/core/ranks.h"
#include "support/core/text.h"
#include "support/output/cycles_json.h"
#include "support/output/result_files.h"
#include "support/output/status.h"
#include "support/output/summary.h"
#include "support/output/table.h"

#include <cmath>
#include <cstdio>

namespace course {
namespace {

void check_against_matrix(const char *what, const std::optional<double> error)
{
  if (error && !(*error <= 1e-10))
    throw Failure(printed("the matrix-free %s differs from the assembled matrix by %.1e, and "
                          "round-off explains 1e-10 at most. Look for a fault in its kernel.",
                          what, *error));
}

} // namespace

Report::Report(Options options, std::string backend)
    : options(std::move(options)), backend(std::move(backend))
{
}

void Report::add(const Cycle &cycle)
{
  cycles.push_back(cycle);
  show_status("");
  if (is_first_rank()) {
    print_last_row(cycles, options);
    const bool is_last = static_cast<int>(cycles.size()) >= options.cycles ||
                         (cycle.newton && cycle.newton->load < 1) ||
                         (cycle.time && !cycle.time->cause.empty());
    if (is_last)
      print_summary(cycle);
    if (is_last && options.method >= Method::saddle_point)
      std::printf("\n");
    if (!options.json.empty() && (is_last || !is_stream(options.json)))
      write_result(options.json,
                   cycles_json(backend, cycles, options.probes, !options.equation.empty()));
  }
  check_against_matrix("operator", cycle.operator_error);
  check_against_matrix("diagonal", cycle.diagonal_error);
  check_against_matrix("load", cycle.load_error);
  check_against_matrix("lift", cycle.lift_error);
  if (cycle.derivative_error && !(*cycle.derivative_error <= 1e-6))
    throw Failure(
        printed("the Jacobian differs from differences of the residual by %.1e, and 1e-6 is "
                "expected at most. Look for a kink in the law, or a fault in a function of Dual.",
                *cycle.derivative_error));
  for (const std::optional<double> &norm : {cycle.norm, cycle.error, cycle.h1_error})
    if (norm && !std::isfinite(*norm))
      throw Failure("a norm is past the range of double. Scale the data down.");
}

} // namespace course
