/// @file
/// The JSON file that a Report writes. doc/options.md lists its fields.
#pragma once

#include "support/output/report.h"

#include <string>
#include <vector>

namespace course {

/// The text of that file. If the step `has_probes`, a solve lists them, at the places `probes`.
std::string cycles_json(const std::string &backend, const std::vector<Cycle> &cycles,
                        const std::vector<std::vector<double>> &probes = {},
                        bool has_probes = false);

} // namespace course
