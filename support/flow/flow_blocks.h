/// @file
/// The two scalar operators of which step 12's preconditioner is made. deal.II side. Link `flow`.
#pragma once

#include "step-05-helmholtz/solve.h"
#include "step-12-stokes/block_vector.h"
#include "support/boundaries/free_pieces.h"
#include "support/flow/flow.h"

namespace course {

/// The blocks on the diagonal, and their approximate inverses. All ranks must make the same calls.
template <int dim>
struct FlowBlocks {
  using Inverse = AnyPreconditioner<DistributedVector<double>>; ///< of one block

  /// `spaces` must outlive it. Throws an InputError if a piece of the mesh has no given velocity.
  explicit FlowBlocks(const FlowSpaces<dim> &spaces);

  /// How many iterations FGMRES may remember. A viscosity that varies needs more.
  unsigned basis_size() const;
  /// Sentences for the user: on the pressure's constant, and on options that have no effect.
  std::vector<std::string> remarks() const;

  const FlowSpaces<dim> &spaces;          ///< the data and the DoFs
  const DistributedSystem<dim> mass;      ///< the form (p / nu, q)
  const FreePieces<dim> closed;           ///< the pieces of the mesh that have no outflow
  const VectorSpace<dim> component;       ///< one of the velocity's
  const DistributedOperator<dim> viscous; ///< the form (nu grad u, grad v) on it
  Inverse mass_inverse;                   ///< a few steps of Chebyshev's iteration
  Inverse viscous_inverse;                ///< a V-cycle, or what `--preconditioner` says
  BlockVector scale;                      ///< one over the root of each diagonal entry
  BlockVector unscale;                    ///< that root
};

/// Throws an InputError if the given velocities bring more into one of the `closed` pieces than they
/// take out. It asks the formulas themselves, and not their values at the nodes. Also refuses such a piece of one cell.
template <int dim>
void require_balance(const FlowSpaces<dim> &spaces, const FreePieces<dim> &closed);

} // namespace course
