/// @file
/// The file of `--timeline`: when each phase of a distributed product ran. deal.II side.
#pragma once

#include "support/core/text.h"
#include "support/core/timing.h"
#include "support/output/result_files.h"

#include <deal.II/base/mpi.h>

namespace course {

/// Runs `product(mark)` on all ranks, and writes a CSV file with a row for each call of
/// `mark(name)`: rank, phase, and its start and end in microseconds. `fence` waits for the device.
/// Of ten runs, the one that ended first on its slowest rank is kept.
template <typename Product>
void write_timeline(const std::string &path, void (&fence)(), const Product &product)
{
  namespace MPI = dealii::Utilities::MPI;
  const unsigned rank = MPI::this_mpi_process(MPI_COMM_WORLD);
  std::string best_rows;
  double best_end = std::numeric_limits<double>::infinity();
  for (int run = 0; run < 10; ++run) {
    std::string rows;
    double end = 0;
    MPI_Barrier(MPI_COMM_WORLD);
    const Stopwatch clock;
    product([&](const char *phase) {
      fence();
      const double start = std::exchange(end, 1e6 * clock.seconds());
      rows += printed("%u,%s,%.1f,%.1f\n", rank, phase, start, end);
    });
    if (end = MPI::max(end, MPI_COMM_WORLD); end < best_end) {
      best_end = end;
      best_rows = rows;
    }
  }

  std::string table = "rank,phase,start,end\n";
  for (const std::string &rows : MPI::gather(MPI_COMM_WORLD, best_rows))
    table += rows;
  if (rank == 0)
    write_result(path, table);
}

} // namespace course
