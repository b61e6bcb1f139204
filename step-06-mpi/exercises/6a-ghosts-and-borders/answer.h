#pragma once

#include "step-03-fe-evaluation/cell_list.h"

#include <algorithm>

namespace course::answer {

inline constexpr int edition = 2; ///< of the task. The checks need this line

inline constexpr int dofs_per_cell = given::dofs_per_cell, alignment = given::alignment;

/// One rank's share of the mesh.
struct Share {
  Index begin;                ///< the first DoF that it owns
  Index end;                  ///< one past the last
  std::vector<Index> indices; ///< global, cell by cell; `~i` if `i` is constrained
};

/// The DoFs of its cells that other ranks own.
inline std::vector<Index> find_ghosts(const Share &share)
{
  std::vector<Index> ghosts;
#if SOLUTION
  for (const Index stored : share.indices)
    if (const Index dof = std::max(stored, ~stored); dof < share.begin || dof >= share.end)
      ghosts.push_back(dof);
  std::sort(ghosts.begin(), ghosts.end());
  ghosts.erase(std::unique(ghosts.begin(), ghosts.end()), ghosts.end());
#else
  // TODO
#endif
  return ghosts;
}

/// The local form of `index`, one of the share's.
inline Index to_local(const Share &share, const std::vector<Index> &ghosts, const Index index)
{
#if SOLUTION
  // MISTAKE "~to_local(share, ghosts, ~index)" -> "-to_local(share, ghosts, ~index)" says "mark"
  if (index < 0)
    return ~to_local(share, ghosts, ~index);
  if (share.begin <= index && index < share.end)
    return index - share.begin;
  const auto place = std::lower_bound(ghosts.begin(), ghosts.end(), index) - ghosts.begin();
  return (share.end - share.begin + alignment - 1) / alignment * alignment + place;
#else
  return index; // TODO
#endif
}

/// For each cell, whether a product needs the ghost update first.
inline std::vector<bool> must_wait(const Share &share)
{
  std::vector<bool> waits(share.indices.size() / dofs_per_cell);
#if SOLUTION
  for (std::size_t k = 0; k < share.indices.size(); ++k)
    if (const Index dof = share.indices[k]; dof >= share.end || (dof >= 0 && dof < share.begin))
      waits[k / dofs_per_cell] = true;
#else
                // TODO
#endif
  return waits;
}

} // namespace course::answer
