/// @file
/// The solve of Stokes's equations, with deal.II's FGMRES. deal.II side.
//: ## The solve
//:
//: GMRES makes the norm of the residual small. But our rows are forces and volumes, and their sum of squares
//: would depend on the user's units. So we divide each row by the root of its diagonal entry, in $A$ or in $M$. Then all
//: have the same unit, and honey weighs no more than water. The preconditioner takes that factor out again.
#pragma once

#include "preconditioner.h"

#include "support/problem/progress.h"

#include <deal.II/lac/solver_gmres.h>

namespace course {

/// The solution of `K x = b`. `progress` sees the scaled residual, relative to that of `b`.
template <int dim>
BlockVector solve(Progress &progress, const StokesOperator<dim> &K, const FlowBlocks<dim> &blocks,
                  BlockVector b)
{
  const BlockPreconditioner<dim> P(K, blocks);
  BlockVector x = K.make_vector(), unscaled = K.make_vector();
  const AnyPreconditioner<BlockVector> matrix{[&](BlockVector &dst, const BlockVector &src) {
    K.vmult(dst, src);
    dst.equ_product(blocks.scale, dst);
  }};
  const AnyPreconditioner<BlockVector> inverse{[&](BlockVector &dst, const BlockVector &src) {
    unscaled.equ_product(blocks.unscale, src);
    P.vmult(dst, unscaled);
  }};
  b.equ_product(blocks.scale, b);
  const double unit = b.l2_norm();
  require(std::isfinite(unit), "the data are past the range of double. Change your units.");
  b.equ(unit > 0 ? 1 / unit : 0, b);

  //: deal.II's solver needs nothing of the matrix and the preconditioner but their `vmult`. It keeps two
  //: vectors for each iteration, so after 40 or 80 we let it start afresh from where it is.

  using Wrapped = CgVector<BlockVector>;
  using Solver = dealii::SolverFGMRES<Wrapped>;
  dealii::PrimitiveVectorMemory<Wrapped> memory;
  Solver fgmres(progress, memory, fgmres_options<Solver>(blocks.basis_size()));
  Wrapped solution(x);
  fgmres.solve(matrix, solution, Wrapped::of(b), inverse);

  // Its own residual goes on falling where rounding holds up the true one.
  matrix.vmult(unscaled, x);
  unscaled.add(-1, b);
  if (const double left = unscaled.l2_norm(); !(left <= std::max(10 * progress.tolerance(), 1e-8)))
    throw Failure(printed("rounding leaves a residual of %.0e", left));
  x.equ(unit, x);
  return x;
}

} // namespace course
