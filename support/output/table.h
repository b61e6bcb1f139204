/// @file
/// The table that a Report prints.
#pragma once

#include "support/output/report.h"

#include <vector>

namespace course {

/// Prints the row of the last of `cycles`, with the headings if it is the first.
void print_last_row(const std::vector<Cycle> &cycles, const Options &options);

} // namespace course
