/// @file
/// The degrees for which steps 12 and 13 are compiled. Kokkos side.
#pragma once

#include "degrees.h"

namespace course {

/// The highest. Past 4, a cell in 3D with a pressure, or with five components, outgrows a GPU's team.
template <int dim>
inline constexpr int highest_system_degree =
    dim == 3 && COURSE_MAX_DEGREE > 4 ? 4 : COURSE_MAX_DEGREE;

/// Throws an InputError that says why if `degree` is past that.
template <int dim>
void require_system_degree(const int degree)
{
  require(dim == 2 || degree <= 4, "in 3D this step has degree 4 at most: a larger cell does not "
                                   "fit a GPU's team. Lower --degree.");
  require_compiled_degree(degree);
}

} // namespace course
