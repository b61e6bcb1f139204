/// @file
/// A user's data at the points of cells and faces, and what multigrid needs of them. deal.II side.
#pragma once

#include "step-05-helmholtz/discretization.h"
#include "step-07-multigrid/v_cycle.h"
#include "step-09-boundaries/device.h"
#include "support/boundaries/by_name.h"
#include "support/mesh/second_order.h"

#include <numeric>

namespace course {

/// `function(id, x, normal)` on the `wanted` faces of `cells`. They need no ghosts but those of the
/// border cells, so they follow those, in one launch.
template <int dim, typename Wanted, typename Function>
FaceSamples<dim> on_faces(const CellList<dim> &cells, const Wanted &wanted,
                          const Function &function)
{
  FaceSamples<dim> samples{list_faces<dim>(cells, wanted, border), {}};
  const auto &[faces, flat, points] = samples.list;
  for (const FacePoint &point : points)
    samples.values.push_back(function(faces[point.index / (points.size() / faces.size())].id,
                                      point_at<dim>(point.x), point_at<dim>(point.normal)));
  return samples;
}

/// The entries of `samples` for item `i` of `n`.
inline std::pair<Samples::const_iterator, Samples::const_iterator>
entries_of(const Samples &samples, const std::size_t i, const std::size_t n)
{
  const auto each = std::ptrdiff_t(samples.size() / n);
  return {samples.begin() + std::ptrdiff_t(i) * each,
          samples.begin() + std::ptrdiff_t(i + 1) * each};
}

/// A point just inside `cell`, from `x` on its surface. A formula may jump at a face.
template <typename CellIterator, int dim>
dealii::Point<dim> just_inside(const CellIterator &cell, const dealii::Point<dim> &x)
{
  // Far from the origin, a coordinate's last digit may be longer than our usual step.
  const double step = std::min(0.01, 1e-9 + 1e-14 * x.norm() / cell->minimum_vertex_distance());
  return x + step * (centre_of(cell) - x);
}

/// The means of `samples` in this rank's cells, by their active_cell_index.
template <int dim>
std::vector<double> cell_means(const Space<dim> &space, const Samples &samples)
{
  const dealii::QGauss<dim> gauss(space.degree() + 1);
  std::vector<double> means(space.dof_handler.get_triangulation().n_active_cells());
  const std::vector<Cell<dim>> cells = owned_cells(space.dof_handler);
  for (std::size_t c = 0; c < cells.size(); ++c) {
    const auto [begin, end] = entries_of(samples, c, cells.size());
    means[cells[c]->active_cell_index()] =
        end == begin + 1 ? *begin : std::inner_product(begin, end, gauss.get_weights().begin(), 0.);
  }
  return means;
}

/// Whether a level's `cells` are those of the mesh of `space`. All ranks must call it.
template <int dim>
bool has_finest_mesh(const Space<dim> &space, const CellList<dim> &cells)
{
  return dealii::Utilities::MPI::sum(std::uint64_t(cells.size()), MPI_COMM_WORLD) ==
         space.dof_handler.get_triangulation().n_global_active_cells();
}

/// Whether they have its degree too.
template <int dim>
bool is_finest(const Space<dim> &space, const CellList<dim> &cells)
{
  return int(cells.nodes.size()) == space.degree() + 1 && has_finest_mesh(space, cells);
}

/// The number of refinements after which `k` differs by at most 100 times within any cell. If no
/// number is enough, one more than the mesh has.
template <int dim>
int level_of_jumps(const Space<dim> &space, const Samples &k)
{
  const dealii::Triangulation<dim> &mesh = space.dof_handler.get_triangulation();
  std::vector<std::vector<std::pair<double, double>>> ranges;
  for (unsigned level = 0; level < mesh.n_levels(); ++level)
    ranges.emplace_back(mesh.n_raw_cells(level), std::pair(HUGE_VAL, 0.));
  const std::vector<Cell<dim>> cells = owned_cells(space.dof_handler);
  int needed = 0;
  for (std::size_t c = 0; c < cells.size(); ++c) {
    const auto [begin, end] = entries_of(k, c, cells.size());
    const auto [least, most] = std::minmax_element(begin, end);
    for (typename dealii::Triangulation<dim>::cell_iterator cell = cells[c];;
         cell = cell->parent()) {
      auto &range = ranges[cell->level()][cell->index()];
      range = {std::min(range.first, *least), std::max(range.second, *most)};
      if (range.second > 100 * range.first)
        needed = std::max(needed, cell->level() + 1);
      if (cell->level() == 0)
        break;
    }
  }
  return dealii::Utilities::MPI::max(needed, MPI_COMM_WORLD);
}

/// A level with a jump inside its cells corrects badly. So the cycle stops above `jump_level`, if the
/// direct solver can take a mesh of that size. And a mesher leaves flat cells, which want a longer
/// smoother.
template <int dim>
CycleSettings cycle_settings(const Discretization<dim> &space, const int jump_level)
{
  const double n_roots = space.dof_handler.get_triangulation().n_cells(0);
  CycleSettings settings =
      space.problem.options.mesh_is_file() ? CycleSettings{7, 30} : CycleSettings();
  settings.enough_cells =
      std::uint64_t(std::min(std::ldexp(n_roots, dim * jump_level), dim == 2 ? 16384. : 4096.));
  return settings;
}

/// One option's values on a mesh, and on multigrid's levels below it. All ranks must make the same calls.
template <int dim>
class OnLevels {
public:
  /// Both must outlive it.
  OnLevels(const ByRegion<dim> &given, const Space<dim> &space) : given(given), space(space) {}

  /// The values on a level's `cells`. The finest must be the first to ask. A coarse level's few
  /// points could miss a thin layer, so there a formula gives way to its means over the cells.
  template <typename Number>
  Samples on(const MatrixFree<dim, Number> &matrix_free, const CellList<dim> &cells,
             const CellValues &from_finest) const
  {
    if (!finest)
      finest = given.at_points(matrix_free, cells);
    if (is_finest(space, cells))
      return *finest;
    return given.is_constant() ? given.at_points(matrix_free, cells)
                               : from_finest(cell_means(space, *finest));
  }

  /// The least and the largest of them.
  std::pair<double, double> range() const
  {
    namespace MPI = dealii::Utilities::MPI;
    const auto [least, most] = std::minmax_element(finest->begin(), finest->end());
    return {MPI::min(finest->empty() ? HUGE_VAL : *least, MPI_COMM_WORLD),
            MPI::max(finest->empty() ? 0 : *most, MPI_COMM_WORLD)};
  }

  /// Their level_of_jumps().
  int jump_level() const { return given.is_constant() ? 0 : level_of_jumps(space, *finest); }

private:
  const ByRegion<dim> &given;
  const Space<dim> &space;
  mutable std::optional<Samples> finest;
};

} // namespace course
