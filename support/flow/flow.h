/// @file
/// The data of step 12 as the options give them, and its two spaces. deal.II side. Link `flow`.
#pragma once

#include "step-10-elasticity/vector_space.h"
#include "support/boundaries/samples.h"
#include "support/problem/progress.h"

namespace course {

/// A named_command() with step 12's options.
Command flow_command(std::string name, std::string summary);

/// The data of -div(nu grad u) + grad p = f, div u = 0. A boundary without a velocity is an outflow.
template <int dim>
struct Flow {
  /// Throws an InputError at a name that the mesh lacks. `problem` and its `mesh` must outlive it.
  Flow(const Problem<dim> &problem, const dealii::Triangulation<dim> &mesh);

  /// The condition that holds on the boundary `id`, or null at an outflow.
  const Condition<dim> *velocity_on(unsigned id) const;
  /// One for each component of each `--velocity`, on the mesh as it is now. All ranks must call it.
  std::vector<Support<dim>> supports() const;

  const Problem<dim> &problem;                   ///< the mesh's names, and the options
  const dealii::Triangulation<dim> &mesh;        ///< as it is now
  const ByRegion<dim> viscosity;                 ///< nu
  const std::vector<Condition<dim>> velocities;  ///< in the user's order
  std::vector<ByRegion<dim>> force;              ///< f, component by component
  std::vector<Expression<dim>> exact;            ///< likewise, if it is known
  std::optional<Expression<dim>> exact_pressure; ///< if it is known
  std::vector<std::string> remarks;              ///< on options that have no effect
};

/// The spaces of a Flow on one mesh. All ranks must make the same calls.
template <int dim>
struct FlowSpaces {
  /// `flow` must outlive it.
  FlowSpaces(const Flow<dim> &flow, const dealii::Triangulation<dim> &mesh);

  /// The shares of the velocity's cells, which `matrix_free` holds, in the load.
  SolverVector<double> load(const MatrixFree<dim> &matrix_free) const;
  /// The watch on a solve.
  Progress progress() const;

  const Flow<dim> &flow;                    ///< the data
  const Discretization<dim> nodes;          ///< of one component of the velocity
  const Discretization<dim> pressure_nodes; ///< of the pressure
  const VectorSpace<dim> velocity;          ///< with its boundary values
  const VectorSpace<dim> pressure;          ///< with none
  const OnLevels<dim> viscosity;            ///< at the velocity's points, and below
};

} // namespace course
