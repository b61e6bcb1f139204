/// @file
/// Compares any matrix-free system with what deal.II assembles. deal.II side.
#pragma once

#include "step-05-helmholtz/local_operator.h"
#include "step-05-helmholtz/space.h"
#include "support/core/program.h"
#include "support/dealii_versions.h"
#include "support/oracle/assembled.h"

#include <deal.II/base/mpi.h>

namespace course {

/// The largest differences on any rank, each relative to the largest entry.
struct Differences {
  double product, diagonal, load, lift;
};

/// The entries of `vector` that this rank owns.
template <int dim>
std::vector<double> owned_entries(const Space<dim> &space, const SolverVector<double> &vector)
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

/// Compares the product, the diagonal and the lift of `A` with those of `form`, and `load` with
/// that of `source`. Boundary values of zero would prove nothing, so they are moved away from it.
template <int dim, typename System>
Differences compare_with_assembled(const Space<dim> &space, const System &A, const Form<dim> &form,
                                   const SolverVector<double> &load, const Form<dim> &source)
{
  const auto &[fixed, mapping, dof_handler, constraints, n_hanging] = space;
  const int n_q = space.degree() + 1;
  const auto largest = [&](const double x) {
    return dealii::Utilities::MPI::max(x, communicator(space.dof_handler));
  };
  const auto error = [&](const SolverVector<double> &found, const std::vector<double> &expected) {
    return largest(relative_error(owned_entries(space, found), expected));
  };
  Differences result{};

  const auto src = A.make_free_vector(random_numbers(A.matrix_free.n_dofs()));
  auto dst = A.make_vector();
  A.vmult(dst, src);
  result.product = error(dst, assembled_product(mapping, dof_handler, constraints, n_q, form,
                                                owned_entries(space, src)));
  result.diagonal =
      error(A.diagonal(), assembled_diagonal(mapping, dof_handler, constraints, n_q, form));

  double most = 0;
  for (const auto &line : constraints.get_lines())
    most = std::max(most, std::abs(line.inhomogeneity));
  most = largest(most);
  const double shift = most > 0 ? 2 * most : 1;
  const LoadAndLift expected =
      assembled_load_and_lift(mapping, dof_handler, constraints, n_q, form, source, shift);
  result.load = error(load, expected.load);

  std::vector<double> shifts(A.matrix_free.n_dofs());
  for (unsigned i = 0; i < shifts.size(); ++i)
    shifts[i] = constraints.is_constrained(global_number(&A, i)) ? shift : 0;
  SolverVector<double> g(shifts);
  g.add(1, A.lift());
  const HostFunction zero{[](const double *) { return 0.; }, true};
  std::vector<double> miss = owned_entries(space, A.right_hand_side(zero, g));
  const double scale = largest(expected.lift_scale);
  for (std::size_t i = 0; i < miss.size(); ++i)
    miss[i] = (miss[i] + expected.lift[i]) / (scale > 0 ? scale : 1);
  result.lift = largest(relative_error(miss, std::vector<double>(miss.size())));
  return result;
}

} // namespace course
