/// @file
/// Preconditioners that need only the product and the diagonal. deal.II side.
//: ## Jacobi and Chebyshev
//:
//: Back on the deal.II side, we build the preconditioners from `vmult` and the vector operations.
//: They are templates on the operator, which also names its vector type. Jacobi divides by the
//: diagonal. `invert` also counts the negative entries that it meets. A positive definite matrix
//: has none on its diagonal, so we throw a `Failure`, which ends the program with a message.
#pragma once

#include "solver_vector.h"

#include "support/core/cg.h"
#include "support/core/program.h"
#include "support/errors.h"

namespace course {

/// Multiplies by the inverse of an operator's diagonal.
template <typename Operator>
struct Jacobi {
  using Vector = typename Operator::Vector; ///< what it acts on
  Vector inverse_diagonal;                  ///< one over each diagonal entry

  /// Throws a Failure if an entry of the diagonal is negative.
  explicit Jacobi(const Operator &A) : inverse_diagonal(A.diagonal())
  {
    if (inverse_diagonal.invert() > 0)
      throw Failure("the operator has a negative diagonal entry");
  }

  /// Copies an `inverse` that is already known.
  Jacobi(const Operator &A, const Vector &inverse) : inverse_diagonal(A.make_vector())
  {
    inverse_diagonal.equ(1, inverse);
  }

  /// Sets `dst` to `src` over the diagonal.
  void vmult(Vector &dst, const Vector &src) const { dst.equ_product(1, inverse_diagonal, src); }
};

//: Chebyshev needs the largest eigenvalue of $\operatorname{diag}(A)^{-1} A$, and CG can tell us.
//: The coefficients of its first ten steps form a small matrix, whose extreme eigenvalues are close
//: to the operator's. We start from noise, so that every eigenvector takes part. CG weighs entry
//: $i$ by $1 / A_{ii}$, so `over_root` makes the noise there as large as $\sqrt{A_{ii}}$: else CG would
//: overlook a region with a large coefficient. In a long vector the random numbers may repeat. The
//: eigenvalues have the mean 1, so the largest is at least 1, even if there is no free DoF to ask.
//:
//: `run_cg` calls deal.II's CG. Its first argument says when to stop: after ten steps, or once the
//: residual has fallen by $10^{-5}$. The two `false` turn off deal.II's log. Its last argument says
//: how to measure a residual, and who listens for the eigenvalues.

/// An estimate, from below, of the largest eigenvalue of `A` preconditioned with `jacobi`.
template <typename Operator>
double largest_eigenvalue(const Operator &A, const Jacobi<Operator> &jacobi)
{
  using Vector = typename Operator::Vector;
  const std::vector<double> random =
      random_numbers(std::min<Index>(A.matrix_free.n_dofs(), 200003));
  const Vector noise = A.make_free_vector(jacobi.inverse_diagonal.over_root(random));
  Vector x = A.make_vector(), z = A.make_vector();

  double largest = 1;
  const auto size = [&](const Vector &r) {
    jacobi.vmult(z, r);
    return std::sqrt(r * z);
  };
  const auto listen = [&](const std::vector<double> &eigenvalues) {
    for (const double eigenvalue : eigenvalues)
      largest = std::max(largest, eigenvalue);
  };
  dealii::IterationNumberControl ten_steps(10, 1e-5 * size(noise), false, false);
  run_cg(ten_steps, A, x, noise, jacobi, {size, listen});
  return largest;
}

//: The estimate is a little low, and an eigenvalue above the interval would be amplified, not
//: damped. So we add a fifth. `iterate` is our recurrence for $\rho_k$ and $x_{k+1}$, with
//: `center()` for $c$. Each step is one product and one pass over the vectors, with no dot product:
//: nothing ever waits for the device. That pass is `chebyshev_step`, which is the formula for
//: $x_{k+1}$ entry by entry. It writes the result over $x_{k-1}$. Then `swap` lets the two vectors
//: trade their entries, without a copy.
//:
//: The `degree` here is the polynomial's, which is the number of steps. CG calls `vmult`. Step 7
//: will also call `improve`, which starts from a guess.

/// A fixed number of steps of the Chebyshev iteration, with Jacobi inside.
template <typename Operator>
class Chebyshev {
public:
  using Vector = typename Operator::Vector; ///< what it acts on

  /// Damps the eigenvalues between the largest and that over `range`, by a polynomial of `degree`.
  explicit Chebyshev(const Operator &A, const int degree = 5, const double range = 15)
      : Chebyshev(A, Jacobi<Operator>(A), degree, range)
  {
  }

  /// The same, for one who has the diagonal already.
  Chebyshev(const Operator &A, Jacobi<Operator> inner, const int degree = 5,
            const double range = 15)
      : A(A), jacobi(std::move(inner)), degree(degree), upper(1.2 * largest_eigenvalue(A, jacobi)),
        lower(upper / range), previous(A.make_vector()), product(A.make_vector())
  {
  }

  /// Sets `x` to an approximate solution of A `x` = `b`, starting from zero.
  void vmult(Vector &x, const Vector &b) const
  {
    x.equ_product(1 / center(), jacobi.inverse_diagonal, b);
    previous = 0;
    iterate(x, b);
  }

  /// The same, starting from the `x` that is given.
  void improve(Vector &x, const Vector &b) const
  {
    step(x, b, 0, 1 / center());
    iterate(x, b);
  }

private:
  double center() const { return (upper + lower) / 2; }

  /// All steps after the first.
  void iterate(Vector &x, const Vector &b) const
  {
    const double radius = (upper - lower) / 2;
    double rho = radius / center();
    for (int k = 1; k < degree; ++k) {
      const double next = 1 / (2 * center() / radius - rho);
      step(x, b, next * rho, 2 * next / radius);
      rho = next;
    }
  }

  /// The new iterate overwrites the one before last, and then the two trade names.
  void step(Vector &x, const Vector &b, const double momentum, const double factor) const
  {
    A.vmult(product, x);
    previous.chebyshev_step(momentum, factor, x, jacobi.inverse_diagonal, b, product);
    x.swap(previous);
  }

  const Operator &A;
  Jacobi<Operator> jacobi;
  int degree;
  double upper, lower;
  mutable Vector previous, product;
};

} // namespace course
