/// @file
/// The degrees for which equations past step 8 are compiled. Kokkos side.
#pragma once

#include "support/core/dispatch.h"
#include "support/core/text.h"

#ifndef COURSE_MAX_DEGREE
#define COURSE_MAX_DEGREE 4 ///< The highest degree for such an equation. CMake can set it.
#endif

namespace course {

static_assert(COURSE_MAX_DEGREE >= 1 && COURSE_MAX_DEGREE <= max_degree,
              "COURSE_MAX_DEGREE must lie between 1 and 8.");

/// Throws an InputError that names the option if `degree` is past that.
inline void require_compiled_degree(const int degree)
{
  if (degree > COURSE_MAX_DEGREE)
    throw InputError(
        printed("this equation has kernels up to degree %d. For more, set up its build "
                "with -DCOURSE_MAX_DEGREE=%d.",
                COURSE_MAX_DEGREE, degree));
}

/// The highest degree for an equation of a vector. Past 5, a cell in 3D outgrows a GPU's scratch.
template <int dim>
inline constexpr int highest_vector_degree =
    dim == 3 && COURSE_MAX_DEGREE > 5 ? 5 : COURSE_MAX_DEGREE;

/// Throws an InputError that says why if `degree` is past that.
template <int dim>
void require_vector_degree(const int degree)
{
  require(dim == 2 || degree <= 5, "in 3D a vector has degree 5 at most: a larger cell does not "
                                   "fit a GPU's scratch. Lower --degree.");
  require_compiled_degree(degree);
}

} // namespace course
