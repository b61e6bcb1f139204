/// @file
/// The finest level's diagonal, and the units that it suggests for the cycle. deal.II side.
//: ## The cycle's own units
//:
//: A float ends near $10^{-38}$ and $10^{38}$, and the user's units may lie anywhere. So the cycle
//: works on $s A$, with a factor $s$ that puts the diagonal's smallest and largest entries on either
//: side of 1. If they lie so far apart that no $s$ leaves room for the residual, it runs in double.
#pragma once

#include "device.h"

#include "step-06-mpi/distributed_operator.h"

namespace course {

/// What a V-cycle needs to know of the diagonal of A. All ranks must construct it.
struct Diagonal {
  const SolverVector<double> &inverse; ///< of the diagonal of A
  double scale = 1;                    ///< the factor s
  double contrast = 1;                 ///< the largest entry over the smallest

  /// From the operator's `inverse_diagonal`, which must outlive it. Only its free DoFs count.
  template <int dim>
  Diagonal(const DistributedOperator<dim> &A, const SolverVector<double> &inverse_diagonal)
      : inverse(inverse_diagonal)
  {
    SolverVector<double> copy = A.make_vector();
    copy.equ(1, inverse_diagonal);
    auto [least, most] = positive_range(A.make_free_vector(std::move(copy)));
    least = dealii::Utilities::MPI::min(least, MPI_COMM_WORLD);
    most = dealii::Utilities::MPI::max(most, MPI_COMM_WORLD);
    if (most > 0) {
      scale = std::sqrt(least) * std::sqrt(most);
      contrast = most / least;
    }
  }

  /// `level`, for the operator s A. That is a sum over quadrature points, so we scale their weights.
  template <int dim>
  LocalCells<dim> scaled(LocalCells<dim> level) const
  {
    for (double &weight : level.cells.weights)
      weight *= std::pow(scale, 1. / dim);
    return level;
  }

  /// Whether single precision has the range for the cycle.
  bool fits_float() const { return contrast < 1e10; }
};

} // namespace course
