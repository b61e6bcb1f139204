/// @file
/// Prolongation and restriction on one rank. For both sides.
//: ## A transfer is an evaluation
//:
//: To prolongate is to evaluate a coarse function at the fine nodes. We own a class that evaluates
//: a function at points: `FEEvaluation`. Nothing says that its points must be Gauss's. Give it the
//: fine nodes, and `evaluate` is the prolongation, by step 2's rectangular sweeps, with step 4's
//: hanging nodes resolved on the way. Its transpose, `integrate`, is the restriction.
//:
//: We call a coarse cell with the fine nodes in it a *patch*.
#pragma once

#include "step-05-helmholtz/solver_vector.h"

namespace course {

/// The degree of the level below one of `degree`.
constexpr int coarser_degree(const int degree)
{
  return (degree + 1) / 2;
}

/// Interpolates between two levels on the patches of one rank.
template <int dim, typename Number>
class PatchTransfer {
public:
  using Vector = SolverVector<Number>; ///< on either level

  /// `patches` are coarse cells whose `points` are the fine nodes. `fine_indices` has the fine DoF
  /// at each point of each, or -1. No fine DoF may appear twice.
  PatchTransfer(const CellList<dim> &patches, const std::vector<int> &fine_indices);

  /// Adds the prolongation of `coarse` to `fine`.
  void prolongate_and_add(const Vector &fine, const Vector &coarse) const;
  /// Adds the restriction of `fine` to `coarse`.
  void restrict_and_add(const Vector &coarse, const Vector &fine) const;

private:
  struct Stored;
  std::shared_ptr<const Stored> stored;
};

/// The least and the largest of the positive entries of `v`. With none, the least is the larger.
std::pair<double, double> positive_range(const SolverVector<double> &v);

/// Copies the first `n` entries of `src` to `dst`, which may have another precision, times `factor`.
template <typename To, typename From>
void copy_entries(const SolverVector<To> &dst, const SolverVector<From> &src, Index n,
                  double factor = 1);

} // namespace course
