#include "answer.h"

#include "homework/marking/marking.h"

#include <algorithm>

namespace course::marking {

/// Checks `per_dof` degree by degree. From degree p - 1 to p, the work of a cell grows by
/// `growth(p)`. So each degree is judged from the one below it, and `work` is that of a lone node.
template <typename PerDof, typename Growth>
void expect_growth(const std::string &more_input, const PerDof &per_dof, double work,
                   const Growth &growth, const std::string &advice, const std::vector<Slip> &slips)
{
  for (int p = 1; p <= 8; ++p) {
    const double found = per_dof(p), dofs = p * p * p;
    expect(text("p = ", p, more_input), {found}, {(work + growth(p)) / dofs}, advice, slips);
    work = found * dofs;
  }
}

/// What a cube of side `p` gains on its way to side `p` + 1: three faces, three edges and a corner.
int shell(const int p)
{
  return 3 * p * p + 3 * p + 1;
}

std::vector<int> test_stored()
{
  return {7, 1, int(draw(1, 2, 12)[0])};
}

void expect_bytes(const int stored)
{
  const int node = 4 + stored * 8;
  expect_growth(
      text(", stored = ", stored, "; shown are the bytes"),
      [&](const int p) { return answer::bytes_per_dof(p, stored); }, node,
      [&](const int p) { return shell(p - 1) * 3 * 8 + shell(p) * node; },
      "Count the bytes of a cell, and divide by its p^3 DoFs. Beware of integer division.",
      {{{24. + node}, "Cells share DoFs, so there is more than one point for each."}});
}

void expect_operations()
{
  // The old lines get longer, and there are new ones.
  const auto sweep = [](const int p) {
    return p * p * (4 * p + 1) + (2 * p + 1) * (p + 1) * (2 * p + 1);
  };
  expect_growth(
      "; shown are the operations", [](const int p) { return answer::operations_per_dof(p); },
      12 + 16, [&](const int p) { return 12 * sweep(p) + 16 * shell(p); },
      "Count the sweeps and the points of a cell, and divide by its p^3 DoFs.", {});
}

CHECK(bytes)
{
  for (const int stored : test_stored())
    expect_bytes(stored);
}

CHECK(operations)
{
  expect_operations();
}

// At the right speed, one part of the machine is busy all the time, and the other keeps up.
CHECK(speed)
{
  expect_operations();
  for (const int stored : test_stored()) {
    expect_bytes(stored);
    for (int p = 1; p <= 8; ++p) {
      const double speed = answer::dofs_per_second(p, stored);
      const double moving = speed * answer::bytes_per_dof(p, stored) / given::bandwidth / 1e9;
      const double computing = speed * answer::operations_per_dof(p) / given::peak / 1e9;
      const auto [idler, busier] = std::minmax(moving, computing);
      expect(text("p = ", p, ", stored = ", stored, ", your speed = ", speed,
                  "; shown is the share of the time that the busier part of the machine works"),
             {busier}, {1}, "Both of the machine's numbers are in units of 10^9.",
             {{{busier / idler}, "That is the higher roof. The lower one is the limit."},
              {{busier / (idler + busier)}, "The two times overlap. Do not add them."}});
    }
  }
}

} // namespace course::marking
