/// @file
/// Catches the slips in a kernel that would give wrong numbers in silence. Kokkos side.
///
/// The checks cost time, so only a build with COURSE_CHECK_KERNELS has them: the race checker's, an
/// exercise's, and one for debugging.
#pragma once

#include <Kokkos_Core.hpp>

namespace course {

#ifdef COURSE_CHECK_KERNELS
inline constexpr bool checks_kernels = true;
#else
/// Whether this build has the checks.
inline constexpr bool checks_kernels = false;
#endif

/// In a build that checks, ends the program with `report` unless `condition` holds.
KOKKOS_FORCEINLINE_FUNCTION void expect_in_kernel([[maybe_unused]] const bool condition,
                                                  [[maybe_unused]] const char *report)
{
  if constexpr (checks_kernels)
    if (!condition)
      Kokkos::abort(report);
}

/// One thread's count of what it has submitted for one term: the values, or the gradients.
class Submissions {
public:
  /// Notes that the term is read at `point`.
  KOKKOS_FORCEINLINE_FUNCTION void get(const int point) const
  {
    expect_in_kernel(point != last, "fault: read after submit: a get_value or get_gradient comes "
                                    "after its submit, and reads what was submitted.\n"
                                    "cure: Get all that you need first, then submit.\n");
  }

  /// Notes that the term is submitted at `point`.
  KOKKOS_FORCEINLINE_FUNCTION void submit(const int point)
  {
    if constexpr (checks_kernels) {
      expect_once(point != last);
      last = point;
      ++count;
    }
  }

  /// Notes that the term is integrated, where this thread has `n_points` points.
  KOKKOS_FORCEINLINE_FUNCTION void integrate(const int n_points) const
  {
    expect_once(count <= n_points);
    expect_in_kernel(
        count >= n_points,
        "fault: nothing submitted: integrate is asked for values or gradients that "
        "some point has not submitted, and would use stale numbers.\n"
        "cure: At every point, submit all that you integrate. Submit zero if need be.\n");
  }

private:
  KOKKOS_FORCEINLINE_FUNCTION static void expect_once(const bool condition)
  {
    expect_in_kernel(condition, "fault: second submit: a point submits its value or its gradient "
                                "twice, and the second takes the place of the first.\n"
                                "cure: Add the terms up, and submit their sum once.\n");
  }

  int last = -1, count = 0;
};

} // namespace course
