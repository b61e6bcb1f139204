//: The Kokkos side says what happens at a point. These two functions are the equation, and the part
//: that you replace.
#include "fibres.h"

#include "support/equation/equation.h"

namespace course {

/// -div(K grad u) = f, with K = I + x x^T.
struct Fibres {
  /// The factors of v and of grad v: here 0, and K grad u.
  KOKKOS_FUNCTION Terms<3> weak_form(const MappedPoint<3> &point, const Terms<3> &u) const
  {
    return {0, u.gradient + point.x * (point.x * u.gradient)};
  }

  /// The f for which u = exp(x).
  KOKKOS_FUNCTION double source(const MappedPoint<3> &point) const
  {
    const double x = point.x[0];
    return -(1 + 4 * x + x * x) * exp(x);
  }
};

AnyEquation<3> fibres()
{
  return make_equation<3>(Fibres());
}

} // namespace course
