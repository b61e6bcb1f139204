#include "answer.h"

#include "homework/marking/editions.h"
#include "homework/marking/kernels.h"
#include "support/races/counts.h"

#include <algorithm>
#include <numeric>

namespace course::marking {

constexpr double factor = since_edition<2>(given::factor, 1.);
constexpr int n_dofs = 40;

using HostPlan = answer::Plan<std::vector<int>>;

/// The list of entries that has this `plan`.
std::vector<int> entries_of(const HostPlan &plan)
{
  std::vector<int> entries(plan.positions.size());
  for (std::size_t t = 0; t < plan.targets.size(); ++t)
    for (int s = plan.starts[t]; s < plan.starts[t + 1]; ++s)
      entries[plan.positions[s]] = plan.targets[t];
  return entries;
}

/// Small plans, then one that deals out a shuffled buffer. All neighbours share its last DoF.
std::vector<HostPlan> test_plans()
{
  HostPlan many{{}, {0}, {}};
  for (int dof = 0; dof < n_dofs; ++dof)
    if (const int n = dof == n_dofs - 1 ? given::neighbours : int(draw(1, 0, given::neighbours)[0]);
        n > 0) {
      many.targets.push_back(dof);
      many.starts.push_back(many.starts.back() + n);
    }
  std::vector<int> &deck = many.positions;
  deck.resize(many.starts.back());
  std::iota(deck.begin(), deck.end(), 0);
  for (std::size_t k = 1; k < deck.size(); ++k)
    std::swap(deck[k], deck[std::size_t(draw(1, 0, double(k) + 0.9)[0])]);
  for (std::size_t t = 0; t < many.targets.size(); ++t)
    std::sort(deck.begin() + many.starts[t], deck.begin() + many.starts[t + 1]);
  return {{{1}, {0, 1}, {0}},
          {{1}, {0, 2}, {0, 1}},
          {{2, 7}, {0, 1, 3}, {1, 0, 2}},
          {{}, {0}, {}},
          many};
}

CHECK(plan)
{
  for (const HostPlan &right : test_plans()) {
    const std::vector<int> entries = entries_of(right);
    const HostPlan found = answer::make_plan(entries);
    const std::string input = text("entries = ", numbers(entries), "; shown are the ");
    expect(input + "targets", numbers(found.targets), numbers(right.targets),
           "List each DoF once, in ascending order.");
    expect(input + "starts", numbers(found.starts), numbers(right.starts),
           "They begin with 0 and end with the length of the buffer.");
    expect(input + "positions", numbers(found.positions), numbers(right.positions),
           "Keep the shares of one target in the order of the buffer.");
  }
}

races::Counts expect_sums(const HostPlan &right)
{
  using List = DeviceVector<int>;
  const std::vector<int> entries = entries_of(right);
  const auto &[targets, starts, positions] = right;
  const answer::Plan<List> plan{List(targets), List(starts), List(positions)};
  const Numbers before = draw(n_dofs, 1, 2), shares = draw(entries.size(), 1, 2);
  const DeviceVector<double> v(before), buffer(shares);
  const races::Counts counts = races::count([&] { answer::unpack_and_add(plan, buffer, v); });

  Numbers added = before, replaced = before, unscaled = before;
  for (std::size_t k = 0; k < entries.size(); ++k) {
    added[entries[k]] += factor * shares[k];
    unscaled[entries[k]] += shares[k];
  }
  for (const int dof : targets)
    replaced[dof] = added[dof] - before[dof];
  expect(text("entries = ", numbers(entries), ", buffer = ", shares, ", v = ", before), flat(v),
         added, "A thread looks up its target, and runs over that target's positions.",
         {{replaced, "The owner's own share is lost. Add to v."},
          {unscaled, "Each share needs the factor."}});
  return counts;
}

CHECK(sums)
{
  for (const HostPlan &plan : test_plans())
    expect_sums(plan);
}

CHECK(no_atomics)
{
  const races::Counts counts = expect_sums(test_plans().back());
  expect_count("all neighbours", "launches", counts.launches, 1, 1, "One kernel is enough.");
  expect_count("all neighbours", "atomics", counts.atomics, 0, 0, "No two threads share a target.");
}

} // namespace course::marking
