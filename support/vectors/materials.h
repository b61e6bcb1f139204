/// @file
/// A solid's material on each level of multigrid. deal.II side.
#pragma once

#include "support/boundaries/samples.h"
#include "support/vectors/solid.h"

namespace course {

/// The material of a Solid on one mesh, and on those below it. All ranks must make the same calls.
template <int dim>
class Materials {
public:
  /// Both must outlive it.
  Materials(const Solid<dim> &solid, const Discretization<dim> &nodes) : solid(solid), nodes(nodes)
  {
  }

  /// The material on a level's `cells`. The finest must be the first to ask. A coarse level's few
  /// points could miss a thin layer, so there a formula gives way to its means over the cells.
  template <typename Number>
  Material on(const MatrixFree<dim, Number> &matrix_free, const CellList<dim> &cells,
              const CellValues &from_finest) const
  {
    if (!finest)
      finest = {solid.young.at_points(matrix_free, cells),
                solid.poisson.at_points(matrix_free, cells)};
    if (is_finest(nodes, cells))
      return *finest;
    const auto coarse = [&](const ByRegion<dim> &given, const Samples &fine) {
      return given.is_constant() ? given.at_points(matrix_free, cells)
                                 : from_finest(cell_means(nodes, fine));
    };
    return {coarse(solid.young, finest->young), coarse(solid.poisson, finest->poisson)};
  }

  /// By how much the preconditioner may underrate an error, because it misses a jump of E.
  double contrast() const
  {
    const auto [least, most] = range_of(finest->young);
    const bool sees_jumps =
        solid.problem.options.preconditioner == Preconditioner::multigrid && jump_level() == 0;
    return sees_jumps ? 1 : most / least;
  }

  /// Whether the options ask for a cycle in float, and the user's units leave it the range. It keeps
  /// E apart from the geometry, which is about h^2 / E.
  bool allow_float() const
  {
    const auto [least, most] = range_of(finest->young);
    const auto is_within = [](const double x, const double bound) {
      return x < bound && x > 1 / bound;
    };
    return solid.problem.options.mixed_precision && is_within(least, 1e13) &&
           is_within(most, 1e13) && is_within(solid.problem.diameter(), 1e6);
  }

  /// The choices for a V-cycle. Components that pull at each other want a longer smoother.
  CycleSettings cycle_settings() const
  {
    CycleSettings settings = course::cycle_settings(nodes, jump_level());
    settings.smoother_degree = 7;
    settings.smoother_range = 30;
    return settings;
  }

private:
  static std::pair<double, double> range_of(const Samples &samples)
  {
    namespace MPI = dealii::Utilities::MPI;
    const auto [least, most] = std::minmax_element(samples.begin(), samples.end());
    return {MPI::min(samples.empty() ? HUGE_VAL : *least, MPI_COMM_WORLD),
            MPI::max(samples.empty() ? 0 : *most, MPI_COMM_WORLD)};
  }

  int jump_level() const
  {
    return solid.young.is_constant() ? 0 : level_of_jumps(nodes, finest->young);
  }

  const Solid<dim> &solid;
  const Discretization<dim> &nodes;
  mutable std::optional<Material> finest;
};

} // namespace course
