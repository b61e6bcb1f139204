/// @file
/// The value of a solution at a given place. deal.II side. Link `solution`.
#pragma once

#include "step-05-helmholtz/space.h"

#include <deal.II/lac/la_parallel_vector.h>

namespace course {

/// A place in a mesh, and the cell that holds it. All ranks must make the same calls.
template <int dim>
class Probe {
public:
  /// Searches all cells. Throws an InputError if `x` lies outside the mesh; its boundary is inside.
  Probe(const Space<dim> &space, const dealii::Point<dim> &x);

  /// The value of `u` there. `u` must have its ghosts.
  double value(const dealii::LinearAlgebra::distributed::Vector<double> &u) const;

private:
  int rank = 0; // that owns the cell
  Cell<dim> cell;
  dealii::Point<dim> unit;
};

/// The probes at `places`, which have `dim` coordinates or more.
template <int dim>
std::vector<Probe<dim>> find_probes(const Space<dim> &space,
                                    const std::vector<std::vector<double>> &places)
{
  std::vector<Probe<dim>> probes;
  for (const std::vector<double> &place : places) {
    dealii::Point<dim> x;
    for (int d = 0; d < dim; ++d)
      x[d] = place[d];
    probes.emplace_back(space, x);
  }
  return probes;
}

} // namespace course
