#include "support/output/cycles_json.h"

#include "support/output/json.h"

#include <cmath>

namespace course {
namespace {

JsonList list_of(const std::vector<double> &numbers)
{
  return {numbers.begin(), numbers.end()};
}

JsonList probes_json(const std::vector<ProbeValue> &found,
                     const std::vector<std::vector<double>> &places)
{
  JsonList list;
  for (std::size_t i = 0; i < found.size(); ++i) {
    const auto &[value, stress, pressure] = found[i];
    JsonRow probe{{"point", list_of(places[i])},
                  {"value", value.size() > 1 ? JsonValue(list_of(value)) : JsonValue(value[0])}};
    JsonList matrix;
    for (auto row = stress.begin(); row != stress.end(); row += 3)
      matrix.emplace_back(JsonList(row, row + 3));
    if (!matrix.empty())
      probe.emplace_back("stress", matrix);
    if (pressure)
      probe.emplace_back("pressure", *pressure);
    list.emplace_back(probe);
  }
  return list;
}

} // namespace

std::string cycles_json(const std::string &backend, const std::vector<Cycle> &cycles,
                        const std::vector<std::vector<double>> &probes, const bool has_probes)
{
  std::vector<JsonRow> rows;
  const auto add = [&](const char *name, const std::optional<double> value) {
    if (value)
      rows.back().emplace_back(name, *value);
  };
  for (const Cycle &cycle : cycles) {
    rows.emplace_back();
    add("cells", cycle.cells);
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
    add("product_norm", cycle.product_norm);
    add("derivative_error", cycle.derivative_error);
    for (const auto &[form, rate] : cycle.other_rates)
      add((form + "_dofs_per_second").c_str(), rate);
    if (cycle.newton) {
      add("load_factor", cycle.newton->load);
      add("load_steps", cycle.newton->load_steps);
      add("newton_steps", cycle.newton->steps);
      rows.back().emplace_back("newton_residuals", list_of(cycle.newton->residuals));
    }
    add("pressure_error", cycle.pressure_error);
    if (cycle.time) {
      add("time_steps", cycle.time->steps);
      add("time", cycle.time->time);
    }
    if (cycle.time && cycle.norm) {
      add("mass", cycle.time->mass);
      add("mass_change", cycle.time->mass_change);
    }
    if (has_probes && cycle.norm)
      rows.back().emplace_back("probes", probes_json(cycle.probes, probes));
    if (cycle.forces) {
      JsonRow reactions;
      for (const auto &[name, force] : cycle.forces->reactions)
        reactions.emplace_back(name, list_of(force));
      rows.back().emplace_back("reactions", reactions);
      rows.back().emplace_back("total_load", list_of(cycle.forces->load));
      rows.back().emplace_back("imbalance", list_of(cycle.forces->imbalance));
    }
    if (!cycle.imbalance)
      continue;
    rows.back().emplace_back("fluxes", JsonRow(cycle.fluxes.begin(), cycle.fluxes.end()));
    add("source", cycle.source);
    add("evened_out", cycle.evened_out);
    add("imbalance", cycle.imbalance);
  }
  return json_text(backend, {{"cycles", rows}});
}

} // namespace course
