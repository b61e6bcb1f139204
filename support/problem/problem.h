/// @file
/// The mesh and the data of -Laplace u + a u = f, as the options describe them. Link `driver`.
#pragma once

#include "support/cli/options.h"
#include "support/core/gpu_memory.h"
#include "support/mesh/names.h"
#include "support/problem/expression.h"
#include "support/problem/problem_size.h"

#include <deal.II/fe/mapping.h>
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
  /// times. Its ids are those of `names`. A run that would outgrow the memory or the index type
  /// is refused first, with an InputError; with a `gpu`, its memory counts too. `mesh` must outlive
  /// the problem. If given, `prepare` may change the unrefined mesh.
  Problem(const Options &options, dealii::Triangulation<dim> &mesh, GpuProbe gpu = {},
          const std::function<void(const MeshNames &)> &prepare = {});

  /// The elements' degree on the ball and the shell, 2 on a file's curved cells, and else 1.
  int mapping_degree() const;

  /// About the size of the domain.
  double diameter() const { return length; }

  /// The memory that a solve on the present mesh is expected to take.
  Footprint footprint() const;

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

  /// Throws an InputError if the data are not zero, yet so small that their integrals underflow.
  /// `size` is that of the right-hand side over the diagonal.
  void check_scale(double size) const;

  /// How much worse than its residual a solution may be, because the coefficient jumps between the
  /// quadrature points of one cell. Such a cell has functions that its diagonal does not speak for.
  /// Throws a Failure if double precision cannot hold them. Call it after the operator's set-up.
  double blindness(const dealii::Mapping<dim> &mapping) const;

  /// A sentence on why a solve of this problem may have failed, and what to try.
  std::string likely_cause_of_failure() const;

  /// The options that the problem was made from.
  const Options options;

  /// The names of the mesh's boundaries and regions.
  const MeshNames names;

private:
  bool is_round() const { return options.mesh == "ball" || options.mesh == "shell"; }
  Extent extent(double n_cells) const;
  Resources resources() const;

  dealii::Triangulation<dim> &mesh;
  GpuProbe gpu;
  double length;
  Expression<dim> a, f, g;
  std::optional<Expression<dim>> u;
};

} // namespace course
