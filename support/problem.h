/// @file
/// The mesh and the data of -Laplace u + a u = f, as the options describe them. Link `driver`.
#pragma once

#include "support/expression.h"
#include "support/options.h"

#include <deal.II/fe/mapping_q.h>
#include <deal.II/grid/tria.h>
#include <deal.II/lac/vector.h>

#include <functional>
#include <optional>
#include <string>

namespace course {

/// Makes and refines the mesh, and holds the problem's functions. For dim 2 and 3.
template <int dim>
class Problem {
public:
  /// Fills the empty `mesh`, which may be a distributed one, and refines it `options.refinements`
  /// times. Its whole boundary has the id 0. A run that would outgrow the memory or the index type
  /// is refused first, with an InputError. `mesh` must outlive the problem.
  Problem(const Options &options, dealii::Triangulation<dim> &mesh);

  /// Of the elements' degree on the ball and the shell, and of degree 1 elsewhere.
  const dealii::MappingQ<dim> &mapping() const { return cell_mapping; }

  /// The coefficient a. Without `--coefficient`, it is 10 / (0.05 + 2 |x|^2).
  const Expression<dim> &coefficient() const { return a; }

  /// The right-hand side f.
  const Expression<dim> &rhs() const { return f; }

  /// The values of u on the boundary.
  const Expression<dim> &boundary() const { return g; }

  /// Whether `--exact` was given.
  bool has_exact() const { return u.has_value(); }

  /// The exact solution, if the problem `has_exact`.
  const Expression<dim> &exact() const { return u.value(); }

  /// Fills in an error indicator for each active cell. The vector comes with the right size.
  using Estimator = std::function<void(dealii::Vector<float> &)>;

  /// The refinement between two cycles: of all cells, of those that `--refine-where` picks, or,
  /// with `--refine adaptive`, of those whose indicator is at least a quarter of the largest.
  /// Only then is `estimate` called. On a distributed mesh, all ranks call this.
  void refine(const Estimator &estimate);

  /// Throws an InputError if the data are not zero, yet so small that CG's dot products underflow.
  /// It would then stop early, and call the solution zero. `rhs_norm` is that of its right-hand side.
  void check_scale(double rhs_norm) const;

  /// A sentence on why a solve of this problem may have failed, and what to try.
  std::string likely_cause_of_failure() const;

  /// The options that the problem was made from.
  const Options options;

private:
  dealii::Triangulation<dim> &mesh;
  double diameter;
  dealii::MappingQ<dim> cell_mapping;
  Expression<dim> a, f, g;
  std::optional<Expression<dim>> u;
};

} // namespace course
