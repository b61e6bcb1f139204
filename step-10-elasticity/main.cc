//: ## The main file
//:
//: The cycles are step 9's. So are the *reactions*, the forces with which the supports hold the body:
//: they are the residual in the rows of the fixed DoFs, shared out as the fluxes were. `SolidResults`
//: does that for each component. It asks us only for the product, on a list that has no marks.
#include "examples.h"
#include "solve.h"

#include "support/cli/named_options.h"
#include "support/vectors/solid_results.h"
#include "support/vectors/verify_solid.h"

#include <deal.II/distributed/tria.h>

namespace course::step10 {

/// Solves the problem that `options` describe, in `dim` dimensions.
template <int dim>
void run(const Options &options)
{
  const unsigned n_ranks = dealii::Utilities::MPI::n_mpi_processes(MPI_COMM_WORLD);
  dealii::parallel::distributed::Triangulation<dim> mesh(MPI_COMM_WORLD);
  Problem<dim> problem(options, mesh, gpu_probe());
  const Solid<dim> solid(problem, mesh, {hooke_stress, /* is_finite: */ false});
  print_heading(options, backend_name() + ", ranks: " + std::to_string(n_ranks));
  Report report(options, backend_name());

  for (int c = 0; c < options.cycles; ++c) {
    const Stopwatch clock;
    const Discretization<dim> nodes(problem, mesh, options.degree, /* fixed: */ {});
    const VectorSpace<dim> space(nodes, dim, solid.supports());
    const Materials<dim> materials(solid, nodes);
    SolidResults<dim> results(solid, nodes, space);
    Cycle cycle = results.sizes();
    {
      const DistributedOperator<dim> A(space.cells, hooke<double>(materials), {}, options.overlap);
      if (!options.time_operator)
        results.u = space.to_host(solve(solid, space, materials, A, clock, cycle));
      examine(solid, nodes, space, A, clock, cycle);
    }
    if (!options.time_operator) {
      results.enter(cycle, [&](const auto &matrix_free, auto &forces, const auto &u) {
        hooke<double>(materials)(matrix_free, space.cells.cells, {})
            ->add_product(forces, u, matrix_free.all_parts, /* reads_fixed: */ false);
      });
      report.write_solution(nodes.mapping, nodes.dof_handler, results.u, c, solid.fields());
    }
    report.add(cycle);
    if (c + 1 < options.cycles)
      problem.refine([&](auto &indicators) { results.estimate(indicators); });
  }
}

} // namespace course::step10

int main(int argc, char **argv)
{
  using namespace course;
  Command command = solid_command("Step 10", "Solves linear elasticity, with supports, loads and "
                                             "materials by name. Alone, it runs its examples.");
  command.defaults.equation =
      "-div(stress) = f, by Hooke's law. With no condition, a boundary is free.";
  return run_parallel_solver(argc, argv, command, [&](const Options &given) {
    const Runtime runtime;
    for (const Options &options : argc > 1 ? std::vector{given} : step10::examples(command))
      options.dim == 2 ? step10::run<2>(options) : step10::run<3>(options);
  });
}
