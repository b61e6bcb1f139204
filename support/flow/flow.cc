#include "support/flow/flow.h"

#include "step-10-elasticity/device.h"
#include "support/boundaries/normals.h"
#include "support/cli/named_options.h"
#include "support/cli/setters.h"

namespace course {

Command flow_command(std::string name, std::string summary)
{
  Command command = named_command(std::move(name), std::move(summary));
  command.withdraw({"coefficient", "diffusion"}, "A fluid has --viscosity.");
  command.withdraw({"rhs"}, "A fluid has --force.");
  command.withdraw({"boundary", "dirichlet", "fix"}, "A fluid has --velocity 'NAME: E; E[; E]'.");
  command.withdraw({"timeline"},
                   "Step 6 shows the phases of a product, and they are the same here.");
  command.declare({"degree", "2..8",
                   "of the velocity; past 4 needs -DCOURSE_MAX_DEGREE, and 2D [2]",
                   setters::integer(&Options::degree, 1, 8)});
  command.declare({"pair", "stable|equal",
                   "equal: degree 1 for both fields, which is not stable [stable]",
                   setters::choice(&Options::equal_degrees, "equal", "stable")});
  command.declare(
      of_vector("exact", Applies::everywhere, "the exact velocity: adds errors and their rates"));
  command.declare(of_vector("exact-pressure", Applies::everywhere, "the same for the pressure"));
  command.declarations.back().value = "P";
  command.declare(by_region("viscosity", "nu [1]"));
  command.declare(of_vector("velocity", Applies::on_boundary, "u"));
  command.declare(of_vector("force", Applies::by_region, "f, the force on a unit of volume"));
  command.declare({"verify", "", "compare the operator with deal.II's shape functions",
                   setters::choice(&Options::verify, "true", "false")});
  for (Declaration &option : command.declarations)
    if (option.name == "tolerance")
      option.help = "scaled residual, relative to the right-hand side [1e-12]";

  command.defaults.is_vector = true;
  command.defaults.method = Method::saddle_point;
  command.defaults.equation =
      "-div(nu grad u) + grad p = f, div u = 0. With no condition, a boundary is an outflow.";
  command.finish = [](Options &options) {
    check_vectors(options, {"velocity", "force", "exact"}, options.dim);
    check_vectors(options, {"exact-pressure"}, 1);
    require(options.degree > 1 || options.equal_degrees,
            "the pressure has one degree less than the velocity, so --degree must be 2 or more.");
    require(options.degree == 1 || !options.equal_degrees,
            "--pair equal has kernels for --degree 1 only.");
  };
  return command;
}

template <int dim>
Flow<dim>::Flow(const Problem<dim> &problem, const dealii::Triangulation<dim> &mesh)
    : problem(problem), mesh(mesh), viscosity(problem, "viscosity", "1", /* above: */ {0}),
      velocities(conditions_of(problem, {"velocity"})),
      remarks(covered_options(problem, {{"velocity"}}, false))
{
  for (int c = 0; c < dim; ++c)
    force.emplace_back(problem, "force", "0", Bounds(), c);
  for (const NamedValue &given : problem.options.named)
    for (const std::string &formula : given.formulas)
      if (given.option == "exact")
        exact.emplace_back("--exact", formula, problem.diameter());
      else if (given.option == "exact-pressure")
        exact_pressure.emplace("--exact-pressure", formula, problem.diameter());
  for (const std::string &remark : covered_options(problem, {{"viscosity"}, {"force"}}, true))
    remarks.push_back(remark);
  if (viscosity.leaves_default())
    remarks.emplace_back("Some cells have no --viscosity, and so nu = 1.");
}

template <int dim>
const Condition<dim> *Flow<dim>::velocity_on(const unsigned id) const
{
  for (const Condition<dim> &condition : velocities)
    if (condition.ids.count(id) > 0)
      return &condition;
  return nullptr;
}

template <int dim>
std::vector<Support<dim>> Flow<dim>::supports() const
{
  std::vector<Support<dim>> list;
  for (const auto &[option, data, ids] : velocities)
    for (int c = 0; c < dim && !ids.empty(); ++c)
      list.push_back({c,
                      ids,
                      {},
                      data[c].needs_normal()
                          ? with_normals(data[c], ids, mesh,
                                         WatertightMapping<dim>(mesh, problem.mapping_degree()),
                                         problem.options.degree)
                          : on_whole_boundary(data[c]).g});
  return list;
}

template <int dim>
FlowSpaces<dim>::FlowSpaces(const Flow<dim> &flow, const dealii::Triangulation<dim> &mesh)
    : flow(flow), nodes(flow.problem, mesh, flow.problem.options.degree, {}),
      pressure_nodes(flow.problem, mesh, std::max(1, flow.problem.options.degree - 1), {}),
      velocity(nodes, dim, flow.supports()), pressure(pressure_nodes, 1, {}),
      viscosity(flow.viscosity, nodes)
{
}

template <int dim>
SolverVector<double> FlowSpaces<dim>::load(const MatrixFree<dim> &matrix_free) const
{
  std::vector<Samples> samples;
  for (const ByRegion<dim> &component : flow.force)
    samples.push_back(component.at_points(matrix_free, velocity.cells.cells));
  return force_load(matrix_free, samples);
}

template <int dim>
Progress FlowSpaces<dim>::progress() const
{
  Progress progress(flow.problem, nodes.mapping, velocity.cells.partitioner->size());
  // The residual weighs each fluid by the root of its viscosity, and so overlooks errors in a thin one.
  const auto [least, most] = viscosity.range();
  if (most > 1e12 * least)
    throw InputError(
        printed("--viscosity ranges from %.3g to %.3g, and the limit is a factor of 1e12. A "
                "factor of 1e6 already makes a fluid rigid.",
                least, most));
  const double goal = progress.tolerance();
  progress.set_tolerance(
      std::clamp(100 * goal * std::sqrt(least / most), std::min(goal, 1e-14), goal));
  if (flow.problem.options.equal_degrees)
    progress.set_max_steps(2000);
  progress.likely_cause = [is_equal = flow.problem.options.equal_degrees] {
    return is_equal ? "An equal pair has pressures that no velocity feels, and may have no "
                      "solution. Leave out --pair."
                    : "Likely causes are a mesh too coarse to carry its pressure, a --viscosity "
                      "that jumps by many orders, or "
                      "very flat cells. Try more --refinements, or a larger --tolerance.";
  };
  return progress;
}

template struct Flow<2>;
template struct Flow<3>;
template struct FlowSpaces<2>;
template struct FlowSpaces<3>;

} // namespace course
