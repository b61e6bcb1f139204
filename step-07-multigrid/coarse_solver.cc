//: We have no formula for the entries, only a product. As for the diagonal, we find them by
//: experiment. First we take the cells apart, by giving each its own DoFs. The matrix then has one
//: block for each cell. A single product with a 1 at DoF $j$ of *every* cell gives column $j$ of all
//: blocks, so eight products find them all. The coarse matrix cannot disagree with the kernels: they
//: have computed it.
#include "coarse_solver.h"

#include <deal.II/base/mpi.h>
#include <deal.II/lac/dynamic_sparsity_pattern.h>
#include <deal.II/lac/sparse_direct.h>

#include <boost/serialization/vector.hpp>

#include <numeric>

namespace course {
namespace {

template <int dim>
std::vector<Term> terms_of_cells(const LocalCells<dim> &level, const Factory<dim> &equation,
                                 const CellValues &cell_values)
{
  const CellList<dim> &cells = level.cells;
  CellList<dim> apart = cells;
  std::iota(apart.dof_indices.begin(), apart.dof_indices.end(), 0);
  apart.n_dofs = Index(apart.dof_indices.size());
  apart.constrained_dofs.clear();
  const LocalOperator<dim> blocks(apart, equation, cell_values);

  const auto n = Index(dofs_per_cell(cells)) * cells.components;
  std::vector<Term> terms;
  terms.reserve(apart.n_dofs * n + cells.constrained_dofs.size());
  SolverVector<double> product = blocks.make_vector();
  for (Index j = 0; j < n; ++j) {
    std::vector<double> ones(apart.n_dofs);
    for (Index i = j; i < apart.n_dofs; i += n)
      ones[i] = 1;
    blocks.vmult(product, SolverVector<double>(ones));
    const std::vector<double> entries = product.to_host();
    for (Index i = 0; i < apart.n_dofs; ++i) {
      const Index row = cells.dof_indices[i], column = cells.dof_indices[i - i % n + j];
      if (row >= 0 && column >= 0)
        terms.push_back({level.global(row), level.global(column), entries[i]});
    }
  }
  return terms;
}

//: For a small level, all ranks exchange their lists of terms, and each builds the whole matrix.
//: UMFPACK, a library for sparse elimination, factorises it. To solve, each rank writes its share of
//: the right-hand side into a vector of zeros, and one sum gives every rank the whole. It is the only
//: vector of the cycle that visits the host.

Inverse direct_inverse(const std::vector<Term> &mine, const dealii::IndexSet &owned)
{
  const auto lists = dealii::Utilities::MPI::all_gather(MPI_COMM_WORLD, mine);
  dealii::DynamicSparsityPattern entries(owned.size());
  for (const auto &terms : lists)
    for (const Term &term : terms)
      entries.add(term.row, term.column);
  dealii::SparsityPattern pattern;
  pattern.copy_from(entries);
  dealii::SparseMatrix<double> matrix(pattern);
  for (const auto &terms : lists)
    for (const Term &term : terms)
      matrix.add(term.row, term.column, term.value);
  const auto factors = std::make_shared<dealii::SparseDirectUMFPACK>();
  factors->initialize(matrix);

  return [factors, owned](std::vector<double> b) {
    dealii::Vector<double> whole(owned.size());
    for (unsigned i = 0; i < owned.n_elements(); ++i)
      whole[owned.nth_index_in_set(i)] = b[i];
    MPI_Allreduce(MPI_IN_PLACE, whole.data(), int(whole.size()), MPI_DOUBLE, MPI_SUM,
                  MPI_COMM_WORLD);
    factors->solve(whole);
    for (unsigned i = 0; i < owned.n_elements(); ++i)
      b[i] = whole[owned.nth_index_in_set(i)];
    return b;
  };
}

} // namespace

//: Elimination fills the matrix in. In 3D its work grows with the square of the size, and a hundred
//: thousand rows take minutes. So a large level goes to *algebraic multigrid*, which makes coarser
//: levels from the matrix alone, by lumping strongly coupled rows together. deal.II brings one from
//: Trilinos. Each rank then keeps only its own rows. Three digits are plenty: the rest of our cycle
//: gains only two.
//:
//: One check comes first. A body that is insulated all around can have any constant added to its
//: temperature. Its matrix is singular, and rounding would hide that from either solver.

template <int dim>
CoarseSolver::CoarseSolver(const LocalCells<dim> &level, const Factory<dim> &equation,
                           const CellValues &cell_values)
{
  const dealii::IndexSet &owned = level.partitioner->locally_owned_range();
  std::vector<Term> mine = terms_of_cells(level, equation, cell_values);
  for (const Index i : level.cells.constrained_dofs)
    mine.push_back({level.global(i), level.global(i), 1});
  require_no_free_constant(mine, owned.size());

  if (has_algebraic_multigrid && owned.size() / level.cells.components > (dim == 2 ? 40000 : 6000))
    inverse = algebraic_inverse(std::move(mine), owned, level.cells.components);
  else
    inverse = direct_inverse(mine, owned);
}

template CoarseSolver::CoarseSolver(const LocalCells<2> &, const Factory<2> &, const CellValues &);
template CoarseSolver::CoarseSolver(const LocalCells<3> &, const Factory<3> &, const CellValues &);

} // namespace course
