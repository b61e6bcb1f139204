/// @file
/// Kelly's error indicator, for any law that gives a flux. deal.II side. Link `conditions`.
#pragma once

#include "step-05-helmholtz/space.h"

#include <deal.II/fe/fe_values.h>
#include <deal.II/lac/la_parallel_vector.h>

namespace course {

/// What crosses a face. Fluxes come component by component, and point by point.
template <int dim>
struct FluxLaw {
  using Face = dealii::FEFaceValuesBase<dim>; ///< set to one side of a face

  /// The flux that enters, from the solution's gradient in the cell.
  std::function<std::vector<double>(const Face &)> of_slope;
  /// The flux that is given on a boundary id. None if it is not known.
  std::function<std::vector<double>(unsigned, const Face &)> given;
  /// The factor between a slope and its flux, at a point on the surface of a cell.
  std::function<double(const typename dealii::Triangulation<dim>::cell_iterator &,
                       const dealii::Point<dim> &)>
      stiffness;
};

/// An indicator of each cell's error in the energy, up to a common factor. It measures the jumps of
/// the flux between cells, and how far it misses a given one. All ranks must call it.
template <int dim>
void estimate_errors(
    const Space<dim> &space, const FluxLaw<dim> &law,
    const std::vector<const dealii::LinearAlgebra::distributed::Vector<double> *> &components,
    dealii::Vector<float> &indicators);

} // namespace course
