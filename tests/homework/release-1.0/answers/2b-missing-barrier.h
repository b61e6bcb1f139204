#pragma once

#include "step-02-shape-eval/sum_factorization.h"

namespace course::answer {

inline constexpr double speed = 3.3;

/// Takes `u` from its values at the nodes to speed u du/dx at the points. `work` holds nothing yet.
template <typename Tables, typename Array>
KOKKOS_FUNCTION void transport(const Team &team, const Tables &shape, const Array &u,
                               const Array &work)
{
  const auto multiply = [&](const int i) {
    u.template entry<Array::n>(i) *= speed * work.template entry<Array::n>(i);
  };
  // Each loop shares out the entries in another way than the one before it.
  sweep<0>(team, shape.S, u, u);
  team.team_barrier();
  sweep<1>(team, shape.S, u, u);
  team.team_barrier();
  sweep<2>(team, shape.S, u, u);
  team.team_barrier();
  sweep<0>(team, shape.D, u, work);
  team.team_barrier();
  Array::template for_each_entry<Array::n>(team, multiply);
  team.team_barrier();
}

} // namespace course::answer
