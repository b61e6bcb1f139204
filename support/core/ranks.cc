#include "support/core/ranks.h"

#include "support/core/explanation.h"
#include "support/core/program.h"

#include <chrono>
#include <thread>

namespace course {

bool is_first_rank()
{
  return !dealii::Utilities::MPI::job_supports_mpi() ||
         dealii::Utilities::MPI::this_mpi_process(MPI_COMM_WORLD) == 0;
}

void with_short_messages(const char *to_save_memory, const std::function<void()> &action)
{
  try {
    action();
  } catch (const InputError &) {
    throw;
  } catch (const Failure &) {
    throw;
  } catch (const std::exception &error) {
    throw Failure(is_out_of_memory(error) ? std::string("the memory ran out. ") + to_save_memory
                                          : explanation(error));
  } catch (...) {
    throw Failure("a library threw an exception that carries no message.");
  }
}

#if defined(DEAL_II_WITH_MPI) && defined(DEAL_II_WITH_P4EST)

namespace {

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

} // namespace

int run_together(const MPI_Comm ranks, const std::function<void()> &action)
{
  std::exception_ptr error;
  try {
    action();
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

} // namespace course
