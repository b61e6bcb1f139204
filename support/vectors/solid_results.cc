#include "support/vectors/solid_results.h"

#include "step-09-boundaries/fluxes.h"
#include "support/boundaries/indicators.h"
#include "support/boundaries/samples.h"
#include "support/core/text.h"
#include "support/vectors/vector_norms.h"

namespace course {

template <int dim>
SolidResults<dim>::SolidResults(const Solid<dim> &solid, const Discretization<dim> &nodes,
                                const VectorSpace<dim> &space)
    : solid(solid), nodes(nodes), space(space),
      probes(find_probes(nodes, solid.problem.options.probes))
{
}

template <int dim>
Cycle SolidResults<dim>::sizes() const
{
  Cycle cycle = nodes.sizes();
  cycle.dofs *= dim;
  cycle.hanging_dofs *= dim;
  return cycle;
}

// For each point of `fe`, those of all components.
template <int dim>
std::vector<std::vector<dealii::Tensor<1, dim>>>
SolidResults<dim>::gradients(const dealii::FEValuesBase<dim> &fe) const
{
  std::vector<std::vector<dealii::Tensor<1, dim>>> all(fe.n_quadrature_points);
  std::vector<dealii::Tensor<1, dim>> of_one(fe.n_quadrature_points);
  for (const auto &component : u) {
    fe.get_function_gradients(component, of_one);
    for (const unsigned q : fe.quadrature_point_indices())
      all[q].push_back(of_one[q]);
  }
  return all;
}

// The stress times the normal: component by component, and point by point.
template <int dim>
std::vector<double> SolidResults<dim>::tractions(const Face &fe) const
{
  const auto at_points = gradients(fe);
  std::vector<double> result(dim * at_points.size());
  for (const unsigned q : fe.quadrature_point_indices()) {
    const Matrix3 stress = solid.stress(fe.get_cell(), fe.quadrature_point(q), at_points[q]);
    for (int i = 0; i < dim * dim; ++i)
      result[i / dim * at_points.size() + q] +=
          stress[i / dim * 3 + i % dim] * fe.normal_vector(q)[i % dim];
  }
  return result;
}

// The same, as the options give it. Where a component is fixed, it is the solution's own.
template <int dim>
std::vector<double> SolidResults<dim>::given_tractions(const unsigned id, const Face &fe) const
{
  const bool any_fixed =
      solid.is_fixed(id, 0) || solid.is_fixed(id, 1) || solid.is_fixed(id, dim - 1);
  std::vector<double> result =
      any_fixed ? tractions(fe) : std::vector<double>(dim * fe.n_quadrature_points);
  for (const unsigned q : fe.quadrature_point_indices()) {
    const auto t = solid.traction(id, fe.quadrature_point(q), fe.normal_vector(q));
    for (int c = 0; c < dim; ++c)
      if (!solid.is_fixed(id, c))
        result[c * fe.n_quadrature_points + q] = load_factor * t[c];
  }
  return result;
}

/// One component, as step 9's share_residual() wants it.
template <int dim>
struct SolidResults<dim>::Component {
  const SolidResults &results;
  const Problem<dim> &problem;
  int c;

