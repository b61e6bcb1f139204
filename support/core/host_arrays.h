/// @file
/// Lets Kokkos copy to and from a `std::vector`, with no mirror between. Kokkos side.
#pragma once

#include <Kokkos_Core.hpp>

#include <vector>

namespace course {

/// A view of the `n` entries from `first`, on the host. It does not own them.
template <typename T>
Kokkos::View<T *, Kokkos::HostSpace> host_view(T *first, const std::size_t n)
{
  return Kokkos::View<T *, Kokkos::HostSpace>(first, n);
}

/// `values`, for kernels to read while it lives. Only a GPU needs a copy.
template <typename T>
auto lend_to_device(const std::vector<T> &values)
{
  return Kokkos::create_mirror_view_and_copy(
      Kokkos::DefaultExecutionSpace::memory_space(),
      host_view(const_cast<T *>(values.data()), values.size()));
}

} // namespace course
