#include "answer.h"

#include "homework/marking/editions.h"
#include "homework/marking/marking.h"

namespace course::marking {

constexpr double courant = since_edition<2>(given::courant, 1.);

/// One copy of a DoF.
struct Copy {
  int rank;
  double value;
};

/// All copies of each DoF, the owner's first.
using Layout = std::vector<std::vector<Copy>>;

std::vector<Layout> test_layouts()
{
  Layout large(60);
  for (std::vector<Copy> &copies : large) {
    const int owner = int(draw(1, 0, given::ranks - 0.01)[0]);
    for (int step = 0; step < 3; ++step)
      if (step == 0 || draw(1)[0] > 0)
        copies.push_back({(owner + step) % given::ranks, draw(1, 1, 9)[0]});
  }
  return {{{{0, 2}, {1, 1}}}, {{{0, 1}, {1, 2}}}, {{{0, 3}, {1, 2}, {2, 1}}}, large};
}

answer::Neighbour &neighbour(answer::Rank &rank, const int other)
{
  for (answer::Neighbour &known : rank.neighbours)
    if (known.rank == other)
      return known;
  return rank.neighbours.emplace_back(answer::Neighbour{other, {}, {}});
}

/// Runs the three phases, and checks the first `n_copies` of each DoF.
void expect_minima(const Layout &layout, const std::size_t n_copies, const bool count_messages)
{
  std::vector<answer::Rank> ranks;
  for (int r = 0; r < given::ranks; ++r)
    ranks.push_back({r, {}, {}});
  long n_needed = 0;
  for (const std::vector<Copy> &copies : layout)
    for (const auto [r, value] : copies) {
      answer::Rank &owner = ranks[copies[0].rank];
      if (r != owner.number) {
        n_needed += neighbour(owner, r).shared.empty() ? 2 : 0;
        neighbour(owner, r).shared.push_back(int(owner.values.size()) - 1);
        neighbour(ranks[r], owner.number).ghosts.push_back(int(ranks[r].values.size()));
      }
      ranks[r].values.push_back(value);
    }

  answer::Post post;
  for (const auto phase : {answer::report, answer::decide, answer::adopt})
    for (answer::Rank &rank : ranks)
      phase(rank, post);

  std::vector<int> next(ranks.size());
  for (const std::vector<Copy> &copies : layout) {
    Numbers holders, before, after;
    for (const auto [r, value] : copies) {
      holders.push_back(r);
      before.push_back(value);
      after.push_back(ranks[r].values[next[r]++]);
    }
    after.resize(std::min(after.size(), n_copies));
    const double least = *std::min_element(before.begin(), before.end());
    expect(text("a DoF of the ranks ", holders, ", the owner first, with the values ", before),
           after, Numbers(after.size(), courant * least),
           !agree({after[0]}, {courant * least})
               ? "The owner must take the minimum of its value and all reports, times courant."
           : copies.size() > 2 ? "Does the owner answer too early, before it has every report?"
                               : "The ghosts must take the owner's answer.",
           {{Numbers(after.size(), least), "That is the width. Multiply by courant."},
            {Numbers(after.size(), courant * courant * least), "courant has been applied twice."}});
  }
  if (count_messages)
    expect_count(text(layout.size(), " shared DoFs"), "messages", post.n_sent(), 0, n_needed,
                 "Pack all values for a neighbour into one message, and send no empty one.");
}

CHECK(owners)
{
  for (const Layout &layout : test_layouts())
    expect_minima(layout, 1, false);
}

CHECK(all_copies)
{
  for (const Layout &layout : test_layouts())
    expect_minima(layout, 3, false);
}

CHECK(few_messages)
{
  for (const Layout &layout : test_layouts())
    expect_minima(layout, 3, true);
}

} // namespace course::marking
