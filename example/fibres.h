/// @file
/// The equation, as it crosses from one side to the other. For both sides.
//: The two sides meet in one header, which includes neither deal.II nor Kokkos.
#pragma once

#include "support/equation/any_equation.h"

// Only what is in namespace course can cross from one side to the other.
namespace course {

/// Heat conduction along radial fibres.
AnyEquation<3> fibres();

} // namespace course
