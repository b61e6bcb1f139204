/// @file
/// Whether MPI can be handed a pointer to a GPU's memory. deal.II side.
#pragma once

#include <mpi.h>
#if defined(OPEN_MPI)
#include <mpi-ext.h>
#endif

#include <string>

namespace course {

/// Whether this MPI says that it can read and write the memory of the Kokkos back end `backend`.
inline bool mpi_reads_device([[maybe_unused]] const std::string &backend)
{
#if defined(OMPI_HAVE_MPI_EXT_CUDA)
  if (backend == "Cuda")
    return MPIX_Query_cuda_support() == 1;
#endif
#if defined(OMPI_HAVE_MPI_EXT_ROCM)
  if (backend == "HIP")
    return MPIX_Query_rocm_support() == 1;
#endif
  return false;
}

} // namespace course
