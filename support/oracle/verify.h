/// @file
/// What `--verify` and `--time-operator` do with a system. deal.II side.
#pragma once

#include "step-01-tensor/runtime.h"
#include "step-05-helmholtz/discretization.h"
#include "support/core/program.h"
#include "support/core/timing.h"
#include "support/dealii_versions.h"
#include "support/oracle/assembled.h"

#include <deal.II/base/mpi.h>

namespace course {

/// The entries of `vector` that this rank owns.
template <int dim>
std::vector<double> owned_entries(const Discretization<dim> &space,
                                  const SolverVector<double> &vector)
{
  std::vector<double> entries = vector.to_host();
  entries.resize(space.dof_handler.n_locally_owned_dofs());
  return entries;
}

/// The number in deal.II of entry `i` of a distributed system's vectors.
template <typename System>
auto global_number(const System *A, const unsigned i)
    -> decltype(A->partitioner->local_to_global(i))
{
  return A->partitioner->local_to_global(i);
}

/// On one process, that is `i`.
inline unsigned global_number(const void *, const unsigned i)
{
  return i;
}

/// Compares the two parts of the right-hand side with deal.II's. The user's data may be zero, and
/// would then prove nothing. So f is our own, and the boundary values are moved away from zero.
template <int dim, typename System>
void verify_right_hand_side(const Discretization<dim> &space, const System &A,
                            const Form<dim> &form, Cycle &cycle)
{
  const auto largest = [&](const double x) {
    return dealii::Utilities::MPI::max(x, communicator(space.dof_handler));
  };
  const double length =
      space.problem.diameter() + space.dof_handler.get_triangulation().begin(0)->vertex(0).norm();
  const auto f = [=](const double *x) {
    return 2 + std::sin((3 * x[0] + 5 * x[1] + 7 * x[dim - 1]) / length);
  };
  double most = 0;
  for (const auto &line : space.constraints.get_lines())
    most = std::max(most, std::abs(line.inhomogeneity));
  most = largest(most);
  const double shift = most > 0 ? 2 * most : 1;
  const LoadAndLift expected = assembled_load_and_lift<dim>(
      space.mapping, space.dof_handler, space.constraints, space.problem.options.degree + 1, form,
      [&](dealii::Point<dim> x) { return f(&x[0]); }, shift);

  SolverVector<double> g(A.matrix_free.n_dofs());
  const auto load = owned_entries(space, A.right_hand_side({f}, g));
  cycle.load_error = largest(relative_error(load, expected.load));

  std::vector<double> shifts(A.matrix_free.n_dofs());
  for (unsigned i = 0; i < shifts.size(); ++i)
    shifts[i] = space.constraints.is_constrained(global_number(&A, i)) ? shift : 0;
  g = SolverVector<double>(shifts);
  g.add(1, A.lift());
  const HostFunction zero{[](const double *) { return 0.; }, true};
  std::vector<double> miss = owned_entries(space, A.right_hand_side(zero, g));
  const double scale = largest(expected.lift_scale);
  for (std::size_t i = 0; i < miss.size(); ++i)
    miss[i] = (miss[i] + expected.lift[i]) / scale;
  cycle.lift_error = largest(relative_error(miss, std::vector<double>(miss.size())));
}

/// Compares the operator, its diagonal, the load and the lift with what deal.II assembles.
template <int dim, typename System>
void verify(const Discretization<dim> &space, const System &A, Cycle &cycle)
{
  const auto &[problem, mapping, dof_handler, constraints, n_hanging] = space;
  const Form<dim> form{[&](const auto &x) { return space.problem.coefficient().value(x); }, 1};
  const int n_q = problem.options.degree + 1;
  const auto error = [&](const SolverVector<double> &found, const std::vector<double> &expected) {
    return dealii::Utilities::MPI::max(relative_error(owned_entries(space, found), expected),
                                       communicator(space.dof_handler));
  };

  const auto src = A.make_free_vector(random_numbers(A.matrix_free.n_dofs()));
  auto dst = A.make_vector();
  A.vmult(dst, src);
  cycle.operator_error = error(dst, assembled_product(mapping, dof_handler, constraints, n_q, form,
                                                      owned_entries(space, src)));
  cycle.diagonal_error =
      error(A.diagonal(), assembled_diagonal(mapping, dof_handler, constraints, n_q, form));
  verify_right_hand_side(space, A, form, cycle);
}

/// The DoFs a second of the fastest of 15 products, on the slowest rank.
template <int dim, typename System>
double product_rate(const Discretization<dim> &space, const System &A)
{
  const auto src = A.make_free_vector(std::vector<double>(A.matrix_free.n_dofs(), 1.));
  auto dst = A.make_vector();
  const double seconds = best_time(15, [&] {
    A.vmult(dst, src);
    fence();
  });
  return double(space.dof_handler.n_dofs()) /
         dealii::Utilities::MPI::max(seconds, communicator(space.dof_handler));
}

} // namespace course
