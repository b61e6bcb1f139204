/// @file
/// What `--verify` and `--time-operator` do with a Jacobian. deal.II side. Link `nonlinear`.
#pragma once

#include "support/nonlinear/nonlinear_system.h"

namespace course {

/// Enters the time of the set-up, for which `clock` has run. Then, as the options say, compares the
/// Jacobian at a rough state with differences of the residual, or times it. With `others`, the same goes
/// for those forms of it. All ranks must call it.
template <int dim>
void examine_jacobian(NonlinearSystem<dim> &system, decltype(&other_tangents<dim>) others,
                      const Stopwatch &clock, Cycle &cycle);

} // namespace course
