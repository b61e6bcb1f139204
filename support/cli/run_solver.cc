// The frame of a solver's main, with and without MPI.
#include "support/cli/flags.h"
#include "support/cli/options.h"
#include "support/core/program.h"
#include "support/core/ranks.h"
#include "support/dealii_versions.h"
#include "support/output/result_files.h"
#include "support/output/status.h"
#include "support/problem/problem_size.h"

#include <deal.II/base/mpi.h>
#include <deal.II/base/multithread_info.h>

#include <cstdio>
#include <cstdlib>
#include <optional>

namespace course {
namespace {

using Body = std::function<void(const Options &)>;

const char *const to_save_memory = "Lower --refinements, --cycles or --degree.";

/// The checked options, or none if the user asked for help and got it.
std::optional<Options> start(const int argc, char **argv, const Command &command)
{
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (asks_for_help(words)) {
    if (is_first_rank())
      std::printf("usage: %s [OPTIONS]\n\n%s\n\n%s", argv[0], command.summary.c_str(),
                  describe_options(command).c_str());
    return std::nullopt;
  }
  return parse_options(command, words);
}

/// Runs `body`, and leaves no status line behind, however it ends. Returns the error if it was Stopped.
std::optional<Stopped> solve(const Body &body, const Options &options)
{
  const StatusScope scope;
  try {
    body(options);
  } catch (const Stopped &stop) {
    return stop;
  }
  return std::nullopt;
}

} // namespace

int run_solver(const int argc, char **argv, const Command &command, const Body &body)
{
  return run_guarded([&] {
    with_short_messages(to_save_memory, [&] {
      limit_memory_to_what_is_free();
      if (const std::optional<Options> options = start(argc, argv, command)) {
        ResultFiles results(*options);
        const std::optional<Stopped> stop = solve(body, *options);
        results.publish();
        if (stop)
          throw Stopped(*stop);
      }
    });
  });
}

#if defined(DEAL_II_WITH_MPI) && defined(DEAL_II_WITH_P4EST)

/// An equal share of the machine's cores, for the loops of the set-up. All ranks must call it.
static unsigned cores_of_rank()
{
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  const unsigned share = dealii::MultithreadInfo::n_cores() / n_ranks(machine);
  MPI_Comm_free(&machine);
  return std::max(share, 1U);
}

int run_parallel_solver(const int argc, char **argv, const Command &command, const Body &body)
{
  if (const int status = run_guarded([] {}); status != 0) // Standard output may be closed.
    return status;
  // With no launcher there is nobody to talk to. Open MPI then needs no daemon and no network, and
  // starts a third of a second sooner.
  if (std::getenv("PMIX_RANK") == nullptr && std::getenv("PMI_RANK") == nullptr) {
    setenv("OMPI_MCA_ess_singleton_isolated", "1", /* overwrite: */ 0);
    setenv("OMPI_MCA_pml", "ob1", /* overwrite: */ 0);
  }
  // deal.II hands the command line to PETSc, which would answer our --help.
  int name_only = 1;
  const MpiSession mpi(name_only, argv);
  dealii::MultithreadInfo::set_thread_limit(cores_of_rank());
  // Messages about errors get a channel of their own, so that they never match the solver's.
  const dealii::Utilities::MPI::DuplicatedCommunicator ranks(MPI_COMM_WORLD);
  const auto together = [&](const std::function<void()> &action) {
    return run_together(*ranks, [&] { with_short_messages(to_save_memory, action); });
  };

  std::optional<Options> options;
  std::optional<ResultFiles> results;
  int status = together([&] {
    limit_memory_to_what_is_free();
    options = start(argc, argv, command);
    if (options && is_first_rank())
      results.emplace(*options);
    flush_output();
  });
  if (status != 0 || !options)
    return status;
  std::optional<Stopped> stop;
  status = together([&] { stop = solve(body, *options); });
  if (status != 0)
    return status;
  return together([&] {
    if (results)
      results->publish();
    if (stop)
      throw Stopped(*stop);
  });
}

#else

int run_parallel_solver(const int argc, char **argv, const Command &command, const Body & /*body*/)
{
  return run_solver(argc, argv, command, [](const Options &) {
    throw InputError("this step needs a deal.II that was built with MPI and p4est. Steps 1 to 5 "
                     "work without them.");
  });
}

#endif

} // namespace course
