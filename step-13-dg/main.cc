//: ## The main file
//:
//: Each cycle starts afresh from the time 0, on a finer mesh. `shape_mesh` joins the periodic boundaries, which must happen before the
//: mesh is refined. If the march ends early, we report how far it came, and throw step 11's `Stopped`: the files are kept.
#include "examples.h"
#include "runge_kutta.h"

#include "step-01-tensor/runtime.h"
#include "support/transport/transport_results.h"

#include <deal.II/distributed/tria.h>

namespace course::step13 {

/// Solves the problem that `options` describe, in `dim` dimensions.
template <int dim>
void run(const Options &options)
{
  const unsigned n_ranks = dealii::Utilities::MPI::n_mpi_processes(MPI_COMM_WORLD);
  dealii::parallel::distributed::Triangulation<dim> mesh(MPI_COMM_WORLD);
  Problem<dim> problem(options, mesh, gpu_probe(),
                       [&](const MeshNames &names) { shape_mesh(options, names, mesh); });
  const Transport<dim> data(problem);
  print_heading(options, backend_name() + ", ranks: " + std::to_string(n_ranks));
  Report report(options, backend_name());

  for (int c = 0; c < options.cycles; ++c) {
    const Stopwatch clock;
    const DgSpace<dim> space(mesh, options.degree, problem.mapping_degree(), data.components);
    const DgOperator<dim> op(space, data);
    TransportResults<dim> results(space, data, c + 1 == options.cycles ? &report : nullptr);
    SolverVector<double> u = results.start(op.loops.cells.quadrature_points());
    Cycle cycle = results.sizes();
    cycle.setup_seconds = clock.seconds();
    if (options.verify)
      cycle.operator_error = compare_with_dealii(space, data, op, u);

    if (options.time_operator)
      cycle.dofs_per_second = time_stages(op, u, cycle);
    else {
      const Stopwatch marching;
      cycle.time = march(op, u, options, results);
      cycle.solve_seconds = marching.seconds();
      results.enter(u, cycle);
    }
    report.add(cycle);
    if (cycle.time && !cycle.time->cause.empty())
      throw Stopped(cycle.time->cause);
    if (c + 1 < options.cycles)
      problem.refine({});
  }
}

} // namespace course::step13

int main(int argc, char **argv)
{
  using namespace course;
  const Command command =
      transport_command("Step 13", "Follows advection or a gas through time, with discontinuous "
                                   "elements. Alone, it runs its examples.");
  return run_parallel_solver(argc, argv, command, [&](const Options &given) {
    const Runtime runtime;
    for (const Options &options : argc > 1 ? std::vector{given} : step13::examples(command))
      options.dim == 2 ? step13::run<2>(options) : step13::run<3>(options);
  });
}
