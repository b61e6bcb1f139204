/// @file
/// The kernels that the operator tests need beside those of steps 4 and 5. For both sides.
#pragma once

#include "step-03-fe-evaluation/matrix_free.h"

#include <functional>

namespace course::test {

/// The terms of (a u, v) + (grad u, grad v).
enum class Terms { mass, laplace, both };

/// Step 3's operator for one set of sizes, with hanging nodes unless `dim` is 1.
template <int dim>
struct OperatorKernel {
  int degree, n_q;
  bool single; ///< whether it computes in float
  /// The product with `src`, for a(x) = 1 + `curvature` |x|^2.
  std::vector<double> (*apply)(const CellList<dim> &, Scatter, Terms, double curvature,
                               const std::vector<double> &src);
};

/// Both precisions, with p + 1, p + 2 and 2p points.
template <int dim>
std::vector<OperatorKernel<dim>> operator_kernels();

/// The products of that operator, for Q2 with 4 points and a = 1, at team sizes from one up to the
/// usual. On a CPU the usual size is one.
std::vector<std::vector<double>> apply_at_team_sizes(const CellList<3> &,
                                                     const std::vector<double> &src);

/// The product of its mass term, as if 2^30 batches came before these cells.
std::vector<double> apply_far_into_the_arrays(const CellList<3> &, const std::vector<double> &src);

/// The vector of (u x . grad w, v), by two FEEvaluations at once. For Q1 with 2 points.
std::vector<double> couple_two_fields(const CellList<2> &, const std::vector<double> &u,
                                      const std::vector<double> &w);

/// Sets up the policy NoConstraints for these cells.
void ignore_constraints(const CellList<2> &);

/// The number of batches that hold both a cell with a mask and one without.
int count_mixed_batches(const MatrixFree<3> &, const CellList<3> &);

/// The centres of the cells, each added to the two entries that MappedPoint::cell names.
std::vector<double> centres_by_cell(const MatrixFree<2> &);

/// For each batch, 1 if it has no constrained DoF and else 0.
std::vector<int> free_batches(const MatrixFree<2> &);

/// How often a launch adds to an entry that another of its threads adds to as well.
int count_collisions(const MatrixFree<3> &);

/// Of the vectors that `action` allocates on the device: how many, and how many it leaves behind.
struct Allocations {
  int made = 0, left = 0;
};
Allocations watch_vectors(const std::function<void()> &action);

} // namespace course::test
