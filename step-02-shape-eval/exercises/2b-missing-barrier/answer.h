#pragma once

#include "step-02-shape-eval/sum_factorization.h"

namespace course::answer {

inline constexpr int edition = 2; ///< of the task. The checks need this line

inline constexpr double speed = given::speed, drift = given::drift;

/// Takes `u` from its values at the nodes to (speed u + drift) du/dx at the points.
/// `work` holds nothing yet.
template <typename Tables, typename Array>
KOKKOS_FUNCTION void transport(const Team &team, const Tables &shape, const Array &u,
                               const Array &work)
{
  const auto multiply = [&](const int i) {
    auto &value = u.template entry<Array::n>(i);
    value = (speed * value + drift) * work.template entry<Array::n>(i);
  };
#if SOLUTION
  // Each loop shares out the entries in another way than the one before it.
  // MISTAKE "work);\n  team.team_barrier();" -> "work);" says "answer.h:"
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
#else
  team.team_barrier();
  sweep<0>(team, shape.S, u, u);
  team.team_barrier();
  sweep<1>(team, shape.S, u, u);
  sweep<2>(team, shape.S, u, u);
  team.team_barrier();
  sweep<0>(team, shape.D, u, work);
  Array::template for_each_entry<Array::n>(team, multiply);
  if (team.team_rank() == 0) // The first thread waits for the others.
    team.team_barrier();
#endif
}

} // namespace course::answer
