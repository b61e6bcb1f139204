/// @file
/// Step 11's two problems, as the options give them. deal.II side. Link `nonlinear`.
#pragma once

#include "step-05-helmholtz/discretization.h"
#include "step-10-elasticity/vector_space.h"
#include "step-11-newton/device.h"

namespace course {

/// A law, its data, and what is reported of its solution. All ranks must make the same calls.
template <int dim>
struct Model {
  /// For a function with that many `components`.
  Model(AnyLaw<dim> law, const int components) : law(std::move(law)), components(components) {}
  virtual ~Model() = default;

  const AnyLaw<dim> law; ///< the kernels
  const int components;  ///< of the solution

  /// What is fixed under the whole load, on the mesh as it is now.
  virtual std::vector<Support<dim>> supports() const = 0;
  /// Takes up a mesh, on which all other calls then work, and returns a row with its sizes.
  virtual Cycle move_to(const Discretization<dim> &nodes, const VectorSpace<dim> &space) = 0;

  /// The law's parameters on a level, under that share of the load. The finest must be the first to ask.
  virtual Parameters parameters(const MatrixFree<dim> &, const CellList<dim> &, const CellValues &,
                                double load) const = 0;
  /// The same in float.
  virtual Parameters parameters(const MatrixFree<dim, float> &, const CellList<dim> &,
                                const CellValues &, double load) const = 0;
  /// The shares of the finest cells in the part of the whole load that does not depend on u.
  virtual SolverVector<double> load(const MatrixFree<dim> &) const = 0;
  /// The choices for a V-cycle, and whether it may work in float.
  virtual std::pair<CycleSettings, bool> cycle_settings() const = 0;

  /// Enters the results for `u` in `cycle`, which has a NewtonRecord, and writes file number `c`.
  virtual void report(typename VectorSpace<dim>::Field u, Cycle &cycle, const Report &report,
                      int c) = 0;
  /// An indicator of each cell's error, for the solution that was reported last.
  virtual void estimate(const Cycle &cycle, dealii::Vector<float> &indicators) const = 0;
  /// The message for a run that has stopped short of the whole load.
  virtual std::string explain(const NewtonRecord &record) const = 0;
};

/// -Laplace u = lambda exp(u), with u = 0 on the boundary. `problem` must outlive it.
template <int dim>
std::unique_ptr<Model<dim>> gelfand_model(const Problem<dim> &problem, AnyLaw<dim> law);

/// A solid at finite strain, with step 10's options. `stress` is the same law on the host.
template <int dim>
std::unique_ptr<Model<dim>>
solid_model(const Problem<dim> &problem, const dealii::Triangulation<dim> &mesh, AnyLaw<dim> law,
            std::function<Matrix3(double, double, const Matrix3 &)> stress);

/// Step 10's options, and `--model`, `--lambda` and `--load-steps`.
Command nonlinear_command(std::string name, std::string summary);

} // namespace course
