#include "support/output/status.h"

#include "support/core/ranks.h"
#include "support/core/text.h"
#include "support/core/timing.h"

#include <deal.II/base/mpi.h>

#include <unistd.h>

#include <cstdio>

namespace course {
namespace {

const Stopwatch since_start;

} // namespace

void show_status(const std::string &text)
{
  static bool is_shown = false;
  // mpirun gives each rank a terminal for its output, even when its own goes to a file.
  if ((is_shown || !text.empty()) && isatty(STDOUT_FILENO) != 0 &&
      (!dealii::Utilities::MPI::job_supports_mpi() || isatty(STDERR_FILENO) != 0) &&
      is_first_rank()) {
    is_shown = !text.empty();
    std::printf("\r%s%s\033[K", is_shown ? "  " : "", text.c_str());
    std::fflush(stdout);
  }
}

void show_stage(const char *what, const double n_dofs)
{
  if (n_dofs >= 2e5)
    show_status(printed("%.1f s: %s", since_start.seconds(), what));
}

} // namespace course
