#include "support/boundaries/heat_data.h"

#include "support/boundaries/normals.h"
#include "support/core/text.h"
#include "support/mesh/second_order.h"

namespace course {

template <int dim>
HeatData<dim>::HeatData(const Problem<dim> &problem)
    : problem(problem), k(problem, "diffusion", "1", /* is_positive: */ true),
      a(problem, "coefficient", "0"), f(problem, "rhs", "0"),
      conditions(conditions_of(problem, {"dirichlet", "neumann", "robin"}))
{
  for (std::size_t c = 0; c < conditions.size(); ++c)
    for (const unsigned id : conditions[c].ids)
      condition_of_id[id] = c;

  // A later option may silence an earlier one, which is seldom meant.
  const MeshNames &names = problem.names;
  std::map<std::string, Ids> covered;
  const std::vector<NamedValue> &named = problem.options.named;
  for (auto given = named.rbegin(); given != named.rend(); ++given) {
    const bool in_cells = contains("diffusion coefficient rhs", given->option);
    const Ids ids = in_cells ? names.region("", given->name) : names.boundary("", given->name);
    Ids &later = covered[in_cells ? given->option : ""];
    if (std::includes(later.begin(), later.end(), ids.begin(), ids.end()))
      remarks.push_back("--" + given->option + " on " + excerpt(given->name) +
                        " has no effect: later options cover all of it.");
    later.insert(ids.begin(), ids.end());
  }
  if (!covered["diffusion"].empty() && covered["diffusion"] != names.material_ids)
    remarks.emplace_back("Some cells have no --diffusion, and so k = 1.");
}

template <int dim>
const Condition<dim> *HeatData<dim>::condition_on(const unsigned id, const char *option) const
{
  const auto found = condition_of_id.find(id);
  const bool has_it = found != condition_of_id.end() && conditions[found->second].option == option;
  return has_it ? &conditions[found->second] : nullptr;
}

template <int dim>
bool HeatData<dim>::is_fixed(const unsigned id) const
{
  return condition_on(id, "dirichlet") != nullptr;
}

template <int dim>
bool HeatData<dim>::is_cooled(const unsigned id) const
{
  return condition_on(id, "robin") != nullptr;
}

template <int dim>
bool HeatData<dim>::is_heated(const unsigned id) const
{
  return is_cooled(id) || condition_on(id, "neumann") != nullptr;
}

template <int dim>
bool HeatData<dim>::H_is_constant() const
{
  return std::all_of(conditions.begin(), conditions.end(), [](const Condition<dim> &condition) {
    return condition.option != "robin" || condition.data[0].is_constant();
  });
}

template <int dim>
double HeatData<dim>::H(const unsigned id, const Point &x, const Normal &normal) const
{
  const Condition<dim> *const robin = condition_on(id, "robin");
  const double value = robin ? robin->data[0].with_normal(x, normal) : 0;
  if (value < 0)
    throw InputError(
        printed("--robin has H = %.4g at %s. H must be 0 or more: heat flows from warm "
                "to cold.",
                value, coordinates(x, problem.diameter()).c_str()));
  return value;
}

template <int dim>
double HeatData<dim>::g(const unsigned id, const Point &x, const Normal &normal) const
{
  if (const Condition<dim> *const robin = condition_on(id, "robin"))
    return H(id, x, normal) * robin->data[1].with_normal(x, normal);
  const Condition<dim> *const neumann = condition_on(id, "neumann");
  return neumann ? neumann->data[0].with_normal(x, normal) : 0;
}

template <int dim>
std::vector<Dirichlet<dim>>
HeatData<dim>::fixed_values(const dealii::Triangulation<dim> &mesh) const
{
  std::vector<Dirichlet<dim>> fixed;
  for (const auto &[option, data, ids] : conditions) {
    if (option != "dirichlet" || ids.empty())
      continue;
    fixed.push_back({ids, on_whole_boundary(data[0]).g});
    if (data[0].needs_normal())
      fixed.back().g =
          with_normals(data[0], ids, mesh, WatertightMapping<dim>(mesh, problem.mapping_degree()),
                       problem.options.degree);
  }
  return fixed;
}

template <int dim>
double HeatData<dim>::k_inside(const typename dealii::Triangulation<dim>::cell_iterator &cell,
                               const Point &x) const
{
  if (k.is_constant())
    return k(cell->material_id(), x);
  // Far from the origin, a coordinate's last digit may be longer than our usual step.
  const Normal inwards = centre_of(cell) - x;
  const double step = std::min(0.01, 1e-9 + 1e-14 * x.norm() / cell->minimum_vertex_distance());
  return k(cell->material_id(), x + step * inwards);
}

template <int dim>
std::vector<double> HeatData<dim>::flux_of_slope(const dealii::FEFaceValuesBase<dim> &fe,
                                                 const HostVector &u) const
{
  std::vector<dealii::Tensor<1, dim>> gradients(fe.n_quadrature_points);
  fe.get_function_gradients(u, gradients);
  std::vector<double> flux;
  for (const unsigned q : fe.quadrature_point_indices())
    flux.push_back(k_inside(fe.get_cell(), fe.quadrature_point(q)) *
                   (gradients[q] * fe.normal_vector(q)));
  return flux;
}

template <int dim>
std::vector<double> HeatData<dim>::given_flux(const unsigned id,
                                              const dealii::FEFaceValuesBase<dim> &fe,
                                              const HostVector &u) const
{
  std::vector<double> flux(fe.n_quadrature_points);
  fe.get_function_values(u, flux);
  for (const unsigned q : fe.quadrature_point_indices())
    flux[q] = g(id, fe.quadrature_point(q), fe.normal_vector(q)) -
              H(id, fe.quadrature_point(q), fe.normal_vector(q)) * flux[q];
  return flux;
}

template <int dim>
void HeatData<dim>::enter(const HeatBalance &balance, const double largest, Cycle &cycle) const
{
  const auto through = [&](const Ids &ids) {
    double sum = 0;
    for (const unsigned id : ids)
      sum += balance.fluxes.at(id);
    return sum;
  };
  const MeshNames &names = problem.names;
  for (const NamedPart &part : names.boundaries)
    if (part.inside == 0)
      cycle.fluxes.emplace_back(part.name, through(part.ids));
  // Only `all` reaches faces without a name.
  if (condition_of_id.count(0) > 0 || cycle.fluxes.empty())
    cycle.fluxes.emplace_back("all", through(names.boundary_ids));
  cycle.source = balance.source;
  cycle.imbalance = through(names.boundary_ids) + balance.source + cycle.evened_out.value_or(0);
  cycle.remarks.insert(cycle.remarks.end(), remarks.begin(), remarks.end());

  double traffic = std::abs(balance.source);
  for (const auto &[id, flux] : balance.fluxes)
    traffic += std::abs(flux);
  cycle.flux_noise =
      std::max(100 * problem.options.tolerance, 1e-11) *
      (traffic + cycle.least_diffusion * largest * std::pow(problem.diameter(), dim - 2));
  if (!(std::abs(*cycle.imbalance) <= 1e-4 * traffic + cycle.flux_noise))
    throw Failure(printed("the fluxes add up to %.1e of %.1e, and not to zero. "
                          "Rounding does that where k or H is huge: make it smaller, or fix u "
                          "there. If you have edited the equation, try --verify.",
                          *cycle.imbalance, traffic));
}

template <int dim>
VtuFields<dim> HeatData<dim>::fields() const
{
  std::map<unsigned, int> numbers;
  for (const unsigned id : problem.names.material_ids)
    numbers[id] = int(problem.names.region_number(id));
  return {[numbers](const auto &cell) { return numbers.at(cell->material_id()); },
          [this](const auto &cell, const Point &x) { return k_inside(cell, x); }};
}

template <int dim>
dealii::AffineConstraints<double> hanging_constraints(const dealii::DoFHandler<dim> &dof_handler)
{
  dealii::AffineConstraints<double> constraints;
  make_constraints(dealii::MappingQ<dim>(1), dof_handler, std::vector<Dirichlet<dim>>(),
                   constraints);
  return constraints;
}

template class HeatData<2>;
template class HeatData<3>;
template decltype(hanging_constraints<2>) hanging_constraints<2>;
template decltype(hanging_constraints<3>) hanging_constraints<3>;

} // namespace course
