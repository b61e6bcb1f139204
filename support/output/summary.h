/// @file
/// What a Report prints below its table.
#pragma once

#include "support/output/report.h"

namespace course {

/// Prints those of its fluxes, stresses, forces, Newton's residuals and remarks that `cycle` has.
void print_summary(const Cycle &cycle);

/// Von Mises's equivalent of a `stress` of 3 x 3: the tension of a rod that is as near to yielding.
double von_mises(const double *stress);

} // namespace course
