//: ## The main file
//:
//: The cycles are step 5's. A `HeatSystem` puts our kernels under step 6's operator and step 7's
//: multigrid. It knows what the lesson has said of jumps and of insulated bodies, and lives in
//: [support/boundaries](../support/boundaries/heat_system.cc). `data.enter` adds up the fluxes by name,
//: and checks their balance against the size of $u$.
#include "examples.h"
#include "fluxes.h"

#include "step-01-tensor/runtime.h"
#include "support/boundaries/heat_system.h"
#include "support/cli/named_options.h"
#include "support/core/timing.h"
#include "support/equation/point_values.h"

#include <deal.II/distributed/tria.h>

namespace course::step09 {

/// Solves the problem that `options` describe, in `dim` dimensions.
template <int dim>
void run(const Options &options)
{
  const unsigned n_ranks = dealii::Utilities::MPI::n_mpi_processes(MPI_COMM_WORLD);
  dealii::parallel::distributed::Triangulation<dim> mesh(MPI_COMM_WORLD);
  Problem<dim> problem(options, mesh, gpu_probe());
  const HeatData<dim> data(problem);
  print_heading(options, backend_name() + ", ranks: " + std::to_string(n_ranks));
  Report report(options, backend_name());

  for (int c = 0; c < options.cycles; ++c) {
    const Stopwatch clock;
    const Discretization<dim> space(problem, mesh, options.degree, data.fixed_values(mesh));
    Cycle cycle = space.sizes();
    const std::vector<Probe<dim>> probes = find_probes(space, options.probes);
    const auto u = HeatSystem<dim>(space, data).run(clock, cycle);

    if (!options.time_operator) {
      space.measure(u, cycle);
      for (const Probe<dim> &probe : probes)
        cycle.probes.push_back({{probe.value(u)}});
      data.enter(boundary_fluxes(space, data, u), u.linfty_norm(), cycle);
      report.write_solution(space.mapping, space.dof_handler, u, c, data.fields());
    }
    report.add(cycle);
    if (c + 1 < options.cycles)
      problem.refine([&](auto &indicators) { estimate_errors(space, data, u, indicators); });
  }
}

//: `named_command` has the options that all steps from here on share. We add those of our equation.
//: The text `"H; U"` is for the help, and also says that this option takes two formulas.

/// The options of step 9.
Command command()
{
  Command command = named_command("Step 9", "Solves -div(k grad u) + a u = f, with conditions and "
                                            "materials by name. Alone, it runs its examples.");
  command.defaults.equation =
      "-div(k grad u) + a u = f. With no condition, a boundary is insulated.";
  command.declare(by_region("diffusion", "k [1]"));
  command.declare(by_region("coefficient", "a [0]"));
  command.declare(by_region("rhs", "f [0]"));
  command.declare(on_boundary("dirichlet", "EXPR", "u"));
  command.declare(on_boundary("neumann", "EXPR", "k du/dn, the heat that enters"));
  command.declare(on_boundary("robin", "H; U", "k du/dn = H (U - u)"));
  return command;
}

} // namespace course::step09

int main(int argc, char **argv)
{
  using namespace course;
  const Command command = step09::command();
  return run_parallel_solver(argc, argv, command, [&](const Options &given) {
    const Runtime runtime;
    for (const Options &options : argc > 1 ? std::vector{given} : step09::examples(command))
      options.dim == 2 ? step09::run<2>(options) : step09::run<3>(options);
  });
}
