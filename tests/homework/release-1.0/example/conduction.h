/// @file
/// The operator of -div(K grad u). For both sides.
//: The two sides meet in one header, which includes neither deal.II nor Kokkos. A solver needs
//: only `vmult`.
#pragma once

#include "step-05-helmholtz/solver_vector.h"

// Only what is in namespace course can cross from one side to the other.
namespace course::fibres {

inline constexpr int dim = 3;    ///< of the domain
inline constexpr int degree = 3; ///< of the element

/// Heat conduction along radial fibres.
struct Conduction {
  MatrixFree<dim> matrix_free; ///< the cells

  /// Sets `dst` to the product with `src`.
  void vmult(SolverVector<double> &dst, const SolverVector<double> &src) const;
  /// The integrals of the heat source times each shape function.
  SolverVector<double> load() const;
};

} // namespace course::fibres
