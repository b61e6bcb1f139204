/// @file
/// A distributed matrix as lists of terms, and two jobs on it. deal.II side. Link `multigrid`.
#pragma once

#include "step-03-fe-evaluation/cell_list.h"

#include <deal.II/base/index_set.h>

#include <functional>

namespace course {

/// One term of a matrix entry. Any rank may have terms of any entry.
struct Term {
  Index row;    ///< a global number
  Index column; ///< likewise
  double value; ///< is added there

  /// For messages.
  template <typename Archive>
  void serialize(Archive &archive, unsigned)
  {
    archive &row &column &value;
  }
};

/// Takes a right-hand side to a solution. In both, the owned entries come first.
using Inverse = std::function<std::vector<double>(std::vector<double>)>;

/// Throws an InputError if a constant could be added to the solution on some of the `n` rows. All
/// ranks must call it.
void require_no_free_constant(const std::vector<Term> &terms, std::size_t n);

#ifdef DEAL_II_WITH_TRILINOS
inline constexpr bool has_algebraic_multigrid = true;
#else
/// Whether this deal.II was built with Trilinos.
inline constexpr bool has_algebraic_multigrid = false;
#endif

/// Solves to three digits with CG and algebraic multigrid. Each rank keeps only the rows that it has
/// `owned`, which come as an equal block for each of the `components`. It exists only if deal.II
/// `has_algebraic_multigrid`. All ranks must make the same calls.
Inverse algebraic_inverse(std::vector<Term> terms, const dealii::IndexSet &owned, int components);

} // namespace course
