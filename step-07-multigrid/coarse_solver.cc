//: This is the classical assembly, and the only one outside the oracle. Each rank lists the entries
//: of its own cells, and all ranks exchange their lists.
#include "coarse_solver.h"

#include <deal.II/base/mpi.h>
#include <deal.II/base/quadrature_lib.h>
#include <deal.II/fe/fe_values.h>
#include <deal.II/lac/dynamic_sparsity_pattern.h>
#include <deal.II/lac/sparse_direct.h>

#include <boost/serialization/vector.hpp>

namespace course {
namespace {

/// One term of a matrix entry.
struct Term {
  dealii::types::global_dof_index row, column;
  double value;

  template <typename Archive>
  void serialize(Archive &archive, unsigned)
  {
    archive &row &column &value;
  }
};

template <int dim>
std::vector<Term> assemble_own_cells(const Discretization<dim> &space)
{
  using namespace dealii;
  FEValues<dim> fe(space.mapping, space.dof_handler.get_fe(), QGauss<dim>(2),
                   update_values | update_gradients | update_JxW_values | update_quadrature_points);
  std::vector<types::global_dof_index> dofs(fe.dofs_per_cell);
  std::vector<Term> terms;
  for (const auto &cell : space.dof_handler.active_cell_iterators()) {
    if (!cell->is_locally_owned())
      continue;
    fe.reinit(cell);
    cell->get_dof_indices(dofs);
    std::vector<double> a(fe.n_quadrature_points);
    space.problem.coefficient().value_list(fe.get_quadrature_points(), a);
    for (const unsigned i : fe.dof_indices())
      for (const unsigned j : fe.dof_indices()) {
        double sum = 0;
        for (const unsigned q : fe.quadrature_point_indices())
          sum += (fe.shape_grad(i, q) * fe.shape_grad(j, q) +
                  a[q] * fe.shape_value(i, q) * fe.shape_value(j, q)) *
                 fe.JxW(q);
        if (!space.constraints.is_constrained(dofs[i]) &&
            !space.constraints.is_constrained(dofs[j]))
          terms.push_back({dofs[i], dofs[j], sum});
      }
  }
  for (const auto i : space.dof_handler.locally_owned_dofs())
    if (space.constraints.is_constrained(i))
      terms.push_back({i, i, 1});
  return terms;
}

} // namespace

//: From all lists, each rank builds the whole matrix. UMFPACK, a library for sparse elimination,
//: factorises it.

template <int dim>
CoarseSolver::CoarseSolver(const Discretization<dim> &space, const double scale)
    : factors(std::make_shared<dealii::SparseDirectUMFPACK>()),
      owned(space.dof_handler.locally_owned_dofs())
{
  require(space.n_hanging == 0,
          "the coarsest level has hanging nodes. Start from a conforming mesh.");
  const auto lists = dealii::Utilities::MPI::all_gather(MPI_COMM_WORLD, assemble_own_cells(space));
  dealii::DynamicSparsityPattern entries(owned.size());
  for (const auto &terms : lists)
    for (const Term &term : terms)
      entries.add(term.row, term.column);
  dealii::SparsityPattern pattern;
  pattern.copy_from(entries);
  dealii::SparseMatrix<double> matrix(pattern);
  for (const auto &terms : lists)
    for (const Term &term : terms)
      matrix.add(term.row, term.column, scale * term.value);
  factors->initialize(matrix);
}

//: To solve, each rank writes its share of the right-hand side into a vector of zeros, and one sum
//: gives every rank the whole. It is the only vector of the cycle that visits the host.

std::vector<double> CoarseSolver::solve(std::vector<double> b) const
{
  dealii::Vector<double> whole(owned.size());
  for (unsigned i = 0; i < owned.n_elements(); ++i)
    whole[owned.nth_index_in_set(i)] = b[i];
  MPI_Allreduce(MPI_IN_PLACE, whole.data(), int(whole.size()), MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  factors->solve(whole);
  for (unsigned i = 0; i < owned.n_elements(); ++i)
    b[i] = whole[owned.nth_index_in_set(i)];
  return b;
}

template CoarseSolver::CoarseSolver(const Discretization<2> &, double);
template CoarseSolver::CoarseSolver(const Discretization<3> &, double);

} // namespace course
