#include "answer.h"

#include "homework/marking/editions.h"
#include "homework/marking/marking.h"

namespace course::marking {

constexpr Index alignment = since_edition<2>(given::alignment, 1);

/// A share that is made from its right answers.
struct Case {
  answer::Share share;
  std::vector<Index> ghosts, local;
  Numbers waits;

  /// `picks` count through the owned DoFs, and on through the ghosts, which are `others`.
  Case(const Index begin, const Index end, const std::vector<Index> &others,
       std::vector<Index> picks)
      : share{begin, end, {}}, ghosts(others)
  {
    while (picks.size() % given::dofs_per_cell != 0)
      picks.push_back(picks.back());
    std::vector<Index> slots; // The local index of each pick.
    for (Index slot = 0; Index(slots.size()) < end - begin + Index(ghosts.size()); ++slot)
      if (Index(slots.size()) != end - begin || slot % alignment == 0)
        slots.push_back(slot);
    waits.resize(picks.size() / given::dofs_per_cell);
    for (std::size_t k = 0; k < picks.size(); ++k) {
      const Index i = picks[k] < 0 ? ~picks[k] : picks[k];
      const Index global = i < end - begin ? begin + i : ghosts[i - (end - begin)];
      share.indices.push_back(picks[k] < 0 ? ~global : global);
      local.push_back(picks[k] < 0 ? ~slots[i] : slots[i]);
      if (picks[k] >= end - begin)
        waits[k / given::dofs_per_cell] = 1;
    }
  }

  std::string name() const
  {
    return text("begin = ", share.begin, ", end = ", share.end,
                ", indices = ", numbers(share.indices));
  }
};

std::vector<Case> cases()
{
  const Index begin = Index(draw(1, 20, 40)[0]);
  std::vector<Index> picks{~30, 33, 32, 31};
  for (const double x : draw(200, -10, 33.9))
    picks.push_back(Index(x));
  return {{2, 4, {4}, {0, 2}},
          {2, 4, {1, 7}, {3, 2, 3, 1}},
          {2, 4, {0}, {~0, ~2}},
          {3, 3 + alignment, {1}, {0, alignment}},
          {5, 5, {3, 5}, {1, 0}},
          {begin, begin + 30, {0, begin - 1, begin + 30, Index(1) << 33}, picks}};
}

CHECK(ghosts)
{
  for (const Case &c : cases())
    expect(c.name(), numbers(answer::find_ghosts(c.share)), numbers(c.ghosts),
           "Take off the marks first. The DoF `end` is not owned. Sort, and drop repeats.", {}, 0);
}

CHECK(local_numbers)
{
  for (const Case &c : cases())
    for (std::size_t k = 0; k < c.local.size(); ++k)
      expect(text(c.name(), ", ghosts = ", numbers(c.ghosts), ", index = ", c.share.indices[k]),
             {double(answer::to_local(c.share, c.ghosts, c.share.indices[k]))},
             {double(c.local[k])},
             c.local[k] < 0 ? "Take the mark off with ~, translate, and put it back with ~."
                            : "Owned DoFs count from zero. Ghosts count from the number of those, "
                              "rounded up to a multiple of the alignment.");
}

CHECK(border)
{
  for (const Case &c : cases())
    expect(c.name(), numbers(answer::must_wait(c.share)), c.waits,
           "One free ghost makes a cell wait. A constrained one is read as zero, and does not.");
}

} // namespace course::marking
