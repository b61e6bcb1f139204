// The one file that includes Trilinos's solvers, which are slow to compile.
#include "support/algebraic/terms.h"

#ifdef DEAL_II_WITH_TRILINOS

#include <deal.II/base/mpi.h>
#include <deal.II/lac/trilinos_precondition.h>
#include <deal.II/lac/trilinos_sparse_matrix.h>
#include <deal.II/lac/trilinos_vector.h>

#include <boost/serialization/vector.hpp>

#include <algorithm>
#include <numeric>

namespace course {
namespace {

namespace Trilinos = dealii::TrilinosWrappers;

/// The terms of this rank's rows, from all ranks. Each rank owns one range of rows.
std::vector<Term> own_rows(std::vector<Term> terms, const dealii::IndexSet &owned)
{
  namespace MPI = dealii::Utilities::MPI;
  std::vector<Index> ends = MPI::all_gather(MPI_COMM_WORLD, Index(owned.n_elements()));
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  const auto others = std::partition(terms.begin(), terms.end(),
                                     [&](const Term &term) { return owned.is_element(term.row); });
  std::map<unsigned, std::vector<Term>> parcels;
  for (auto term = others; term != terms.end(); ++term)
    parcels[std::upper_bound(ends.begin(), ends.end(), term->row) - ends.begin()].push_back(*term);
  terms.erase(others, terms.end());
  for (const auto &[sender, parcel] : MPI::some_to_some(MPI_COMM_WORLD, parcels))
    terms.insert(terms.end(), parcel.begin(), parcel.end());
  return terms;
}

class AlgebraicSolver {
public:
  AlgebraicSolver(std::vector<Term> terms, const dealii::IndexSet &owned, const int components)
      : owned(owned), matrix(owned, MPI_COMM_WORLD, 27 * components)
  {
    std::sort(terms.begin(), terms.end(), [](const Term &a, const Term &b) {
      return std::pair(a.row, a.column) < std::pair(b.row, b.column);
    });
    std::vector<dealii::types::global_dof_index> columns;
    std::vector<double> values;
    for (std::size_t i = 0; i < terms.size(); ++i) {
      if (columns.empty() || Index(columns.back()) != terms[i].column) {
        columns.push_back(terms[i].column);
        values.push_back(0);
      }
      values.back() += terms[i].value;
      if (i + 1 == terms.size() || terms[i + 1].row != terms[i].row)
        matrix.set(terms[i].row, std::exchange(columns, {}), std::exchange(values, {}), false);
    }
    terms = std::vector<Term>();
    matrix.compress(dealii::VectorOperation::insert);

    Trilinos::PreconditionAMG::AdditionalData settings;
    settings.aggregation_threshold = 0.02; // Do not join nodes across a jump, or along a flat cell.
    if (components > 1) {
      const std::size_t n = owned.n_elements();
      settings.constant_modes.assign(components, std::vector<bool>(n));
      for (std::size_t i = 0; i < n; ++i)
        settings.constant_modes[i * components / n][i] = true;
    }
    cycle.initialize(matrix, settings);
  }

  /// CG measures the error in the energy, which no scaling of the rows can fool.
  std::vector<double> solve(std::vector<double> b) const
  {
    Trilinos::MPI::Vector r(owned, MPI_COMM_WORLD), x(r), z(r), p(r), Ap(r);
    std::copy_n(b.begin(), owned.n_elements(), r.begin());
    cycle.vmult(p, r);
    const double at_start = r * p;
    double now = at_start;
    for (int step = 0; step < 200 && std::abs(now) > 1e-6 * std::abs(at_start); ++step) {
      matrix.vmult(Ap, p);
      const double length = now / (p * Ap);
      x.add(length, p);
      r.add(-length, Ap);
      cycle.vmult(z, r);
      const double before = std::exchange(now, r * z);
      p.sadd(now / before, z);
    }
    std::copy(x.begin(), x.end(), b.begin());
    return b;
  }

private:
  dealii::IndexSet owned;
  Trilinos::SparseMatrix matrix;
  Trilinos::PreconditionAMG cycle;
};

} // namespace

Inverse algebraic_inverse(std::vector<Term> terms, const dealii::IndexSet &owned,
                          const int components)
{
  return [solver = std::make_shared<const AlgebraicSolver>(own_rows(std::move(terms), owned), owned,
                                                           components)](std::vector<double> b) {
    return solver->solve(std::move(b));
  };
}

} // namespace course

#endif
