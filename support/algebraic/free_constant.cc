// A row is held if its entries do not add up to zero, and every row must be joined to one that is.
#include "support/algebraic/terms.h"

#include "support/core/groups.h"
#include "support/errors.h"

#include <deal.II/base/mpi.h>

#include <algorithm>

namespace course {

void require_no_free_constant(const std::vector<Term> &terms, const std::size_t n)
{
  Groups rows(n); // Those that this rank's terms join.
  std::vector<double> sums(n), diagonal(n);
  for (const auto &[row, column, value] : terms) {
    sums[row] += value;
    diagonal[row] += row == column ? value : 0;
    rows.join(row, column);
  }
  for (std::vector<double> *shares : {&sums, &diagonal})
    MPI_Allreduce(MPI_IN_PLACE, shares->data(), int(n), MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);

  std::vector<int> reached(n);
  for (std::size_t i = 0; i < n; ++i)
    reached[i] = int(!(std::abs(sums[i]) <= 1e-12 * std::abs(diagonal[i])));
  // Each round takes the news across one more rank.
  for (std::ptrdiff_t before = -1, left = 0;; before = left) {
    for (Index i = 0; i < Index(n); ++i)
      reached[rows.leader(i)] |= reached[i];
    for (Index i = 0; i < Index(n); ++i)
      reached[i] = reached[rows.leader(i)];
    MPI_Allreduce(MPI_IN_PLACE, reached.data(), int(n), MPI_INT, MPI_MAX, MPI_COMM_WORLD);
    if ((left = std::count(reached.begin(), reached.end(), 0)) == 0)
      return;
    require(left != before,
            "nothing holds the solution on a piece of the mesh: any constant could be added to it. "
            "Give that piece Dirichlet values, or a term in u that the unrefined mesh can see.");
  }
}

} // namespace course
