/// @file
/// What `--verify`, `--time-operator` and `--timeline` do with a solid. deal.II side. Link `vectors`.
#pragma once

#include "step-05-helmholtz/discretization.h"
#include "support/core/timing.h"
#include "support/vectors/solid.h"

namespace course {

/// With `--time-operator` or `--timeline`, times the product of `A`. `clock` has run since the set-up
/// began. All ranks must call it.
template <int dim>
void time_operator(const Discretization<dim> &nodes, const DistributedOperator<dim> &A,
                   const Stopwatch &clock, Cycle &cycle);

/// The same. And with `--verify`, compares the product, the diagonal, the load and the lift with
/// those that deal.II assembles for Hooke's law.
template <int dim>
void examine(const Solid<dim> &solid, const Discretization<dim> &nodes,
             const VectorSpace<dim> &space, const DistributedOperator<dim> &A,
             const Stopwatch &clock, Cycle &cycle);

} // namespace course
