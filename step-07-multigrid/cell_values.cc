//> The means, across ranks
#include "cell_values.h"
#include "owners.h"

#include <deal.II/grid/tria_accessor.h>
#include <deal.II/grid/tria_iterator.h>

#include <boost/serialization/utility.hpp>

namespace course {
namespace {

template <int dim>
std::vector<double> means(const dealii::Triangulation<dim> &finest,
                          const dealii::Triangulation<dim> &level,
                          const std::vector<double> &values)
{
  std::map<dealii::CellId, double> sums;
  for (const auto &cell : level.active_cell_iterators())
    if (cell->is_locally_owned())
      sums[cell->id()] = 0;
  const auto ranks = ranks_by_first_cell(sums);

  // A cell weighs as much as its share of the reference volume.
  std::map<unsigned, std::vector<std::pair<dealii::CellId, double>>> shares;
  for (const auto &cell : finest.active_cell_iterators())
    if (cell->is_locally_owned())
      shares[last_up_to(ranks, cell->id()).second].emplace_back(
          cell->id(), std::ldexp(values[cell->active_cell_index()], -dim * cell->level()));
  for (const auto &from_rank : dealii::Utilities::MPI::some_to_some(MPI_COMM_WORLD, shares))
    for (const auto &[id, share] : from_rank.second)
      last_up_to(sums, id).second += share;

  std::vector<double> result;
  for (const auto &cell : level.active_cell_iterators())
    if (cell->is_locally_owned())
      result.push_back(std::ldexp(sums[cell->id()], dim * cell->level()));
  return result;
}

} // namespace

template <int dim>
CellValues cell_values(const dealii::Triangulation<dim> &finest,
                       const dealii::Triangulation<dim> &level)
{
  return [&finest, &level](const std::vector<double> &values) {
    if (values.size() != finest.n_active_cells())
      throw InputError("per_cell got " + std::to_string(values.size()) + " values, and needs " +
                       std::to_string(finest.n_active_cells()) +
                       ". Give mesh.n_active_cells() of them, after the last refinement.");
    if (&level != &finest)
      return means(finest, level, values);
    std::vector<double> mine;
    for (const auto &cell : finest.active_cell_iterators())
      if (cell->is_locally_owned())
        mine.push_back(values[cell->active_cell_index()]);
    return mine;
  };
}

template decltype(cell_values<2>) cell_values<2>;
template decltype(cell_values<3>) cell_values<3>;

} // namespace course
