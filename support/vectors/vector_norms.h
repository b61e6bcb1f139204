/// @file
/// The norm and the errors of a vector, from those of its components. deal.II side.
#pragma once

#include "step-05-helmholtz/discretization.h"

namespace course {

/// Enters the norm of `u` in `cycle`, and its errors if `exact` has a function for each component.
template <int dim, typename HostVector>
void measure_vector(const Discretization<dim> &nodes, const std::vector<HostVector> &u,
                    const std::vector<Expression<dim>> &exact, Cycle &cycle)
{
  for (std::size_t c = 0; c < u.size(); ++c) {
    Cycle part;
    part.dofs = cycle.dofs;
    nodes.measure(u[c], part, exact.empty() ? nullptr : &exact[c]);
    for (const auto norm : {&Cycle::norm, &Cycle::error, &Cycle::h1_error})
      if (part.*norm)
        cycle.*norm = std::hypot((cycle.*norm).value_or(0), *(part.*norm));
    cycle.round_off += part.round_off;
    cycle.h1_round_off += part.h1_round_off;
    cycle.diameter = part.diameter;
  }
}

} // namespace course
