/// @file
/// What a LinearSystem's solve gives. deal.II side. Link `equations`.
#pragma once

#include "step-05-helmholtz/space.h"

#include <deal.II/lac/la_parallel_vector.h>

namespace course {

/// A finite element function on the host. All ranks must make the same calls, and get the same
/// answers.
template <int dim>
struct Solution {
  /// A function of a place.
  using Function = std::function<double(const dealii::Point<dim> &)>;

  const Space<dim> &space; ///< its DoFs
  /// With the constrained entries, and with the ghosts that deal.II's functions need.
  dealii::LinearAlgebra::distributed::Vector<double> values;
  unsigned iterations; ///< that the solver took

  /// The L2 norm of the difference from `exact`.
  double l2_error(const Function &exact) const;

  /// The value at `x`. Throws an InputError if that lies outside the mesh.
  double value(const dealii::Point<dim> &x) const;

  /// Writes `name`.pvtu for ParaView, and beside it a .vtu for each rank.
  void write(const std::string &name) const;
};

} // namespace course
