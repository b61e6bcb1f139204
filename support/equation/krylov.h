/// @file
/// Two solvers that stop on a preconditioner's estimate of the error. deal.II side.
///
/// A V-cycle turns a residual into about the error that is left. No scaling of the rows fools that
/// measure, nor does a good conductor that floats in a poor one.
#pragma once

#include "support/core/cg.h"

#include <cmath>
#include <deque>

namespace course {

/// Conjugate gradients from `x` = 0. `control` sees the norm of `M` times the residual.
template <typename Operator, typename Vector, typename Preconditioner>
void solve_definite(dealii::SolverControl &control, const Operator &A, Vector &x, const Vector &b,
                    Preconditioner &M)
{
  // CG preconditions the residual that it has just had measured, so one cycle serves both.
  struct Known {
    Vector z;
    void vmult(Vector &dst, const Vector &) const { dst.equ(1, z); }
  } known{A.make_vector()};
  const auto size = [&](const Vector &r) {
    M.vmult(known.z, r);
    return known.z.l2_norm();
  };
  run_cg(control, A, x, b, known, {size});
}

/// The same for any `A`, with a symmetric and positive definite `M`. It has the iterates of GMRES
/// in the inner product of `M`. It starts afresh after 20 steps, or up to 160 if those gain little.
template <typename Operator, typename Vector, typename Preconditioner>
void solve_general(dealii::SolverControl &control, const Operator &A, Vector &x, const Vector &b,
                   Preconditioner &M)
{
  struct Direction {
    Vector p, Ap, MAp; // The Ap are orthonormal.
  };
  Vector r = A.make_vector(), z = A.make_vector();
  unsigned step = 0;
  for (std::size_t length = 20;;) {
    A.vmult(r, x);
    r.sadd(-1, 1, b);
    M.vmult(z, r);
    const double at_start = z.l2_norm();
    if (control.check(step, at_start) != dealii::SolverControl::iterate)
      break;

    // z is updated with the errors of a cycle in float, and so is good for five digits.
    const double goal = std::max(control.tolerance(), 1e-5 * at_start);
    std::deque<Direction> earlier;
    double now = at_start;
    for (; earlier.size() < length && now > goal; ++step) {
      Direction next{A.make_vector(), A.make_vector(), A.make_vector()};
      const Vector &start = earlier.empty() ? z : earlier.back().MAp;
      next.p.equ(1 / start.l2_norm(), start); // Any other size might leave a float's range in M.
      A.vmult(next.Ap, next.p);
      for (const Direction &old : earlier) {
        const double share = old.MAp * next.Ap;
        next.p.add(-share, old.p);
        next.Ap.add(-share, old.Ap);
      }
      M.vmult(next.MAp, next.Ap);
      const double norm = std::sqrt(next.MAp * next.Ap);
      for (Vector *v : {&next.p, &next.Ap, &next.MAp})
        v->equ(1 / norm, *v);

      const double amount = next.MAp * r;
      x.add(amount, next.p);
      r.add(-amount, next.Ap);
      z.add(-amount, next.MAp);
      now = z.l2_norm();
      earlier.push_back(std::move(next));
    }
    if (now > at_start / 10 && length < 160)
      length *= 2;
  }
  if (control.last_check() == dealii::SolverControl::failure)
    throw dealii::SolverControl::NoConvergence(control.last_step(), control.last_value());
}

} // namespace course
