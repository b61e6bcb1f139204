#include "support/output/cycles_json.h"

#include "support/output/json.h"

#include <cmath>

namespace course {

std::string cycles_json(const std::string &backend, const std::vector<Cycle> &cycles,
                        const std::vector<std::vector<double>> &probes)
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
    if (!cycle.imbalance)
      continue;
    JsonList values;
    for (std::size_t i = 0; i < cycle.probes.size(); ++i)
      values.emplace_back(JsonRow{{"point", JsonList(probes[i].begin(), probes[i].end())},
                                  {"value", cycle.probes[i]}});
    rows.back().emplace_back("probes", values);
    rows.back().emplace_back("fluxes", JsonRow(cycle.fluxes.begin(), cycle.fluxes.end()));
    add("source", cycle.source);
    add("evened_out", cycle.evened_out);
    add("imbalance", cycle.imbalance);
  }
  return json_text(backend, {{"cycles", rows}});
}

} // namespace course
