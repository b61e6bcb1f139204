#include "support/output/report.h"

#include "support/core/program.h"
#include "support/core/ranks.h"
#include "support/core/text.h"
#include "support/dealii_versions.h"
#include "support/output/result_files.h"
#include "support/output/vtu_file.h"

#include <deal.II/lac/la_parallel_vector.h>
#include <deal.II/lac/vector.h>

#include <cmath>
#include <cstdio>

namespace course {
namespace {

/// A row of the table, and the headings that belong above it.
struct Row {
  std::string headings;
  std::string entries;

  void add(const int width, const char *heading, const std::string &entry)
  {
    headings += printed(" %*s", width, heading);
    entries += printed(" %*s", width, entry.c_str());
  }
};

/// Adds an error and its rate of convergence. An error below the `noise` of its cycle is made of
/// round-off and of what the solver left, so it goes in brackets and has no rate.
void add_error(Row &row, const char *heading, std::optional<double> Cycle::*field,
               const std::function<double(const Cycle &)> &noise, const std::vector<Cycle> &cycles,
               const Options &options)
{
  const auto is_real = [&](const Cycle &cycle) {
    return (cycle.*field).value_or(0) > noise(cycle);
  };
  const Cycle &now = cycles.back();
  if (!(now.*field))
    return;
  row.add(10, heading, printed(is_real(now) ? "%.3e" : "[%.0e]", *(now.*field)));

  const Cycle &before = cycles[cycles.size() > 1 ? cycles.size() - 2 : 0];
  // The factor by which the cells have shrunk. If only some have, DoFs^(-1/dim) stands for h.
  const double growth = static_cast<double>(now.dofs) / static_cast<double>(before.dofs);
  const double shrinking = options.refines_globally() ? 2 : std::pow(growth, 1. / options.dim);
  row.add(5, "rate",
          growth > 1 && is_real(now) && is_real(before)
              ? printed("%.2f", std::log(*(before.*field) / *(now.*field)) / std::log(shrinking))
              : "-");
}

/// The row of the last of `cycles`.
Row make_row(const std::vector<Cycle> &cycles, const Options &options)
{
  const Cycle &cycle = cycles.back();
  Row row;
  row.add(8, "cells", std::to_string(cycle.cells));
  row.add(9, "DoFs", std::to_string(cycle.dofs));
  row.add(8, "hanging", std::to_string(cycle.hanging_dofs));
  if (cycle.iterations)
    row.add(10, "iterations", std::to_string(*cycle.iterations));
  if (cycle.norm)
    row.add(16, "norm", printed("%#.12g", *cycle.norm));
  const double share = std::max(100 * options.tolerance, 1e-13);
  const auto noise = [&](const Cycle &c) { return share * c.norm.value_or(0) + c.round_off; };
  const auto h1_noise = [&](const Cycle &c) {
    return std::max(share, 1e-9) * c.norm.value_or(0) / c.diameter + c.h1_round_off;
  };
  add_error(row, "L2 error", &Cycle::error, noise, cycles, options);
  add_error(row, "H1 error", &Cycle::h1_error, h1_noise, cycles, options);
  if (cycle.operator_error)
    row.add(9, "operator", printed("[%.0e]", *cycle.operator_error));
  if (cycle.diagonal_error)
    row.add(9, "diagonal", printed("[%.0e]", *cycle.diagonal_error));
  if (cycle.load_error)
    row.add(7, "load", printed("[%.0e]", *cycle.load_error));
  if (cycle.lift_error)
    row.add(7, "lift", printed("[%.0e]", *cycle.lift_error));
  row.add(10, "set-up", printed("[%.2f s]", cycle.setup_seconds));
  if (cycle.solve_seconds)
    row.add(10, "solve", printed("[%.2f s]", *cycle.solve_seconds));
  if (cycle.dofs_per_second)
    row.add(15, "million DoFs/s", printed("[%.1f]", *cycle.dofs_per_second / 1e6));
  return row;
}

std::string to_json(const std::string &backend, const std::vector<Cycle> &cycles)
{
  std::string json = "{\n  \"backend\": \"" + backend + "\",\n  \"cycles\": [";
  const auto add = [&](const char *name, const std::optional<double> value) {
    if (value)
      json += std::isfinite(*value) ? printed(", \"%s\": %.17g", name, *value)
                                    : printed(", \"%s\": null", name);
  };
  for (const Cycle &cycle : cycles) {
    json += &cycle == cycles.data() ? "\n" : ",\n";
    json += "    {\"cells\": " + std::to_string(cycle.cells);
    add("dofs", cycle.dofs);
    add("hanging_dofs", cycle.hanging_dofs);
    add("setup_seconds", cycle.setup_seconds);
    if (cycle.footprint.host > 0)
      add("estimated_bytes", std::round(cycle.footprint.host));
    if (cycle.footprint.gpu > 0)
      add("estimated_gpu_bytes", std::round(cycle.footprint.gpu));
    add("iterations", cycle.iterations);
    add("solve_seconds", cycle.solve_seconds);
    add("norm", cycle.norm);
    add("error", cycle.error);
    add("h1_error", cycle.h1_error);
    add("operator_error", cycle.operator_error);
    add("diagonal_error", cycle.diagonal_error);
    add("load_error", cycle.load_error);
    add("lift_error", cycle.lift_error);
    add("dofs_per_second", cycle.dofs_per_second);
    json += "}";
  }
  return json + "\n  ]\n}\n";
}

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
  if (is_first_rank()) {
    const Row row = make_row(cycles, options);
    if (cycles.size() == 1)
      std::printf("%s\n", row.headings.c_str());
    std::printf("%s\n", row.entries.c_str());
    flush_output();
    const bool is_last = static_cast<int>(cycles.size()) >= options.cycles;
    if (!options.json.empty() && (is_last || !is_stream(options.json)))
      write_result(options.json, to_json(backend, cycles));
  }
  check_against_matrix("operator", cycle.operator_error);
  check_against_matrix("diagonal", cycle.diagonal_error);
  check_against_matrix("load", cycle.load_error);
  check_against_matrix("lift", cycle.lift_error);
  for (const std::optional<double> &norm : {cycle.norm, cycle.error, cycle.h1_error})
    if (norm && !std::isfinite(*norm))
      throw Failure("a norm is past the range of double. Scale the data down.");
}

template <int dim, typename Vector>
void Report::write_solution(const dealii::Mapping<dim> &mapping,
                            const dealii::DoFHandler<dim> &dof_handler, const Vector &solution,
                            const int cycle) const
{
  if (options.output.empty())
    return;
  if (cycle == 0) {
    if (is_first_rank())
      clear_unfinished_folder(options);
    dealii::Utilities::MPI::max(0, communicator(dof_handler)); // The others wait for that.
  }
  write_vtu<dim>(unfinished_folder(options), printed("solution-%d", cycle), mapping, dof_handler,
                 [&](const dealii::types::global_dof_index i) { return solution(i); });
}

void print_heading(const Options &options, const std::string &machine)
{
  if (!is_first_rank())
    return;
  std::printf("Step %d: Q%d elements in %dD on the mesh %s [%s]\n", options.step, options.degree,
              options.dim, std::filesystem::path(options.mesh).filename().c_str(), machine.c_str());
  std::printf("  -Laplace u + a u = f, and u = g on the whole boundary\n"
              "  a = %s\n  f = %s\n  g = %s\n\n",
              options.coefficient.empty() ? default_coefficient
                                          : one_line(options.coefficient).c_str(),
              one_line(options.rhs).c_str(), one_line(options.boundary).c_str());
  flush_output();
}

#define COURSE_INSTANTIATE(dim)                                                                    \
  template void Report::write_solution(const dealii::Mapping<dim> &,                               \
                                       const dealii::DoFHandler<dim> &,                            \
                                       const dealii::Vector<double> &, int) const;                 \
  template void Report::write_solution(                                                            \
      const dealii::Mapping<dim> &, const dealii::DoFHandler<dim> &,                               \
      const dealii::LinearAlgebra::distributed::Vector<double> &, int) const;
COURSE_INSTANTIATE(2)
COURSE_INSTANTIATE(3)

} // namespace course
