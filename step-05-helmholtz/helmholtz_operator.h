/// @file
/// The operator of -Laplace u + a u. For both sides.
//: ## The operator
//:
//: To a solver, a matrix is anything with a `vmult`, which is deal.II's name for the product with a
//: vector. Ours also gives its diagonal and a right-hand side. The degree is a plain number here,
//: and turns into a template parameter just before a launch.
//:
//: This header is for both sides, so it hides the equation's stored numbers behind a pointer to
//: `Matrices`. `add_product` is the cell loop alone, which step 6 will run one `part` at a time.
#pragma once

#include "solver_vector.h"

#include <functional>

namespace course {

/// A function that only the host can evaluate.
struct HostFunction {
  std::function<double(const double *x)> at; ///< the value at a point with `dim` coordinates
  bool is_constant = false;                  ///< whether one call is enough
};

/// The matrix of (grad u, grad v) + (a u, v), with the rows of the identity for constrained DoFs.
template <int dim, typename Number = double>
class HelmholtzOperator {
public:
  using Vector = SolverVector<Number>; ///< what it acts on

  /// Sets up on `cells`, with degree + 1 points. An empty `a` means 10 / (0.05 + 2 |x|^2).
  HelmholtzOperator(const CellList<dim> &cells, const HostFunction &a,
                    Scatter scatter = Scatter::automatic);

  /// Sets `dst` to the product with `src`.
  void vmult(Vector &dst, const Vector &src) const;

  /// Adds to `dst` what the cells of `part` give to the product with `src`. Its fixed entries
  /// count as zero, unless `reads_fixed`.
  void add_product(Vector &dst, const Vector &src, int part, bool reads_fixed = false) const;

  /// The matrix's diagonal.
  Vector diagonal() const;

  /// The vector of (f, v) - (grad g, grad v) - (a g, v), with zeros for constrained DoFs.
  /// `g` holds the boundary values at the fixed DoFs, and zero at the free ones.
  Vector right_hand_side(const HostFunction &f, const Vector &g) const;

  /// A vector of zeros.
  Vector make_vector() const { return Vector(matrix_free.n_dofs()); }

  /// A vector with the entries `values`, and zeros at the constrained DoFs.
  Vector make_free_vector(const std::vector<double> &values) const;

  /// The cells that it loops over.
  MatrixFree<dim, Number> matrix_free;

private:
  struct Matrices;
  std::shared_ptr<const Matrices> matrices;
};

} // namespace course
