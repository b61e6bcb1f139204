/// @file
/// The value of a solution at a given place. deal.II side. Link `solution`.
#pragma once

#include "step-05-helmholtz/space.h"

#include <deal.II/fe/fe_values.h>
#include <deal.II/lac/la_parallel_vector.h>

namespace course {

/// A place in a mesh, and the cells that hold it. All ranks must make the same calls.
template <int dim>
class Probe {
public:
  /// Searches all cells of `dof_handler`. Both must outlive it. Throws an InputError if `x` lies outside the
  /// mesh; its boundary is inside.
  Probe(const dealii::Mapping<dim> &mapping, const dealii::DoFHandler<dim> &dof_handler,
        const dealii::Point<dim> &x);

  /// The value of `u` there. `u` must have its ghosts.
  double value(const dealii::LinearAlgebra::distributed::Vector<double> &u) const;

  /// The mean of `f` over those cells. It gives `n` numbers, from an FEValues for that one place.
  std::vector<double>
  mean(std::size_t n,
       const std::function<std::vector<double>(const dealii::FEValues<dim> &)> &f) const;

private:
  const dealii::Mapping<dim> &mapping;
  std::vector<std::pair<Cell<dim>, dealii::Point<dim>>> mine; // with the place in the unit cell
  unsigned n_cells = 0;                                       // on all ranks
};

/// The probes at `places`, which have `dim` coordinates or more. `space` has a mapping and a
/// `dof_handler`.
template <int dim, template <int> class AnySpace>
std::vector<Probe<dim>> find_probes(const AnySpace<dim> &space,
                                    const std::vector<std::vector<double>> &places)
{
  std::vector<Probe<dim>> probes;
  for (const std::vector<double> &place : places) {
    dealii::Point<dim> x;
    for (int d = 0; d < dim; ++d)
      x[d] = place[d];
    probes.emplace_back(space.mapping, space.dof_handler, x);
  }
  return probes;
}

} // namespace course
