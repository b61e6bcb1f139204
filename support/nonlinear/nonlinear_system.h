/// @file
/// A law on any number of ranks, with multigrid for its Jacobian. deal.II side. Link `nonlinear`.
#pragma once

#include "step-05-helmholtz/solve.h"
#include "support/nonlinear/models.h"

namespace course {

/// Newton's method cannot go on under this load. All ranks throw it. The message is half a sentence.
struct NoEquilibrium : Failure {
  using Failure::Failure;
};

/// The residual and the Jacobian of a Model on one mesh. All ranks must make the same calls.
template <int dim>
class NonlinearSystem {
public:
  using Vector = DistributedVector<double>; ///< on the device

  /// All arguments must outlive it, and `model` must have moved to them.
  NonlinearSystem(const Model<dim> &model, const Discretization<dim> &nodes,
                  const VectorSpace<dim> &space);
  NonlinearSystem(const NonlinearSystem &) = delete;

  /// A vector of zeros.
  Vector make_vector() const { return A.make_vector(); }

  /// The residual of `u`, which has its fixed values, under that share of the load.
  Vector residual(const Vector &u, double load);

  /// Makes `A` the Jacobian at `u`, and leaves the preconditioner behind.
  void set_state(const Vector &u, double load);
  /// The same, with the preconditioner. Throws a NoEquilibrium if there can be none.
  void linearise(const Vector &u, double load);

  /// About the error that goes with the residual `r`.
  double error(const Vector &r) const;

  /// The Jacobian's inverse times `r`, up to that `share` of it. Throws a NoEquilibrium if CG fails.
  Vector solve(const Vector &r, double share);

  /// Takes the fixed values of the equilibrium `u` from one load to another, and lets the others follow.
  void move_boundary(Vector &u, double from, double to);

  /// Throws a NoEquilibrium if a corner of a cell is inside out.
  void require_right_side_out(const Vector &u, double load);

  /// Enters the counts of steps and the time in `cycle`, which has a NewtonRecord.
  void enter(const Stopwatch &clock, Cycle &cycle) const;

  const Model<dim> &model;          ///< the law and its data
  const Discretization<dim> &nodes; ///< the scalar space
  const VectorSpace<dim> &space;    ///< that of the solution
  State state;                      ///< that the Jacobian was last made for
  DistributedOperator<dim> A;       ///< the Jacobian

private:
  template <typename Number>
  Factory<dim, Number> on_levels() const;
  State state_on(const CellList<dim> &cells, const CellValues &from_finest) const;
  State rest(const CellList<dim> &cells) const;
  SolverVector<double> with_ghosts(const Vector &u) const;
  void update_preconditioner();
  [[noreturn]] void blame_levels();
  std::string inverted_cell(const Vector &u, const dealii::Quadrature<dim> &points) const;

  GhostExchange<double> exchange;
  Vector loads, inverse_diagonal;
  SolverVector<double> g;
  bool has_values; // whether any of g is not zero
  CellOperator inner_forces;
  double residual_load = -1, state_load = 0;
  std::vector<double> means; // of the state, in each cell
  bool levels_rest = false;  // whether those below the finest ignore the state
  std::shared_ptr<VCycle> v_cycle;
  AnyPreconditioner<Vector> M;
  unsigned n_solves = 0, n_iterations = 0;
  std::pair<double, std::string> inverted; // the last load that has turned a cell over, and which
};

} // namespace course
