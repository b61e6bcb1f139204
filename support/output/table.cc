#include "support/output/table.h"

#include "support/core/program.h"
#include "support/core/text.h"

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
  if (options.method != Method::time_steps)
    row.add(8, "hanging", std::to_string(cycle.hanging_dofs));
  if (cycle.time)
    row.add(7, "steps", std::to_string(cycle.time->steps));
  if (cycle.time && cycle.norm) {
    row.add(
        13, "mass change",
        printed(std::abs(cycle.time->mass_change) >
                        1e-11 * cycle.norm.value_or(0) * std::pow(cycle.diameter, options.dim / 2.)
                    ? "%.3e"
                    : "[%.0e]",
                cycle.time->mass_change));
  }
  if (cycle.newton) {
    row.add(7, "load", printed("%.4g", cycle.newton->load));
    row.add(7, "Newton", std::to_string(cycle.newton->steps));
  }
  if (cycle.iterations)
    row.add(10, "iterations", std::to_string(*cycle.iterations));
  if (cycle.norm)
    row.add(16, "norm", printed("%#.12g", *cycle.norm));
  for (std::size_t i = 0; i < cycle.probes.size(); ++i) {
    const std::vector<double> &value = cycle.probes[i].value;
    const auto [least, most] = std::minmax_element(value.begin(), value.end());
    for (std::size_t c = 0; c < value.size(); ++c)
      row.add(
          15,
          (printed("probe %zu", i + 1) +
           (value.size() > 1 ? printed(", %c", int(value.size()) == options.dim ? "xyz"[c]
                                               : c == 0                         ? 'r'
                                               : c + 1 == value.size()          ? 'p'
                                                                                : "xyz"[c - 1])
                             : ""))
              .c_str(),
          printed("%#.9g", std::abs(value[c]) < 1e-10 * std::max(-*least, *most) ? 0 : value[c]));
  }
  for (std::size_t i = 0; i < cycle.probes.size(); ++i)
    if (const std::optional<double> p = cycle.probes[i].pressure; p && !cycle.time)
      row.add(15, printed("probe %zu, p", i + 1).c_str(),
              printed("%#.9g", std::abs(*p) <= cycle.pressure_noise /
                                                   std::pow(cycle.diameter, options.dim / 2.)
                                   ? 0
                                   : *p));
  const double share = std::max(100 * options.tolerance, 1e-13);
  const auto noise = [&](const Cycle &c) { return share * c.norm.value_or(0) + c.round_off; };
  const auto h1_noise = [&](const Cycle &c) {
    return std::max(share, 1e-9) * c.norm.value_or(0) / c.diameter + c.h1_round_off;
  };
  add_error(row, "L2 error", &Cycle::error, noise, cycles, options);
  add_error(row, "H1 error", &Cycle::h1_error, h1_noise, cycles, options);
  add_error(
      row, "p error", &Cycle::pressure_error, [](const Cycle &c) { return c.pressure_noise; },
      cycles, options);
  if (cycle.operator_error)
    row.add(9, "operator", printed("[%.0e]", *cycle.operator_error));
  if (cycle.diagonal_error)
    row.add(9, "diagonal", printed("[%.0e]", *cycle.diagonal_error));
  if (cycle.load_error)
    row.add(7, "load", printed("[%.0e]", *cycle.load_error));
  if (cycle.lift_error)
    row.add(7, "lift", printed("[%.0e]", *cycle.lift_error));
  if (cycle.derivative_error)
    row.add(10, "derivative", printed("[%.0e]", *cycle.derivative_error));
  row.add(10, "set-up", printed("[%.2f s]", cycle.setup_seconds));
  if (cycle.solve_seconds)
    row.add(10, "solve", printed("[%.2f s]", *cycle.solve_seconds));
  if (cycle.dofs_per_second)
    row.add(15, "million DoFs/s", printed("[%.1f]", *cycle.dofs_per_second / 1e6));
  for (const auto &[form, rate] : cycle.other_rates)
    row.add(10, form.c_str(), printed("[%.1f]", rate / 1e6));
  return row;
}

} // namespace

void print_last_row(const std::vector<Cycle> &cycles, const Options &options)
{
  const Row row = make_row(cycles, options);
  if (cycles.size() == 1)
    std::printf("%s\n", row.headings.c_str());
  std::printf("%s\n", row.entries.c_str());
  flush_output();
}

} // namespace course
