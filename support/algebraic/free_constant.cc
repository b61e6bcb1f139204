// A row is held if its entries do not add up to zero, and every row must be joined to one that is.
#include "support/algebraic/terms.h"

#include "support/errors.h"

#include <deal.II/base/mpi.h>

#include <algorithm>
#include <numeric>

namespace course {

void require_no_free_constant(const std::vector<Term> &terms, const std::size_t n)
{
  // Rows that this rank's terms join have the same leader.
  std::vector<Index> leaders(n);
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto leader = [&](Index i) {
    while (leaders[i] != i)
      i = leaders[i] = leaders[leaders[i]];
    return i;
  };
  std::vector<double> sums(n), diagonal(n);
  for (const auto &[row, column, value] : terms) {
    sums[row] += value;
    diagonal[row] += row == column ? value : 0;
    const Index joined = leader(column);
    leaders[leader(row)] = joined;
  }
  for (std::vector<double> *shares : {&sums, &diagonal})
    MPI_Allreduce(MPI_IN_PLACE, shares->data(), int(n), MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);

  std::vector<int> reached(n);
  for (std::size_t i = 0; i < n; ++i)
    reached[i] = int(!(std::abs(sums[i]) <= 1e-12 * std::abs(diagonal[i])));
  // Each round takes the news across one more rank.
  for (std::ptrdiff_t before = -1, left = 0;; before = left) {
    for (Index i = 0; i < Index(n); ++i)
      reached[leader(i)] |= reached[i];
    for (Index i = 0; i < Index(n); ++i)
      reached[i] = reached[leader(i)];
    MPI_Allreduce(MPI_IN_PLACE, reached.data(), int(n), MPI_INT, MPI_MAX, MPI_COMM_WORLD);
    if ((left = std::count(reached.begin(), reached.end(), 0)) == 0)
      return;
    require(left != before,
            "nothing holds the solution on a piece of the mesh: any constant could be added to it. "
            "Give that piece Dirichlet values, or a term in u that the unrefined mesh can see.");
  }
}

} // namespace course
