/// @file
/// Evaluates a solution at the points, and takes it to other points. For both sides. Link `nonlinear`.
#pragma once

#include "step-11-newton/device.h"

namespace course {

/// The State of `u` at the points of `cells`, which have that many `components`. `u` must have its
/// fixed values and its ghosts.
template <int dim>
State evaluate_state(const MatrixFree<dim> &cells, int components, const SolverVector<double> &u);

/// The polynomials through `state`, at other `points`. It has `per_point` numbers at each.
State interpolate_state(const State &state, int dim, int per_point,
                        const std::vector<double> &points);

/// Its means over each cell, by the quadrature that has those 1D `weights`.
State cell_means_of_state(const State &state, int dim, int per_point,
                          const std::vector<double> &weights);

} // namespace course
