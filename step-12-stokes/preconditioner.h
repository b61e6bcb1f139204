/// @file
/// The block preconditioner. deal.II side.
//: ## The preconditioner
//:
//: It needs two scalar operators, and we have both. Step 9's conduction, with $\nu$ as its conductivity, is one component of $A$.
//: With no conductivity and $a = 1 / \nu$, on the pressure's space, it is the mass matrix $M$. `FlowBlocks` sets them up,
//: with step 7's V-cycle for the first and step 5's Chebyshev iteration for the second.
//:
//: Step 10 put each component in a block of its own. So a component is one range of entries, and the same
//: scalar V-cycle serves all of them in turn. We have no kernel for $B^T$ alone: it is the product with
//: a velocity of zero.
#pragma once

#include "stokes_operator.h"

#include "support/flow/flow_blocks.h"

namespace course {

/// Solves approximately with the upper triangle of Stokes's matrix. All ranks must make the same calls.
template <int dim>
class BlockPreconditioner {
public:
  /// Both must outlive it.
  BlockPreconditioner(const StokesOperator<dim> &K, const FlowBlocks<dim> &blocks)
      : K(K), blocks(blocks), rest(K.make_vector()), b(blocks.viscous.make_vector()),
        x(blocks.viscous.make_vector())
  {
  }

  /// Sets `dst` to a flow whose product is about `residual`.
  void vmult(BlockVector &dst, const BlockVector &residual) const
  {
    blocks.mass_inverse.vmult(dst.p, residual.p);
    dst.p.equ(-1, dst.p);
    blocks.closed.centre(dst.p);

    dst.u = 0;
    K.vmult(rest, dst);
    rest.u.sadd(-1, 1, residual.u);

    const Index n = blocks.viscous.partitioner->locally_owned_size();
    for (int c = 0; c < dim; ++c) {
      copy_block(b, 0, rest.u, c * n, n);
      blocks.viscous_inverse.vmult(x, b);
      copy_block(dst.u, c * n, x, 0, n);
    }
  }

private:
  const StokesOperator<dim> &K;
  const FlowBlocks<dim> &blocks;
  mutable BlockVector rest;
  mutable DistributedVector<double> b, x;
};

} // namespace course
