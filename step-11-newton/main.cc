//: ## The main file
//:
//: A `Model` is what differs between our two problems: the law, its parameters, the supports and what
//: is reported. Gelfand's $u$ lives in step 10's `VectorSpace` too, with one component.
//:
//: If the load is not reached, we report the last equilibrium like any other. Only then do we throw. A
//: `Stopped` is a failure after which the frame of `main` keeps the files.
#include "examples.h"
#include "newton.h"

#include "step-01-tensor/runtime.h"
#include "support/nonlinear/examine_jacobian.h"
#include "support/nonlinear/models.h"

#include <deal.II/distributed/tria.h>

namespace course::step11 {

/// Solves the problem that `options` describe, in `dim` dimensions.
template <int dim>
void run(const Options &options)
{
  const unsigned n_ranks = dealii::Utilities::MPI::n_mpi_processes(MPI_COMM_WORLD);
  dealii::parallel::distributed::Triangulation<dim> mesh(MPI_COMM_WORLD);
  Problem<dim> problem(options, mesh, gpu_probe());
  const std::unique_ptr<Model<dim>> model =
      options.model == "gelfand" ? gelfand_model(problem, gelfand<dim>())
                                 : solid_model(problem, mesh, neo_hooke<dim>(), neo_hooke_stress);
  print_heading(options, backend_name() + ", ranks: " + std::to_string(n_ranks));
  Report report(options, backend_name());

  for (int c = 0; c < options.cycles; ++c) {
    const Stopwatch clock;
    const Discretization<dim> nodes(problem, mesh, options.degree, /* fixed: */ {});
    const VectorSpace<dim> space(nodes, model->components, model->supports());
    Cycle cycle = model->move_to(nodes, space);
    std::optional<NonlinearSystem<dim>> system(std::in_place, *model, nodes, space);
    examine_jacobian(*system, options.is_vector ? other_tangents<dim> : nullptr, clock, cycle);
    if (!options.time_operator) {
      NewtonRecord &record = cycle.newton.emplace();
      const auto u = raise_load(*system, options.load_steps, options.tolerance, record);
      system->enter(clock, cycle);
      system.reset();
      model->report(space.to_host(u), cycle, report, c);
    }
    report.add(cycle);
    if (cycle.newton && cycle.newton->load < 1)
      throw Stopped(model->explain(*cycle.newton));
    if (c + 1 < options.cycles)
      problem.refine([&](auto &indicators) { model->estimate(cycle, indicators); });
  }
}

} // namespace course::step11

int main(int argc, char **argv)
{
  using namespace course;
  const Command command =
      nonlinear_command("Step 11", "Solves Gelfand's problem or a neo-Hookean solid, "
                                   "by Newton's method. Alone, it runs its examples.");
  return run_parallel_solver(argc, argv, command, [&](const Options &given) {
    const Runtime runtime;
    for (const Options &options : argc > 1 ? std::vector{given} : step11::examples(command))
      options.dim == 2 ? step11::run<2>(options) : step11::run<3>(options);
  });
}
