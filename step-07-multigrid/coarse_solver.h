/// @file
/// A direct solver for the coarsest level. deal.II side.
//: ## The coarsest level
//:
//: For the cube the coarsest level is one cell. But a mesh from Gmsh may have ten thousand, and a
//: smoother would never finish the job there. That is why this one level has a matrix after all,
//: and each rank a copy of its factors.
#pragma once

#include "step-05-helmholtz/local_operator.h"

#include <deal.II/base/index_set.h>

namespace dealii {
class SparseDirectUMFPACK;
}

namespace course {

/// Solves exactly on a small distributed level. All ranks must make the same calls.
class CoarseSolver {
public:
  /// Assembles and factorises the matrix of `equation`. `cells` have global DoF numbers, of which
  /// this rank has the `owned`. Throws an InputError if the matrix leaves a constant free.
  template <int dim>
  CoarseSolver(const CellList<dim> &cells, const dealii::IndexSet &owned,
               const Factory<dim> &equation, const CellValues &cell_values);

  /// The solution for the right-hand side `b`. In both, the owned entries come first.
  std::vector<double> solve(std::vector<double> b) const;

private:
  std::shared_ptr<dealii::SparseDirectUMFPACK> factors;
  dealii::IndexSet owned;
};

} // namespace course
