#include "support/flow/flow_results.h"

#include "support/boundaries/indicators.h"
#include "support/vectors/vector_norms.h"

namespace course {

template <int dim>
FlowResults<dim>::FlowResults(const FlowSpaces<dim> &spaces)
    : spaces(spaces), probes(find_probes(spaces.nodes, spaces.flow.problem.options.probes)),
      pressure_probes(find_probes(spaces.pressure_nodes, spaces.flow.problem.options.probes))
{
}

template <int dim>
Cycle FlowResults<dim>::sizes() const
{
  Cycle cycle = spaces.nodes.sizes();
  const Cycle of_pressure = spaces.pressure_nodes.sizes();
  cycle.dofs = dim * cycle.dofs + of_pressure.dofs;
  cycle.hanging_dofs = dim * cycle.hanging_dofs + of_pressure.hanging_dofs;
  return cycle;
}

template <int dim>
void FlowResults<dim>::take(const BlockVector &x)
{
  u = spaces.velocity.to_host(x.u);
  p = spaces.pressure.to_host(x.p);
}

// The velocity's space holds the pressure's, so this changes nothing but the nodes.
template <int dim>
typename VectorSpace<dim>::HostVector FlowResults<dim>::pressure_at_nodes() const
{
  const dealii::FiniteElement<dim> &fine = spaces.nodes.dof_handler.get_fe(),
                                   &coarse = spaces.pressure_nodes.dof_handler.get_fe();
  dealii::FullMatrix<double> interpolation(fine.dofs_per_cell, coarse.dofs_per_cell);
  fine.get_interpolation_matrix(coarse, interpolation);
  typename VectorSpace<dim>::HostVector result;
  result.reinit(u[0]);
  dealii::Vector<double> from(coarse.dofs_per_cell), to(fine.dofs_per_cell);
  const std::vector<Cell<dim>> cells = owned_cells(spaces.nodes.dof_handler),
                               same = owned_cells(spaces.pressure_nodes.dof_handler);
  for (std::size_t c = 0; c < cells.size(); ++c) {
    same[c]->get_dof_values(p[0], from);
    interpolation.vmult(to, from);
    cells[c]->set_dof_values(to, result);
  }
  result.update_ghost_values();
  return result;
}

template <int dim>
void FlowResults<dim>::enter(Cycle &cycle, const Report &report, const int c) const
{
  const Flow<dim> &flow = spaces.flow;
  measure_vector(spaces.nodes, u, flow.exact, cycle);
  Cycle of_pressure;
  spaces.pressure_nodes.measure(p[0], of_pressure,
                                flow.exact_pressure ? &*flow.exact_pressure : nullptr);
  cycle.pressure_error = of_pressure.error;
  // Each field has the solver's error on the scale of the other too.
  const auto [least, most] = spaces.viscosity.range();
  const double nu_over_length = least / flow.problem.diameter();
  const double share = std::max(1e3 * flow.problem.options.tolerance, 1e-12);
  const double pressure = *of_pressure.norm * least / most; // in the thinnest fluid
  cycle.pressure_noise = share * (pressure + nu_over_length * *cycle.norm);
  cycle.round_off += 1e-2 * share * pressure / nu_over_length;
  cycle.h1_round_off += share * pressure / nu_over_length / flow.problem.diameter();

  for (std::size_t i = 0; i < probes.size(); ++i) {
    ProbeValue &found = cycle.probes.emplace_back();
    for (const auto &component : u)
      found.value.push_back(probes[i].value(component));
    found.pressure = pressure_probes[i].value(p[0]);
  }
  if (flow.problem.options.output.empty())
    return;
  Field both = u;
  both.push_back(pressure_at_nodes());
  for (const auto &component : both)
    component.update_ghost_values();
  report.write_solution(spaces.nodes.mapping, spaces.nodes.dof_handler, both, c,
                        VtuFields<dim>{flow.problem.names.region_numbers(), {}, {}, {"pressure"}});
}

template <int dim>
void FlowResults<dim>::estimate(dealii::Vector<float> &indicators) const
{
  const auto pressure = pressure_at_nodes();
  const auto nu = [&](const auto &cell, const auto &x) {
    return spaces.flow.viscosity(cell->material_id(), just_inside(cell, x));
  };
  const auto traction = [&](const dealii::FEFaceValuesBase<dim> &fe) {
    std::vector<double> result, at_points(fe.n_quadrature_points);
    std::vector<dealii::Tensor<1, dim>> gradients(fe.n_quadrature_points);
    fe.get_function_values(pressure, at_points);
    for (int c = 0; c < dim; ++c) {
      fe.get_function_gradients(u[c], gradients);
      for (const unsigned q : fe.quadrature_point_indices())
        result.push_back(nu(fe.get_cell(), fe.quadrature_point(q)) *
                             (gradients[q] * fe.normal_vector(q)) -
                         at_points[q] * fe.normal_vector(q)[c]);
    }
    return result;
  };
  const auto given = [&](const unsigned id, const dealii::FEFaceValuesBase<dim> &fe) {
    return std::vector<double>(spaces.flow.velocity_on(id) ? 0 : dim * fe.n_quadrature_points);
  };
  std::vector<const typename VectorSpace<dim>::HostVector *> components;
  for (const auto &component : u)
    components.push_back(&component);
  estimate_errors(spaces.nodes, FluxLaw<dim>{traction, given, nu}, components, indicators);
}

template class FlowResults<2>;
template class FlowResults<3>;

} // namespace course
