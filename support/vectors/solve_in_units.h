/// @file
/// CG on data of about the size 1, whatever the user's units. deal.II side.
#pragma once

#include "step-06-mpi/distributed_operator.h"
#include "support/core/text.h"
#include "support/equation/krylov.h"
#include "support/problem/progress.h"

namespace course {

/// The source zero, for a right-hand side that is all lift.
inline HostFunction no_source()
{
  return {[](const double *) { return 0.; }, true};
}

/// The norm of `M` times `residual`, which for multigrid is about the error. `M` sees a vector of
/// about the size 1, as a cycle in float needs.
template <int dim, typename Inverse, typename Vector>
double error_for(const DistributedOperator<dim> &A, const Inverse &M,
                 const Vector &inverse_diagonal, const Vector &residual)
{
  const double unit = residual.l1_norm(inverse_diagonal) / double(A.partitioner->size());
  if (unit == 0 || !std::isfinite(unit))
    return unit;
  Vector scaled = A.make_vector(), z = A.make_vector();
  scaled.equ(1 / unit, residual);
  M.vmult(z, scaled);
  return unit * z.l2_norm();
}

/// The solution of `A u = b`. `progress` sees its error, relative to itself.
template <int dim, typename Inverse, typename Vector>
Vector solve_in_units(Progress &progress, const DistributedOperator<dim> &A, const Inverse &M,
                      const Vector &inverse_diagonal, Vector b, const Problem<dim> &problem)
{
  Vector u = A.make_vector(), r = A.make_vector();
  const double unit = error_for(A, M, inverse_diagonal, b);
  require(unit == 0 || (unit > 1e-150 && unit < 1e150),
          "the data are past the range of double. Change your units.");
  if (unit == 0) {
    progress.check(0, 0);
    return u;
  }
  b.equ(1 / unit, b);
  solve_definite(progress, A, u, b, M);

  // CG's own residual goes on falling where rounding holds up the true one.
  A.vmult(r, u);
  r.sadd(-1, 1, b);
  if (const double left = error_for(A, M, inverse_diagonal, r);
      !(left <= std::max(10 * problem.options.tolerance, 1e-6) * std::max(1., u.l2_norm())))
    throw Failure(printed("rounding leaves an error of about %.0e in the solution", left));
  u.equ(unit, u);
  return u;
}

} // namespace course
