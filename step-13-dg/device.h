/// @file
/// The kernels of a conservation law, as the deal.II side sees them. For both sides.
//: ## Across to the other side
//:
//: As in step 5, an interface hides the law and the degree. All that follows is compiled once for each dimension.
#pragma once

#include "step-05-helmholtz/solver_vector.h"

namespace course {

/// Of the gas: gamma, the ratio of its two specific heats. This is air's.
inline constexpr double heat_ratio = 1.4;

/// A law on one rank's cells and faces.
struct DgKernels {
  using Vector = SolverVector<double>; ///< owned entries, then ghosts, then the states outside
  virtual ~DgKernels() = default;

  /// Adds the cells' share of the residual of `u` to `r`.
  virtual void add_cell_terms(Vector &r, const Vector &u) const = 0;
  /// Adds the share of the faces in `part`.
  virtual void add_face_terms(Vector &r, const Vector &u, int part) const = 0;
  /// Adds `factor` times the inverse of the mass matrix times `r` to `u`.
  virtual void add_inverse_mass(Vector &u, double factor, const Vector &r) const = 0;
  /// Sets `rates` to those of the points, and returns the largest. It is infinite where `u` is impossible, or
  /// has a first component that is as large as `limit`.
  virtual double find_rates(Vector &rates, const Vector &u, double limit) const = 0;
};

//> `DgLoops`, `advection` and `euler`
/// The two loops of a DgSpace.
template <int dim>
struct DgLoops {
  MatrixFree<dim> cells;     ///< those that this rank owns
  MatrixFree<dim - 1> faces; ///< all of theirs
};

/// The kernels of advection. `normals` and the velocities have `dim` numbers for each point.
template <int dim>
std::unique_ptr<DgKernels> advection(const DgLoops<dim> &loops, const std::vector<double> &normals,
                                     const std::vector<double> &velocity_in_cells,
                                     const std::vector<double> &velocity_on_faces);

/// Those of Euler's equations.
template <int dim>
std::unique_ptr<DgKernels> euler(const DgLoops<dim> &loops, const std::vector<double> &normals);
//<

} // namespace course
