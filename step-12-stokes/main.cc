//: ## The main file
//:
//: A `Flow` holds what the user has typed. The right-hand side is the load less the lift, as ever. The lift now has
//: rows for the pressure too: they say how much fluid the given velocities bring into each cell at the boundary.
//: `require_balance` refuses data that cannot balance, and `balance` spreads out what interpolation has left.
#include "examples.h"
#include "solve.h"

#include "support/flow/flow_results.h"

#include <deal.II/distributed/tria.h>

namespace course::step12 {

/// The velocity, with its boundary values, and the pressure. `clock` has run since the set-up began.
template <int dim>
BlockVector find_flow(const FlowSpaces<dim> &spaces, const StokesOperator<dim> &K,
                      const Stopwatch &clock, Cycle &cycle)
{
  Progress progress = spaces.progress();
  BlockVector g = K.make_vector(), b = K.make_vector(), x;
  g.u.add(1, spaces.velocity.lift());
  K.of_u.clear_ghosts(g.u);
  K.vmult(b, g, /* reads_fixed: */ true);
  b.equ(-1, b);
  const SolverVector<double> load = spaces.load(K.matrix_free);
  K.of_u.compress(load);
  b.u.add(1, load);

  progress.watch([&] {
    const FlowBlocks<dim> blocks(spaces);
    require_balance(spaces, blocks.closed);
    blocks.closed.balance(b.p);
    cycle.remarks = blocks.remarks();
    fence();
    cycle.setup_seconds = clock.seconds();
    x = solve(progress, K, blocks, std::move(b));
    fence();
    cycle.solve_seconds = clock.seconds() - cycle.setup_seconds;
  });
  cycle.iterations = progress.last_step();
  x.add(1, g);
  return x;
}

/// Solves the problem that `options` describe, in `dim` dimensions.
template <int dim>
void run(const Options &options)
{
  const unsigned n_ranks = dealii::Utilities::MPI::n_mpi_processes(MPI_COMM_WORLD);
  dealii::parallel::distributed::Triangulation<dim> mesh(MPI_COMM_WORLD);
  Problem<dim> problem(options, mesh, gpu_probe());
  const Flow<dim> flow(problem, mesh);
  print_heading(options, backend_name() + ", ranks: " + std::to_string(n_ranks));
  Report report(options, backend_name());

  for (int c = 0; c < options.cycles; ++c) {
    const Stopwatch clock;
    const FlowSpaces<dim> spaces(flow, mesh);
    FlowResults<dim> results(spaces);
    Cycle cycle = results.sizes();
    {
      const StokesOperator<dim> K(
          spaces.velocity.cells, spaces.pressure.cells,
          [&](const auto &cells) {
            return spaces.viscosity.on(cells, spaces.velocity.cells.cells, {});
          },
          options.overlap);
      if (!options.time_operator)
        results.take(find_flow(spaces, K, clock, cycle));
      examine(spaces, K, clock, cycle);
    }
    if (!options.time_operator)
      results.enter(cycle, report, c);
    report.add(cycle);
    if (c + 1 < options.cycles)
      problem.refine([&](auto &indicators) { results.estimate(indicators); });
  }
}

} // namespace course::step12

int main(int argc, char **argv)
{
  using namespace course;
  const Command command =
      flow_command("Step 12", "Solves Stokes's equations for a slow flow, with velocities "
                              "and viscosities by name. Alone, it runs its examples.");
  return run_parallel_solver(argc, argv, command, [&](const Options &given) {
    const Runtime runtime;
    for (const Options &options : argc > 1 ? std::vector{given} : step12::examples(command))
      options.dim == 2 ? step12::run<2>(options) : step12::run<3>(options);
  });
}
