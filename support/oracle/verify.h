/// @file
/// What `--verify` and `--time-operator` do with a system. deal.II side.
#pragma once

#include "compare.h"

#include "step-01-tensor/runtime.h"
#include "step-05-helmholtz/discretization.h"
#include "support/core/timing.h"

namespace course {

/// Compares the operator, its diagonal, the load and the lift with what deal.II assembles. The
/// user's f may be zero, and would then prove nothing, so we take one of our own.
template <int dim, typename System>
void verify(const Discretization<dim> &space, const System &A, Cycle &cycle)
{
  const double length =
      space.problem.diameter() + space.dof_handler.get_triangulation().begin(0)->vertex(0).norm();
  const auto f = [=](const double *x) {
    return 2 + std::sin((3 * x[0] + 5 * x[1] + 7 * x[dim - 1]) / length);
  };
  const Form<dim> form{[&](const auto &x) { return space.problem.coefficient().value(x); }, 1};
  const Form<dim> source{[&](dealii::Point<dim> x) { return f(&x[0]); }};
  const Differences found =
      compare_with_assembled<dim>(space, A, form, A.right_hand_side({f}, A.make_vector()), source);
  cycle.operator_error = found.product;
  cycle.diagonal_error = found.diagonal;
  cycle.load_error = found.load;
  cycle.lift_error = found.lift;
}

/// Enters the DoFs a second of the fastest of 15 products, on the slowest rank, and the norm of the
/// result. The source is the load vector of a rough function, which another code can make too.
template <int dim, typename System>
void time_product(const Discretization<dim> &space, const System &A, Cycle &cycle)
{
  const auto f = [](const double *x) { return std::sin(30 * x[0] + 50 * x[1] + 70 * x[dim - 1]); };
  const auto src = A.right_hand_side({f}, A.make_vector());
  auto dst = A.make_vector();
  const double seconds = best_time(15, [&] {
    A.vmult(dst, src);
    fence();
  });
  cycle.dofs_per_second = double(space.dof_handler.n_dofs()) /
                          dealii::Utilities::MPI::max(seconds, communicator(space.dof_handler));
  cycle.product_norm = dst.l2_norm();
}

} // namespace course
