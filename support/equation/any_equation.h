/// @file
/// A user's equation, in the form in which it crosses to the deal.II side. For both sides.
#pragma once

#include "step-05-helmholtz/local_operator.h"

namespace course {

/// What an equation's weak form is like on the cells of one rank.
struct Inspection {
  bool is_definite;             ///< whether it is symmetric and nowhere negative
  double weakest, strongest;    ///< bounds on the size of the diffusion and the reaction together
  std::vector<double> matrices; ///< if asked for, the form as `Form::matrices` has it
  std::vector<double> sources;  ///< if asked for, f at each point
};

/// A linear equation for one unknown function. make_equation() makes it, and LinearSystem takes it.
template <int dim>
struct AnyEquation {
  /// A form in both precisions.
  struct Factories {
    Factory<dim, double> in_double; ///< for the solver, and for the coarsest level
    Factory<dim, float> in_float;   ///< for multigrid
  };

  Factory<dim> whole;      ///< the form, whatever it is like
  Factories definite_part; ///< its symmetric diffusion, and the size of its term in u v
  Factories own;           ///< from the equation's `store` and `apply`, if it has them

  /// Throws an InputError unless the form is one that we can solve on these cells.
  std::function<Inspection(const MatrixFree<dim> &, const CellValues &, bool with_tables)> inspect;
  /// The cells' shares of the integrals of the source times each shape function.
  std::function<SolverVector<double>(const MatrixFree<dim> &, const CellValues &)> load;
};

} // namespace course
