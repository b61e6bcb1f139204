//: ## The main file
//:
//: The system is step 6's, with one more preconditioner to choose from. This is where multigrid
//: meets Helmholtz. Each solve also times one of its cycles, and we keep the last such profile for
//: the table at the end.
#include "v_cycle.h"

#include "step-06-mpi/helmholtz_system.h"
#include "support/core/ranks.h"

#include <deal.II/distributed/tria.h>

#include <cstdio>

namespace course::step07 {

/// Step 6's system, with multigrid.
template <int dim>
class System : public HelmholtzSystem<dim> {
public:
  using Any = AnyPreconditioner<DistributedVector<double>>;

  explicit System(const Discretization<dim> &space)
      : HelmholtzSystem<dim>(space), a(space.coefficient())
  {
  }

  static inline std::vector<LevelProfile> last_profile;

  Any preconditioner(const DistributedVector<double> &inverse_diagonal) const
  {
    if (this->options.preconditioner != Preconditioner::multigrid)
      return HelmholtzSystem<dim>::preconditioner(inverse_diagonal);
    CycleSettings settings;
    settings.profile = &last_profile;
    last_profile.clear();
    return Any::from(
        make_v_cycle(*this, inverse_diagonal, helmholtz<dim, double>(a),
                     this->options.mixed_precision ? helmholtz<dim, float>(a) : nullptr, settings));
  }

private:
  HostFunction a;
};

//: The rest prints that table, and starts the program as step 6 does.

/// Prints where one V-cycle spent its time, on the first rank.
void print_profile(const std::vector<LevelProfile> &levels)
{
  double total = 0;
  for (const LevelProfile &level : levels)
    total += level.smoothing + level.transfer;
  std::printf("\nOne V-cycle on the last mesh:\n%9s %9s %9s %14s %14s %8s\n", "degree", "cells",
              "DoFs", "smoothing", "transfer", "share");
  for (const auto &[degree, cells, dofs, smoothing, transfer] : levels)
    std::printf("%9d %9ju %9ju  [%8.3f ms]  [%8.3f ms]  [%3.0f %%]\n", degree,
                std::uintmax_t(cells), std::uintmax_t(dofs), 1e3 * smoothing, 1e3 * transfer,
                100 * (smoothing + transfer) / total);
}

/// The whole of step 7, in `dim` dimensions.
template <int dim>
void run(const Options &options)
{
  const Runtime runtime;
  const unsigned n_ranks = dealii::Utilities::MPI::n_mpi_processes(MPI_COMM_WORLD);
  print_heading(options, backend_name() + ", ranks: " + std::to_string(n_ranks));
  dealii::parallel::distributed::Triangulation<dim> mesh(MPI_COMM_WORLD);
  run_cycles<System<dim>>(options, mesh);
  if (is_first_rank() && !System<dim>::last_profile.empty())
    print_profile(System<dim>::last_profile);
}

} // namespace course::step07

int main(int argc, char **argv)
{
  using namespace course;
  auto command = helmholtz_command("Step 7", "Step 6's solver, preconditioned with multigrid.");
  add_mpi_options(command);
  add_multigrid_options(command);
  return run_parallel_solver(argc, argv, command, [](const Options &options) {
    options.dim == 2 ? step07::run<2>(options) : step07::run<3>(options);
  });
}
