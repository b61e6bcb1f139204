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
  Materials(const Solid<dim> &solid, const Discretization<dim> &nodes)
      : solid(solid), nodes(nodes), young(solid.young, nodes), poisson(solid.poisson, nodes)
  {
  }

  /// The material on a level's `cells`. The finest must be the first to ask.
  template <typename Number>
  Material on(const MatrixFree<dim, Number> &matrix_free, const CellList<dim> &cells,
              const CellValues &from_finest) const
  {
    return {young.on(matrix_free, cells, from_finest), poisson.on(matrix_free, cells, from_finest)};
  }

  /// By how much the preconditioner may underrate an error, because it misses a jump of E.
  double contrast() const
  {
    const auto [least, most] = young.range();
    const bool sees_jumps = solid.problem.options.preconditioner == Preconditioner::multigrid &&
                            young.jump_level() == 0;
    return sees_jumps ? 1 : most / least;
  }

  /// Whether the options ask for a cycle in float, and the user's units leave it the range. It keeps
  /// E apart from the geometry, which is about h^2 / E.
  bool allow_float() const
  {
    const auto [least, most] = young.range();
    const auto is_within = [](const double x, const double bound) {
      return x < bound && x > 1 / bound;
    };
    return solid.problem.options.mixed_precision && is_within(least, 1e13) &&
           is_within(most, 1e13) && is_within(solid.problem.diameter(), 1e6);
  }

  /// The choices for a V-cycle. Components that pull at each other want a longer smoother.
  CycleSettings cycle_settings() const
  {
    CycleSettings settings = course::cycle_settings(nodes, young.jump_level());
    settings.smoother_degree = 7;
    settings.smoother_range = 30;
    return settings;
  }

private:
  const Solid<dim> &solid;
  const Discretization<dim> &nodes;
  OnLevels<dim> young, poisson;
};

} // namespace course
