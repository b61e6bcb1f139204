/// @file
/// Which rank has the cell of a coarser mesh that holds a given cell. deal.II side.
//: Each mesh is shared out for its own balance, so a cell and its parent may live on different
//: ranks. But all meshes are cut along the same curve through the cells, and a `CellId` sorts in
//: the order of that curve, with a parent just before its children. So the coarse cell that holds a
//: fine one is the last whose id is not larger. The same search among the ranks' first cells finds
//: whom to ask.
#pragma once

#include <deal.II/base/mpi.h>
#include <deal.II/grid/cell_id.h>

#include <boost/serialization/vector.hpp>

#include <map>

namespace course {

/// The entry of the ordered `map` that has the last key not larger than `id`.
template <typename Map>
auto &last_up_to(Map &map, const dealii::CellId &id)
{
  return *std::prev(map.upper_bound(id));
}

/// The ranks by their first cells. Each rank passes a map with its own cells as the keys.
template <typename Map>
std::map<dealii::CellId, unsigned> ranks_by_first_cell(const Map &mine)
{
  std::vector<dealii::CellId> my_first;
  if (!mine.empty())
    my_first.push_back(mine.begin()->first);
  std::map<dealii::CellId, unsigned> ranks;
  unsigned rank = 0;
  for (const auto &first : dealii::Utilities::MPI::all_gather(MPI_COMM_WORLD, my_first)) {
    if (!first.empty())
      ranks[first[0]] = rank;
    ++rank;
  }
  return ranks;
}

} // namespace course
