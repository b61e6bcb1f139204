// The part of WatertightMapping that only a distributed mesh needs. It is slow to compile.
#include "support/mesh/watertight_mapping.h"

#include "support/dealii_versions.h"

#include <deal.II/grid/grid_tools.h>

#include <boost/serialization/vector.hpp>

namespace course {

template <int dim>
void WatertightMapping<dim>::update_ghost_cells() const
{
  using Points = std::vector<dealii::Point<dim>>;
  if (moved->mesh == nullptr ||
      !dealii::Utilities::MPI::max(int(!moved->points.empty()), communicator(*moved->mesh)))
    return;
  dealii::GridTools::exchange_cell_data_to_ghosts<Points>(
      *moved->mesh,
      [&](const auto &cell) {
        const auto found = moved->points.find(cell->active_cell_index());
        return found == moved->points.end() ? Points() : found->second;
      },
      [&](const auto &cell, const Points &points) {
        if (!points.empty())
          moved->points[cell->active_cell_index()] = points;
      });
}

/// @cond
template void WatertightMapping<2>::update_ghost_cells() const;
template void WatertightMapping<3>::update_ghost_cells() const;
/// @endcond

} // namespace course
