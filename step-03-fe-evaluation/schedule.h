/// @file
/// The order in which the cell loop takes the cells. For both sides.
//: ## Batches and colours
//:
//: A `Schedule` puts the cells into batches, and the batches into launches. Where the cells of a
//: launch do not fill its last batch, we repeat the last cell as padding, and mark it so that it
//: writes nothing. The kernel then needs no test for the end.
#pragma once

#include "cell_list.h"

#include <algorithm>
#include <map>

namespace course {

/// A range of batches that one kernel works on.
struct Launch {
  int part;  ///< the part of the cell loop that it belongs to
  int begin; ///< its first batch
  int end;   ///< one past its last
};

/// Cells in batches, and batches in launches.
struct Schedule {
  std::vector<Index> cells; ///< batch by batch; `~c` for a copy of cell `c` that is only padding
  std::vector<Launch> launches; ///< in the order in which they must run
};

//: To colour, we are greedy. Walk through the cells, and take each one that touches no DoF of a
//: cell already taken. That is the first colour. Then do the same with the cells that are left.
//:
//: On a CPU we colour *blocks* of consecutive cells. One thread does a whole block, one cell after
//: another, so the cells in it cannot collide. On a GPU a block is one cell. In the code, `written`
//: lists the DoFs that a block adds to.

/// Removes the blocks of one colour from `cells`, and returns them.
inline std::vector<Index> take_color(std::vector<Index> &cells,
                                     const std::vector<Index> &dof_indices,
                                     const Index dofs_per_cell, const Index n_dofs,
                                     const std::size_t block_size)
{
  std::vector<bool> taken(n_dofs, false);
  std::vector<Index> color, rest, written;
  for (std::size_t first = 0; first < cells.size(); first += block_size) {
    const std::size_t last = std::min(first + block_size, cells.size());
    written.clear();
    for (std::size_t c = first; c < last; ++c)
      for (Index i = 0; i < dofs_per_cell; ++i)
        if (const Index dof = dof_indices[cells[c] * dofs_per_cell + i]; dof >= 0)
          written.push_back(dof);

    const bool fits =
        std::none_of(written.begin(), written.end(), [&](Index i) { return taken[i]; });
    if (fits)
      for (const Index dof : written)
        taken[dof] = true;
    for (std::size_t c = first; c < last; ++c)
      (fits ? color : rest).push_back(cells[c]);
  }
  cells = rest;
  return color;
}

//: Each colour becomes a launch. Without colours, `block_size` is zero, and one launch takes all
//: cells of a part.

/// Puts cells into batches of `batch_size`, part by part. If `block_size` is not zero, no two
/// blocks of that many consecutive cells in one launch write to the same DoF.
inline Schedule make_schedule(const std::vector<Index> &dof_indices, const std::vector<int> &parts,
                              const Index n_dofs, const int batch_size, const int block_size)
{
  std::map<int, std::vector<Index>> cells_of_part;
  for (std::size_t cell = 0; cell < parts.size(); ++cell)
    cells_of_part[parts[cell]].push_back(Index(cell));

  Schedule schedule;
  const auto n_batches = [&] { return int(schedule.cells.size() / batch_size); };
  for (auto &[part, cells] : cells_of_part)
    while (!cells.empty()) {
      std::vector<Index> launch;
      if (block_size == 0)
        launch.swap(cells);
      else
        launch = take_color(cells, dof_indices, Index(dof_indices.size() / parts.size()), n_dofs,
                            block_size);

      const int begin = n_batches();
      schedule.cells.insert(schedule.cells.end(), launch.begin(), launch.end());
      while (schedule.cells.size() % batch_size != 0)
        schedule.cells.push_back(~launch.back());
      schedule.launches.push_back({part, begin, n_batches()});
    }
  return schedule;
}

} // namespace course
