/// @file
/// The options that name a region or a boundary, as functions for each id. deal.II side.
#pragma once

#include "step-03-fe-evaluation/matrix_free.h"
#include "support/problem/problem.h"

#include <map>

namespace course {

/// Two numbers that a value must lie between.
struct Bounds {
  double lower = -HUGE_VAL; ///< is not allowed itself
  double upper = HUGE_VAL;  ///< likewise
};

/// A function that may be another one in each material.
template <int dim>
class ByRegion {
public:
  /// From all uses of `option`, of which the later wins, and else from `otherwise`. A value that is
  /// not strictly inside the `bounds` throws an InputError. So does an unknown name.
  ByRegion(const Problem<dim> &problem, const std::string &option, const std::string &otherwise,
           Bounds bounds = {}, int component = 0);

  /// The value at `x`, in a cell with that material id.
  double operator()(unsigned material, const dealii::Point<dim> &x) const;

  /// Whether the option names some materials, and leaves others with the default.
  bool leaves_default() const;

  /// Whether each material has one value throughout.
  bool is_constant() const;

  /// The values at the points of `cells`, which `matrix_free` holds. If it `is_constant`, a cell
  /// gets one for all of its points.
  template <typename Number>
  std::vector<double> at_points(const MatrixFree<dim, Number> &matrix_free,
                                const CellList<dim> &cells) const;

private:
  std::map<unsigned, std::shared_ptr<const Expression<dim>>> functions;
  std::shared_ptr<const Expression<dim>> fallback;
  bool is_given = false;
  std::string option;
  Bounds bounds;
  double length;
};

/// One use of an option that names a boundary.
template <int dim>
struct Condition {
  std::string option;                ///< without its dashes
  std::vector<Expression<dim>> data; ///< its formulas
  Ids ids;                           ///< where it holds: less those that a later one has taken
};

/// All uses of the `options`, in the user's order. Throws an InputError at an unknown name.
template <int dim>
std::vector<Condition<dim>> conditions_of(const Problem<dim> &problem,
                                          const std::set<std::string> &options);

/// A sentence on each option that later ones cover entirely, which is seldom meant. The options of
/// one of the `groups` cover each other. They name regions `in_cells`, and else boundaries.
template <int dim>
std::vector<std::string> covered_options(const Problem<dim> &problem,
                                         const std::vector<std::set<std::string>> &groups,
                                         bool in_cells);

/// The point with these `dim` coordinates.
template <int dim>
dealii::Point<dim> point_at(const double *x)
{
  dealii::Point<dim> point;
  for (int d = 0; d < dim; ++d)
    point[d] = x[d];
  return point;
}

} // namespace course
