/// @file
/// What follows from a solid's displacement: norms, probes, reactions and error indicators.
/// deal.II side. Link `vectors`.
#pragma once

#include "step-05-helmholtz/discretization.h"
#include "support/equation/point_values.h"
#include "support/vectors/solid.h"

namespace course {

/// A displacement on one mesh. All ranks must make the same calls.
template <int dim>
class SolidResults {
public:
  /// Adds the shares of some cells in the integrals (stress(grad u), grad v) to its second argument.
  using InnerForces = std::function<void(const MatrixFree<dim> &, SolverVector<double> &,
                                         const SolverVector<double> &u)>;

  /// Throws an InputError if a probe lies outside the mesh. All arguments must outlive it.
  SolidResults(const Solid<dim> &solid, const Discretization<dim> &nodes,
               const VectorSpace<dim> &space);

  typename VectorSpace<dim>::Field u; ///< the displacement
  double load_factor = 1;             ///< the share of the loads that it is in balance with

  /// A row of the table that holds the counts of cells and DoFs.
  Cycle sizes() const;

  /// Enters the norms, the probes and the forces in `cycle`. Throws a Failure if those do not balance.
  void enter(Cycle &cycle, const InnerForces &inner_forces) const;

  /// An indicator of each cell's error, from the jumps of the traction.
  void estimate(dealii::Vector<float> &indicators) const;

private:
  struct Component;
  using Face = dealii::FEFaceValuesBase<dim>;
  std::vector<std::vector<dealii::Tensor<1, dim>>>
  gradients(const dealii::FEValuesBase<dim> &fe) const;
  std::vector<double> tractions(const Face &fe) const;
  std::vector<double> given_tractions(unsigned id, const Face &fe) const;
  Forces forces(const InnerForces &inner_forces) const;

  const Solid<dim> &solid;
  const Discretization<dim> &nodes;
  const VectorSpace<dim> &space;
  std::vector<Probe<dim>> probes;
};

} // namespace course
