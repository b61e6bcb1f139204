#include "answer.h"

#include "homework/marking/editions.h"
#include "homework/marking/marking.h"

namespace course::marking {

using answer::add, answer::Levels;

constexpr double damping = since_edition<2>(given::damping, 1.);

/// The values at the coarse nodes. In 1D, that is what an exact coarse solve makes of a function.
Numbers at_coarse_nodes(const Numbers &fine)
{
  Numbers coarse;
  for (std::size_t i = 1; i < fine.size(); i += 2)
    coarse.push_back(fine[i]);
  return coarse;
}

/// What theory says that a cycle leaves of the error `e`.
Numbers error_after(Numbers e, const int visits, const int visits_below, const int sweeps_after,
                    const double share = damping)
{
  const Numbers zero(e.size());
  if (e.size() == 3)
    return zero;
  for (int s = 0; s < given::sweeps + sweeps_after + 1; ++s)
    if (s != given::sweeps) {
      Levels::smooth(e, zero);
    } else {
      Numbers missed = at_coarse_nodes(e);
      for (int v = 0; v < visits; ++v)
        missed = error_after(missed, visits_below, visits_below, sweeps_after, share);
      e = add(e, -share, Levels::prolongated(add(at_coarse_nodes(e), -1, missed)));
    }
  return e;
}

void expect_cycle(const int visits)
{
  for (int coarsest = 0; coarsest < 5; ++coarsest) {
    const Levels levels{coarsest};
    const Numbers solution = draw(levels.zeros(0).size()), error = draw(solution.size());
    Numbers x = add(solution, 1, error);
    answer::cycle(levels, 0, x, levels.product(solution), visits);
    expect(
        text("coarsest = ", coarsest, ", the error ", error, "; shown is the error afterwards"),
        add(x, -1, solution), error_after(error, visits, visits, given::sweeps),
        "Restrict b - A x after smoothing, start the correction from zero, and add it.",
        {{error_after(error, 1, 1, given::sweeps), "Each visit must go on from the last."},
         {error_after(error, visits, 1, given::sweeps), "The visits hold on every level."},
         {error_after(error, visits, visits, 0), "The second smoothing is missing."},
         {error_after(error, visits, visits, given::sweeps, 1), "The correction is not damped."}});
  }
}

CHECK(v_cycle)
{
  expect_cycle(1);
}

CHECK(w_cycle)
{
  expect_cycle(2);
}

CHECK(full)
{
  std::vector<Numbers> solutions{draw(63)};
  while (solutions.back().size() > 3)
    solutions.push_back(at_coarse_nodes(solutions.back()));
  Numbers guess(3);
  for (int coarsest = 0; coarsest < 5; ++coarsest) {
    const Numbers &u = solutions[4 - coarsest];
    const Numbers right = add(u, 1, error_after(add(guess, -1, u), 1, 1, given::sweeps));
    expect(text("coarsest = ", coarsest, ", b = ", Levels::product(u)),
           answer::full_multigrid({coarsest}, 0, Levels::product(u)), right,
           "The prolongated coarse result is the first guess of one V-cycle.");
    guess = Levels::prolongated(right);
  }
}

} // namespace course::marking
