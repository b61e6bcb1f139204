#include "point_values.h"

#include "support/core/text.h"
#include "support/mesh/second_order.h"

#include <deal.II/base/mpi.h>

#include <optional>

namespace course {
namespace {

/// Where `x` lies for `cell`, and by how many of its own lengths outside it.
template <int dim>
std::pair<dealii::Point<dim>, double> locate(const dealii::Mapping<dim> &mapping,
                                             const Cell<dim> &cell, const dealii::Point<dim> &x)
{
  dealii::Point<dim> unit;
  mapping.transform_points_real_to_unit_cell(cell, {&x, 1}, {&unit, 1});
  return {unit, std::isfinite(unit.norm()) ? dealii::GeometryInfo<dim>::distance_to_unit_cell(unit)
                                           : HUGE_VAL};
}

template <int dim>
bool has_round_boundary(const Cell<dim> &cell)
{
  for (const auto &face : cell->face_iterators())
    if (face->at_boundary() && face->manifold_id() != dealii::numbers::flat_manifold_id)
      return true;
  return false;
}

} // namespace

// A point on the boundary may lie a little outside its cell: it was typed with a few digits, or the
// cells only fit a curve. A file's curve is as good as its unrefined cells. For a manifold, we ask a
// mapping that fits far better.
template <int dim>
Probe<dim>::Probe(const dealii::Mapping<dim> &mapping, const dealii::DoFHandler<dim> &dof_handler,
                  const dealii::Point<dim> &x)
    : mapping(mapping)
{
  const double slack = Bulges<dim>::of(dof_handler.get_triangulation()) ? 3e-3 : 1e-5;
  const double tie = 1e-7; // On a face, rounding must not choose between its cells.
  std::optional<dealii::MappingQ<dim>> finer;
  double least = 1e3;
  std::multimap<double, std::pair<Cell<dim>, dealii::Point<dim>>> found;
  for (const Cell<dim> &candidate : dof_handler.active_cell_iterators()) {
    if (!candidate->is_locally_owned() ||
        x.distance(centre_of(candidate)) > 2 * candidate->diameter())
      continue;
    const auto [at, outside] = locate(mapping, candidate, x);
    bool counts = outside <= std::min(std::ldexp(slack, candidate->level()), 1.);
    if (!counts && outside < std::min(least + tie, 3.) && has_round_boundary<dim>(candidate)) {
      if (!finer)
        finer.emplace(6);
      counts = locate(*finer, candidate, x).second <= 3e-3;
    }
    if (counts) {
      least = std::min(least, outside);
      found.insert({outside, {candidate, at}});
    }
  }
  least = dealii::Utilities::MPI::min(least, MPI_COMM_WORLD);
  if (!(least < 1e3))
    throw InputError("the point " + coordinates(x, x.norm()) + " lies outside the mesh.");
  for (const auto &[outside, place] : found)
    if (outside <= least + tie)
      mine.push_back(place);
  n_cells = dealii::Utilities::MPI::sum(unsigned(mine.size()), MPI_COMM_WORLD);
}

template <int dim>
double Probe<dim>::value(const dealii::LinearAlgebra::distributed::Vector<double> &u) const
{
  double sum = 0;
  for (const auto &[cell, unit] : mine) {
    dealii::Vector<double> at_nodes(cell->get_fe().dofs_per_cell);
    cell->get_dof_values(u, at_nodes);
    for (unsigned i = 0; i < at_nodes.size(); ++i)
      sum += at_nodes[i] * cell->get_fe().shape_value(i, unit);
  }
  return dealii::Utilities::MPI::sum(sum, MPI_COMM_WORLD) / n_cells;
}

template <int dim>
std::vector<double>
Probe<dim>::mean(const std::size_t n,
                 const std::function<std::vector<double>(const dealii::FEValues<dim> &)> &f) const
{
  std::vector<double> sums(n);
  for (auto [cell, unit] : mine) {
    for (int d = 0; d < dim; ++d) // A cell may have a flat corner, where the gradient is infinite.
      unit[d] = std::clamp(unit[d], 1e-10, 1 - 1e-10);
    dealii::FEValues<dim> fe(mapping, cell->get_fe(), dealii::Quadrature<dim>(unit),
                             dealii::update_gradients | dealii::update_quadrature_points);
    fe.reinit(cell);
    const std::vector<double> values = f(fe);
    for (std::size_t i = 0; i < n; ++i)
      sums[i] += values[i] / n_cells;
  }
  MPI_Allreduce(MPI_IN_PLACE, sums.data(), int(n), MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  return sums;
}

template class Probe<2>;
template class Probe<3>;

} // namespace course
