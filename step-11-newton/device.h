/// @file
/// A law, in the form in which it crosses to the deal.II side. For both sides.
//: ## Across to the other side
//:
//: Newton's method needs two things of a law: its residual, and the kernels of its Jacobian at a state.
//: The state stays on the device, and the deal.II side only passes it around.
#pragma once

#include "step-10-elasticity/device.h"

#include <tuple>

namespace course {

/// A solution at the points of some cells: the numbers of a StateTable.
struct State {
  std::shared_ptr<const SolverVector<double>> numbers; ///< on the device
  std::vector<double>
      points; ///< in [0, 1], along each axis. A single one stands for the whole cell.
};

/// What a law's members are made from, in their order.
using Parameters = std::vector<Samples>;

/// Adds the cells' shares of an operator, applied to its second argument, to its first. Fixed entries count.
using CellOperator = std::function<void(SolverVector<double> &, const SolverVector<double> &)>;

/// What follows from a law.
template <int dim>
struct AnyLaw {
  /// Makes the kernels of the Jacobian, in one precision.
  template <typename Number>
  using Jacobian = std::function<std::shared_ptr<const Kernels<Number>>(
      const MatrixFree<dim, Number> &, const Parameters &, const State &)>;

  std::function<CellOperator(const MatrixFree<dim> &, const Parameters &)>
      residual;                                           ///< without the loads
  std::tuple<Jacobian<double>, Jacobian<float>> jacobian; ///< for the solver, and for multigrid
};

/// Gelfand's law. Its parameter is lambda.
template <int dim>
AnyLaw<dim> gelfand();

/// The neo-Hookean law. Its parameters are E and nu.
template <int dim>
AnyLaw<dim> neo_hooke();

/// Its stress P, for the `gradient` of a displacement.
Matrix3 neo_hooke_stress(double young, double poisson, const Matrix3 &gradient);

/// Its Jacobian in the two forms of tangents.h, by their names.
template <int dim>
std::vector<std::pair<std::string, CellOperator>>
other_tangents(const MatrixFree<dim> &cells, const Parameters &parameters, const State &state);

} // namespace course
