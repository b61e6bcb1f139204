//: ## The main file
//:
//: Against step 5, two types have changed: the mesh and the system. The distributed mesh shares its
//: cells out anew after each refinement.
//:
//: MPI starts before Kokkos does. Kokkos then reads the process's rank on its node from the
//: launcher, and deals out that node's GPUs in turn. With more ranks than GPUs, some share one.
#include "helmholtz_system.h"

#include <deal.II/distributed/tria.h>

namespace course::step06 {

/// The whole of step 6, in `dim` dimensions.
template <int dim>
void run(const Options &options)
{
  const Runtime runtime;
  const unsigned n_ranks = dealii::Utilities::MPI::n_mpi_processes(MPI_COMM_WORLD);
  print_heading(options, backend_name() + ", ranks: " + std::to_string(n_ranks));
  dealii::parallel::distributed::Triangulation<dim> mesh(MPI_COMM_WORLD);
  run_cycles<HelmholtzSystem<dim>>(options, mesh);
}

} // namespace course::step06

int main(int argc, char **argv)
{
  using namespace course;
  auto command = helmholtz_command("Step 6", "Step 5's solver on many ranks: mpirun -n N step-06.");
  add_mpi_options(command);
  return run_parallel_solver(argc, argv, command, [](const Options &options) {
    options.dim == 2 ? step06::run<2>(options) : step06::run<3>(options);
  });
}
