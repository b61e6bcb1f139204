/// @file
/// Equations that are not in the course, as a user would write them. For both sides.
#pragma once

#include "support/equation/any_equation.h"

namespace course::test {

/// A slip in a weak form that the compiler cannot see.
enum class Slip { none, square, cut_off, constant, not_a_number };

/// -div(k K grad u - drift u) + wind . grad u + c u = f, with k from one of three places.
struct Medium {
  double unit = 1;   ///< multiplies the whole equation
  double fibres = 0; ///< K is I + fibres x x^T
  double skew = 0;   ///< is added to one corner of K, and taken from the other
  double wind = 0;   ///< along x
  double drift = 0;  ///< along y
  double c = 0;      ///< the reaction
  double f = 0;      ///< the source
  double beyond = 1; ///< k where 0.25 < x < 0.75, by a formula on the device
  Slip slip = Slip::none;
};

/// `cell_k` and `point_k` multiply k, if they are given.
template <int dim>
AnyEquation<dim> in_medium(const Medium &medium, const std::vector<double> &cell_k = {},
                           const std::function<double(const double *)> &point_k = {});

/// -Laplace u = 1 with a `store` and an `apply` of its own, which are `factor` times too large.
AnyEquation<2> stored_poisson(double factor);

} // namespace course::test
