// The frame of a solver's main, with and without MPI.
#include "support/dealii_versions.h"
#include "support/explanation.h"
#include "support/options.h"
#include "support/problem_size.h"
#include "support/program.h"
#include "support/result_files.h"

#include <deal.II/base/mpi.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <optional>
#include <thread>

namespace course {
namespace {

using Body = std::function<void(const Options &)>;

const char *const out_of_memory = "the memory ran out. Lower --refinements, --cycles or --degree.";

/// Runs `action`, and lets only an InputError or a Failure out of it.
void with_short_messages(const std::function<void()> &action)
{
  try {
    action();
  } catch (const InputError &) {
    throw;
  } catch (const Failure &) {
    throw;
  } catch (const std::exception &error) {
    throw Failure(is_out_of_memory(error) ? out_of_memory : explanation(error));
  } catch (...) {
    throw Failure("a library threw an exception that carries no message.");
  }
}

/// The checked options, or none if the user asked for help and got it.
std::optional<Options> start(const int argc, char **argv, const int step,
                             const std::string &summary)
{
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (std::any_of(words.begin(), words.end(),
                  [](const std::string &word) { return word == "--help" || word == "-h"; })) {
    if (is_first_rank())
      std::printf("usage: %s [OPTIONS]\n\n%s\n\n%s", argv[0], summary.c_str(),
                  describe_options(step).c_str());
    return std::nullopt;
  }
  return parse_options(step, words);
}

#if defined(DEAL_II_WITH_MPI) && defined(DEAL_II_WITH_P4EST)

/// Asks `has_happened` until it says yes or `seconds` have passed, and returns its last answer.
bool wait_for(const double seconds, const std::function<bool()> &has_happened)
{
  const double end = MPI_Wtime() + seconds;
  while (!has_happened()) {
    if (MPI_Wtime() > end)
      return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return true;
}

int print_error(const std::exception_ptr &error)
{
  return run_guarded([&] { std::rethrow_exception(error); });
}

/// Ends the job when some ranks have failed and the others wait for them in vain. A failed rank
/// asks all others for the word, unless one has asked first; of those that ask, the lowest speaks.
void abort_with_one_message(const MPI_Comm ranks, const std::exception_ptr &error)
{
  const int me = static_cast<int>(dealii::Utilities::MPI::this_mpi_process(ranks));
  const int size = static_cast<int>(dealii::Utilities::MPI::n_mpi_processes(ranks));
  const auto is_claimed_below = [&](const int end) {
    int found = 0;
    for (int rank = 0; rank < end && found == 0; ++rank)
      MPI_Iprobe(rank, 0, ranks, &found, MPI_STATUS_IGNORE);
    return found != 0;
  };
  bool is_speaker = !is_claimed_below(size);
  if (is_speaker) {
    std::vector<MPI_Request> requests(size);
    for (int rank = 0; rank < size; ++rank)
      MPI_Isend(nullptr, 0, MPI_BYTE, rank, 0, ranks, &requests[rank]);
    is_speaker = !wait_for(0.3, [&] { return is_claimed_below(me); });
  }
  if (!is_speaker) // The speaker's abort ends this wait.
    std::this_thread::sleep_for(std::chrono::seconds(20));
  MPI_Abort(MPI_COMM_WORLD, print_error(error));
}

/// Runs `action` on all `ranks`, and returns the same exit status on each.
int run_together(const MPI_Comm ranks, const std::function<void()> &action)
{
  std::exception_ptr error;
  try {
    with_short_messages(action);
  } catch (...) {
    error = std::current_exception();
  }

  // All ranks meet here, unless some are stuck in an exchange with one that has failed.
  MPI_Request meeting = MPI_REQUEST_NULL;
  MPI_Ibarrier(ranks, &meeting);
  const auto all_are_here = [&] {
    int done = 0;
    MPI_Test(&meeting, &done, MPI_STATUS_IGNORE);
    return done != 0;
  };
  while (!wait_for(1, all_are_here))
    if (error)
      abort_with_one_message(ranks, error);

  namespace MPI = dealii::Utilities::MPI;
  const unsigned me = MPI::this_mpi_process(ranks);
  const unsigned speaker = MPI::min(error ? me : MPI::n_mpi_processes(ranks), ranks);
  return MPI::max(me == speaker ? print_error(error) : 0, ranks);
}

#endif

} // namespace

bool is_first_rank()
{
  return !dealii::Utilities::MPI::job_supports_mpi() ||
         dealii::Utilities::MPI::this_mpi_process(MPI_COMM_WORLD) == 0;
}

int run_solver(const int argc, char **argv, const int step, const std::string &summary,
               const Body &body)
{
  return run_guarded([&] {
    with_short_messages([&] {
      limit_memory_to_what_is_free();
      if (const std::optional<Options> options = start(argc, argv, step, summary)) {
        ResultFiles results(*options);
        body(*options);
        results.publish();
      }
    });
  });
}

#if defined(DEAL_II_WITH_MPI) && defined(DEAL_II_WITH_P4EST)

int run_parallel_solver(const int argc, char **argv, const int step, const std::string &summary,
                        const Body &body)
{
  if (const int status = run_guarded([] {}); status != 0) // Standard output may be closed.
    return status;
  // deal.II hands the command line to PETSc, which would answer our --help.
  int name_only = 1;
  const MpiSession mpi(name_only, argv);
  // Messages about errors get a channel of their own, so that they never match the solver's.
  const dealii::Utilities::MPI::DuplicatedCommunicator ranks(MPI_COMM_WORLD);

  std::optional<Options> options;
  std::optional<ResultFiles> results;
  int status = run_together(*ranks, [&] {
    limit_memory_to_what_is_free();
    options = start(argc, argv, step, summary);
    if (options && is_first_rank())
      results.emplace(*options);
    flush_output();
  });
  if (status != 0 || !options)
    return status;
  status = run_together(*ranks, [&] { body(*options); });
  if (status != 0)
    return status;
  return run_together(*ranks, [&] {
    if (results)
      results->publish();
  });
}

#else

int run_parallel_solver(const int argc, char **argv, const int step, const std::string &summary,
                        const Body & /*body*/)
{
  return run_solver(argc, argv, step, summary, [](const Options &) {
    throw InputError("this step needs a deal.II that was built with MPI and p4est. Steps 1 to 5 "
                     "work without them.");
  });
}

#endif

} // namespace course
