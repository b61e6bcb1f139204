#pragma once

#include "gas.h"

namespace course::answer {

using namespace gas;

inline constexpr double wall_x = given::wall_x, wall_y = given::wall_y, wall_z = 0.5;
inline constexpr double temperature = given::temperature;

#if SOLUTION
/// The gas with our density and the pressure `P`, whose velocity mirrors ours in a wall that has
/// the velocity `w`.
template <int dim>
KOKKOS_FUNCTION State<dim> image(const State<dim> &inside, const Direction<dim> &n,
                                 const Direction<dim> &w, const Value &P)
{
  // MISTAKE " / n.norm_square()" -> "" says "length 1"
  // MISTAKE "v.norm_square()" -> "velocity(inside).norm_square()" says "kinetic"
  Direction<dim> v = velocity(inside);
  v -= 2 * ((v - w) * n) / n.norm_square() * n;
  State<dim> outside = inside;
  for (int d = 0; d < dim; ++d)
    outside[1 + d] = inside[0] * v[d];
  outside[dim + 1] = P / (gas::heat_ratio - 1) + inside[0] * v.norm_square() / 2;
  return outside;
}

#endif
/// The state behind a slip wall at rest.
template <int dim>
KOKKOS_FUNCTION State<dim> resting(const State<dim> &inside, const Direction<dim> &n)
{
#if SOLUTION
  return image<dim>(inside, n, Direction<dim>(), pressure(inside));
#else
  return inside; // TODO
#endif
}

/// The state behind a slip wall with the velocity (wall_x, wall_y), or (wall_x, wall_y, wall_z).
template <int dim>
KOKKOS_FUNCTION State<dim> moving(const State<dim> &inside, const Direction<dim> &n)
{
#if SOLUTION
  const double entries[] = {wall_x, wall_y, wall_z};
  Direction<dim> w;
  for (int d = 0; d < dim; ++d)
    w[d] = entries[d];
  return image<dim>(inside, n, w, pressure(inside));
#else
  return inside; // TODO
#endif
}

/// The state behind a slip wall at rest that has the given `temperature`.
template <int dim>
KOKKOS_FUNCTION State<dim> heated(const State<dim> &inside, const Direction<dim> &n)
{
#if SOLUTION
  // A jump of the density would drive mass across, so the pressure must bring the heat.
  return image<dim>(inside, n, Direction<dim>(), temperature * inside[0]);
#else
  return inside; // TODO
#endif
}

} // namespace course::answer
