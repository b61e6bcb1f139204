/// @file
/// One message and one exit status for a program on many ranks. deal.II side. Link `output`.
#pragma once

#include <deal.II/base/mpi.h>

#include <functional>

namespace course {

/// Whether this process speaks for the program: rank 0, or the only one if MPI does not run.
bool is_first_rank();

/// Runs `action`, and lets only an InputError or a Failure out of it. If the memory runs out, the
/// message ends with `to_save_memory`.
void with_short_messages(const char *to_save_memory, const std::function<void()> &action);

/// Runs `action` on all `ranks`, and returns the same exit status on each, as `run_guarded` does.
/// An error on any rank, at any time, ends all ranks with one message. It needs MPI and p4est.
int run_together(MPI_Comm ranks, const std::function<void()> &action);

} // namespace course
