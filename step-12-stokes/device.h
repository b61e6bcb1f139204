/// @file
/// Makes the product of Stokes's equations from numbers on the host. For both sides.
//> `stokes`, which crosses to the other side, and `copy_block`
#pragma once

#include "step-09-boundaries/device.h"

namespace course {

/// Adds what the cells of `part` give to the product with `u` and `p`. Fixed entries of `u` count as zero,
/// unless `reads_fixed`.
using StokesProduct = std::function<void(
    SolverVector<double> &dst_u, SolverVector<double> &dst_p, const SolverVector<double> &u,
    const SolverVector<double> &p, int part, bool reads_fixed)>;

/// That product on `cells`, which have `dim` components. `pressure` lists the same cells, with one
/// degree less, or with degree 1 for both.
template <int dim>
StokesProduct stokes(const MatrixFree<dim> &cells, const CellList<dim> &pressure,
                     const Samples &viscosity);

/// Copies `n` entries of `src`, from `from` on, to those of `dst` from `to` on.
void copy_block(SolverVector<double> &dst, Index to, const SolverVector<double> &src, Index from,
                Index n);

} // namespace course
