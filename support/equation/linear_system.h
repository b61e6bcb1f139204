/// @file
/// Solves a user's equation on any number of ranks, with multigrid. deal.II side. Link `equations`.
#pragma once

#include "any_equation.h"
#include "solution.h"

#include <deal.II/distributed/tria.h>

namespace course {

/// The whole of a `main`: starts MPI and Kokkos, runs `body`, and returns the exit status. An error
/// on any rank ends all ranks with one message.
int run_on_ranks(int argc, char **argv, const std::function<void()> &body);

/// As `printf`, but only the first rank prints.
[[gnu::format(printf, 1, 2)]] void print(const char *format, ...);

/// An equation on a space, with its multigrid levels. All ranks must make the same calls.
template <int dim>
class LinearSystem {
public:
  /// `space` must outlive it, and have a `parallel::distributed::Triangulation` on all ranks.
  /// Throws an InputError if the equation is not linear, not elliptic, or leaves a constant free.
  LinearSystem(const Space<dim> &space, const AnyEquation<dim> &equation);

  /// The solver stops when it estimates the error at this share of the solution.
  double tolerance = 1e-10;

  /// The solution for the equation's own source. Throws a Failure if the solver gives up.
  Solution<dim> solve() const;

  /// The solution for the source `f` in its place.
  Solution<dim> solve(const typename Solution<dim>::Function &f) const;

  /// Compares the kernels with a matrix that deal.II assembles from the weak form, and prints the
  /// differences. Throws a Failure if one is more than rounding.
  void verify() const;

private:
  struct Parts;
  std::shared_ptr<const Parts> parts;
};

} // namespace course
