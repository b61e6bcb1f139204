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

} // namespace course