  bool is_fixed(const unsigned id) const { return results.solid.is_fixed(id, c); }
  std::vector<double> mine(const std::vector<double> &all) const
  {
    const auto [begin, end] = entries_of(all, c, dim);
    return {begin, end};
  }
  template <typename HostVector>
  std::vector<double> flux_of_slope(const Face &fe, const HostVector &) const
  {
    // A cell may be inside out between the points that we have looked at. This is only a guess.
    std::vector<double> guess = mine(results.tractions(fe));
    std::replace_if(
        guess.begin(), guess.end(), [](const double t) { return !std::isfinite(t); }, 0);
    return guess;
  }
  template <typename HostVector>
  std::vector<double> given_flux(const unsigned id, const Face &fe, const HostVector &) const
  {
    std::vector<double> given;
    for (const unsigned q : fe.quadrature_point_indices())
      given.push_back(results.load_factor *
                      results.solid.traction(id, fe.quadrature_point(q), fe.normal_vector(q))[c]);
    return given;
  }
};

template <int dim>
Forces SolidResults<dim>::forces(const InnerForces &inner_forces) const
{
  namespace MPI = dealii::Utilities::MPI;
  const CellList<dim> &cells = space.cells.cells;
  MatrixFree<dim> unmarked;
  unmarked.reinit(without_marks(cells), {Scatter::automatic, /* store_geometry: */ false});
  std::vector<double> entries;
  for (const auto &component : u)
    entries.insert(entries.end(), component.begin(), component.end());
  const auto n = std::ptrdiff_t(entries.size() / dim);
  entries.resize(cells.n_dofs);

  const GhostExchange<double> exchange(*space.cells.partitioner);
  SolverVector<double> ghosted(entries), residual(cells.n_dofs),
      volume = solid.volume_load(unmarked, cells);
  exchange.start_update(ghosted);
  exchange.finish_update(ghosted);
  inner_forces(unmarked, residual, ghosted);
  residual.add(-load_factor, volume);
  exchange.compress(residual);
  exchange.compress(volume);
  const std::vector<double> rows = residual.to_host(), weights = volume.to_host();

  Forces forces;
  const auto add = [&](const std::string &name, const int c, const double force) {
    auto &list = forces.reactions;
    auto found = std::find_if(list.begin(), list.end(),
                              [&](const auto &entry) { return entry.first == name; });
    (found == list.end() ? list.emplace_back(name, std::vector<double>(dim)) : *found).second[c] +=
        force;
  };
  const MeshNames &names = solid.problem.names;
  double traffic = 0;
  for (int c = 0; c < dim; ++c) {
    std::vector<double> R(rows.begin() + c * n, rows.begin() + (c + 1) * n);
    const auto is_fixed = [&](const Index node) { return space.fixed[c].count(node) > 0; };
    const std::map<unsigned, double> by_id =
        share_residual(nodes, Component{*this, solid.problem, c}, u[c], R, is_fixed);

    double load = 0, held = 0;
    for (std::ptrdiff_t i = c * n; i < (c + 1) * n; ++i) {
      load += load_factor * weights[i];
      traffic += std::abs(rows[i]) + std::abs(load_factor * weights[i]);
    }
    load = MPI::sum(load, MPI_COMM_WORLD);
    for (const auto &[id, force] : by_id) {
      (solid.is_fixed(id, c) ? held : load) += force;
      for (const NamedPart &part : names.boundaries)
        if (solid.is_fixed(id, c) && part.inside == 0 && part.ids.count(id) > 0)
          add(part.name, c, force);
      if (solid.is_fixed(id, c) && solid.is_fixed(0, c)) // Only `all` reaches faces without a name.
        add("all", c, force);
    }

    // What no face has taken acts on a curve or a point.
    std::vector<double> by_support(space.supports.size());
    for (const auto &[node, where] : space.fixed[c])
      if (u[c].in_local_range(node))
        by_support[where.support] += R[u[c].get_partitioner()->global_to_local(node)];
    for (std::size_t s = 0; s < by_support.size(); ++s)
      if (space.supports[s].component == c && !space.supports[s].stretches.empty()) {
        const double force = MPI::sum(by_support[s], MPI_COMM_WORLD);
        add(solid.name_of(s), c, force);
        held += force;
      }
    forces.load.push_back(load);
    forces.imbalance.push_back(load + held);
  }
  std::sort(forces.reactions.begin(), forces.reactions.end());
  forces.noise = MPI::sum(traffic, MPI_COMM_WORLD);
  return forces;
}

template <int dim>
void SolidResults<dim>::enter(Cycle &cycle, const InnerForces &inner_forces) const
{
  // The exact solution is that of the whole load.
  measure_vector(nodes, u, load_factor == 1 ? solid.exact : std::vector<Expression<dim>>(), cycle);
  for (const Probe<dim> &probe : probes) {
    ProbeValue &found = cycle.probes.emplace_back();
    for (const auto &component : u)
      found.value.push_back(probe.value(component));
    found.stress = probe.mean(9, [&](const dealii::FEValues<dim> &fe) {
      const Matrix3 stress =
          solid.true_stress(fe.get_cell(), fe.quadrature_point(0), gradients(fe)[0]);
      return std::vector<double>(stress.begin(), stress.end());
    });
  }
  cycle.remarks = solid.remarks;

  // A rigid motion has no forces at all. Its scale is the force that a strain as large would take.
  Forces &found = cycle.forces.emplace(forces(inner_forces));
  double young = HUGE_VAL, largest = 0;
  for (const Cell<dim> &cell : owned_cells(nodes.dof_handler))
    young = std::min(young, solid.young(cell->material_id(), centre_of(cell)));
  for (const auto &component : u)
    largest = std::max(largest, component.linfty_norm());
  const double traffic = found.noise, share = std::max(10 * solid.problem.options.tolerance, 1e-11);
  const double rigid = dealii::Utilities::MPI::min(young, MPI_COMM_WORLD) * largest *
                       std::pow(solid.problem.diameter(), dim - 2);
  found.noise = std::max(share * traffic, 1e-13 * rigid);
  for (const double sum : found.imbalance) {
    found.noise = std::max(found.noise, 10 * std::abs(sum));
    if (!(std::abs(sum) <= std::max(1e-4, 10 * share) * traffic + 10 * share * rigid))
      throw Failure(printed(
          "the forces add up to %.1e of %.1e, and not to zero. Rounding does that where "
          "--young is huge: make it smaller. If you have edited the equation, try --verify.",
          sum, traffic));
  }
}

template <int dim>
void SolidResults<dim>::estimate(dealii::Vector<float> &indicators) const
{
  const FluxLaw<dim> law{[&](const Face &fe) { return tractions(fe); },
                         [&](const unsigned id, const Face &fe) { return given_tractions(id, fe); },
                         [&](const auto &cell, const auto &x) {
                           return solid.young(cell->material_id(), just_inside(cell, x));
                         }};
  std::vector<const typename VectorSpace<dim>::HostVector *> components;
  for (const auto &component : u)
    components.push_back(&component);
  estimate_errors(nodes, law, components, indicators);
}

template class SolidResults<2>;
template class SolidResults<3>;

} // namespace course
