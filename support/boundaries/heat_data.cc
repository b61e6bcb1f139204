#include "support/boundaries/heat_data.h"

#include "support/boundaries/indicators.h"
#include "support/boundaries/normals.h"
#include "support/boundaries/samples.h"
#include "support/core/text.h"
#include "support/mesh/second_order.h"

namespace course {

template <int dim>
HeatData<dim>::HeatData(const Problem<dim> &problem)
    : problem(problem), k(problem, "diffusion", "1", /* above: */ {0}),
      a(problem, "coefficient", "0"), f(problem, "rhs", "0"),
      conditions(conditions_of(problem, {"dirichlet", "neumann", "robin"}))
{
  for (std::size_t c = 0; c < conditions.size(); ++c)
    for (const unsigned id : conditions[c].ids)
      condition_of_id[id] = c;

  remarks = covered_options(problem, {{"dirichlet", "neumann", "robin"}}, false);
  for (const std::string &remark :
       covered_options(problem, {{"diffusion"}, {"coefficient"}, {"rhs"}}, true))
    remarks.push_back(remark);
  if (k.leaves_default())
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
  return k(cell->material_id(), k.is_constant() ? x : just_inside(cell, x));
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
  return {problem.names.region_numbers(),
          {{"heat_flux", 3}},
          [this](const auto &cell, const Point &x, const auto &gradients) {
            std::vector<double> flux(3);
            for (int d = 0; d < dim; ++d)
              flux[d] = -k_inside(cell, x) * gradients[0][d];
            return flux;
          }};
}

template <int dim>
void estimate_errors(const Space<dim> &space, const HeatData<dim> &data,
                     const typename HeatData<dim>::HostVector &u, dealii::Vector<float> &indicators)
{
  const FluxLaw<dim> law{[&](const auto &fe) { return data.flux_of_slope(fe, u); },
                         [&](const unsigned id, const auto &fe) {
                           return data.is_fixed(id) ? std::vector<double>()
                                                    : data.given_flux(id, fe, u);
                         },
                         [&](const auto &cell, const auto &x) { return data.k_inside(cell, x); }};
  estimate_errors(space, law, {&u}, indicators);
}

template void estimate_errors(const Space<2> &, const HeatData<2> &,
                              const HeatData<2>::HostVector &, dealii::Vector<float> &);
template void estimate_errors(const Space<3> &, const HeatData<3> &,
                              const HeatData<3>::HostVector &, dealii::Vector<float> &);
template class HeatData<2>;
template class HeatData<3>;

} // namespace course
