#include "support/nonlinear/models.h"

#include "support/core/text.h"
#include "support/vectors/materials.h"
#include "support/vectors/solid_results.h"

namespace course {
namespace {

template <int dim>
class GelfandModel : public Model<dim> {
public:
  GelfandModel(const Problem<dim> &problem, AnyLaw<dim> law)
      : Model<dim>(std::move(law), 1), problem(problem)
  {
  }

  std::vector<Support<dim>> supports() const override
  {
    return {{0,
             problem.names.boundary_ids,
             {},
             std::make_shared<dealii::Functions::ZeroFunction<dim>>()}};
  }

  Cycle move_to(const Discretization<dim> &new_nodes, const VectorSpace<dim> &) override
  {
    nodes = &new_nodes;
    probes = find_probes(new_nodes, problem.options.probes);
    return nodes->sizes();
  }

  Parameters parameters(const MatrixFree<dim> &, const CellList<dim> &cells, const CellValues &,
                        const double load) const override
  {
    return {Samples(cells.size(), load * *problem.options.lambda)};
  }

  Parameters parameters(const MatrixFree<dim, float> &, const CellList<dim> &cells,
                        const CellValues &values, const double load) const override
  {
    return parameters(MatrixFree<dim>(), cells, values, load);
  }

  SolverVector<double> load(const MatrixFree<dim> &cells) const override
  {
    return SolverVector<double>(cells.n_dofs());
  }

  std::pair<CycleSettings, bool> cycle_settings() const override
  {
    return {course::cycle_settings(*nodes, 0),
            problem.options.mixed_precision && std::abs(std::log10(problem.diameter())) < 9};
  }

  void report(typename VectorSpace<dim>::Field u, Cycle &cycle, const Report &report,
              const int c) override
  {
    solution = std::move(u);
    nodes->measure(solution[0], cycle);
    if (cycle.newton->load < 1) // The exact solution is that of the whole load.
      cycle.error = cycle.h1_error = std::nullopt;
    for (const Probe<dim> &probe : probes)
      cycle.probes.push_back({{probe.value(solution[0])}});
    report.write_solution(nodes->mapping, nodes->dof_handler, solution[0], c);
  }

  void estimate(const Cycle &cycle, dealii::Vector<float> &indicators) const override
  {
    nodes->estimate(solution[0], cycle, indicators);
  }

  std::string explain(const NewtonRecord &record) const override
  {
    return printed("no solution was found past lambda = %.6g, the last load that was reached: %s.\n"
                   "That is a fold: more heat is made than can get out. The results are those at "
                   "that load. Lower --lambda.",
                   record.load * *problem.options.lambda, record.cause.c_str());
  }

private:
  const Problem<dim> &problem;
  const Discretization<dim> *nodes = nullptr;
  std::vector<Probe<dim>> probes;
  typename VectorSpace<dim>::Field solution;
};

template <int dim>
class SolidModel : public Model<dim> {
public:
  SolidModel(const Problem<dim> &problem, const dealii::Triangulation<dim> &mesh, AnyLaw<dim> law,
             StressLaw stress)
      : Model<dim>(std::move(law), dim), solid(problem, mesh, std::move(stress))
  {
  }

  std::vector<Support<dim>> supports() const override { return solid.supports(); }

  Cycle move_to(const Discretization<dim> &new_nodes, const VectorSpace<dim> &new_space) override
  {
    space = &new_space;
    materials.emplace(solid, new_nodes);
    return results.emplace(solid, new_nodes, new_space).sizes();
  }

  Parameters parameters(const MatrixFree<dim> &matrix_free, const CellList<dim> &cells,
                        const CellValues &values, double) const override
  {
    return listed(materials->on(matrix_free, cells, values));
  }

  Parameters parameters(const MatrixFree<dim, float> &matrix_free, const CellList<dim> &cells,
                        const CellValues &values, double) const override
  {
    return listed(materials->on(matrix_free, cells, values));
  }

  SolverVector<double> load(const MatrixFree<dim> &cells) const override
  {
    return solid.load(cells, space->cells.cells);
  }

  std::pair<CycleSettings, bool> cycle_settings() const override
  {
    return {materials->cycle_settings(), materials->allow_float()};
  }

  void report(typename VectorSpace<dim>::Field u, Cycle &cycle, const Report &report,
              const int c) override
  {
    results->u = std::move(u);
    results->load_factor = cycle.newton->load;
    results->enter(cycle, [&](const MatrixFree<dim> &cells, auto &forces,
                              const auto &displacement) {
      this->law.residual(cells, parameters(cells, space->cells.cells, {}, 1))(forces, displacement);
    });
    report.write_solution(space->nodes.mapping, space->nodes.dof_handler, results->u, c,
                          solid.fields());
  }

  void estimate(const Cycle &, dealii::Vector<float> &indicators) const override
  {
    results->estimate(indicators);
  }

  std::string explain(const NewtonRecord &record) const override
  {
    return printed(
        "no stable equilibrium was found past %.6g of the load, the last that was reached: %s.\n"
        "The body buckles, tears or is crushed there. The results are those at that load. Lower "
        "the loads and the values of --fix, or hold the body better.",
        record.load, record.cause.c_str());
  }

private:
  static Parameters listed(Material material)
  {
    return {std::move(material.young), std::move(material.poisson)};
  }

  const Solid<dim> solid;
  const VectorSpace<dim> *space = nullptr;
  std::optional<Materials<dim>> materials;
  std::optional<SolidResults<dim>> results;
};

} // namespace

template <int dim>
std::unique_ptr<Model<dim>> gelfand_model(const Problem<dim> &problem, AnyLaw<dim> law)
{
  return std::make_unique<GelfandModel<dim>>(problem, std::move(law));
}

template <int dim>
std::unique_ptr<Model<dim>>
solid_model(const Problem<dim> &problem, const dealii::Triangulation<dim> &mesh, AnyLaw<dim> law,
            std::function<Matrix3(double, double, const Matrix3 &)> stress)
{
  return std::make_unique<SolidModel<dim>>(problem, mesh, std::move(law),
                                           StressLaw{std::move(stress), /* is_finite: */ true});
}

template decltype(gelfand_model<2>) gelfand_model<2>;
template decltype(gelfand_model<3>) gelfand_model<3>;
template decltype(solid_model<2>) solid_model<2>;
template decltype(solid_model<3>) solid_model<3>;

} // namespace course
