/// @file
/// A solver for the coarsest level. deal.II side.
//: ## The coarsest level
//:
//: For the cube the coarsest level has at most 100 cells. But a mesh from Gmsh may have ten thousand,
//: and a smoother would never finish the job there. That is why this one level has a matrix after all.
#pragma once

#include "step-05-helmholtz/local_operator.h"
#include "step-06-mpi/partition.h"
#include "support/algebraic/terms.h"

namespace course {

/// Solves on a distributed level: exactly if it is small, and else to three digits. All ranks must make the same calls.
class CoarseSolver {
public:
  /// Assembles the matrix of `equation`. Throws an InputError if it leaves a constant free.
  template <int dim>
  CoarseSolver(const LocalCells<dim> &level, const Factory<dim> &equation,
               const CellValues &cell_values);

  /// The solution for the right-hand side `b`. In both, the owned entries come first.
  std::vector<double> solve(std::vector<double> b) const { return inverse(std::move(b)); }

private:
  Inverse inverse;
};

} // namespace course
