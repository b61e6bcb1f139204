#include "support/core/gpu_memory.h"

#include <Kokkos_Core.hpp>

namespace course {

GpuProbe gpu_probe()
{
  using Memory = Kokkos::DefaultExecutionSpace::memory_space;
  if (Kokkos::SpaceAccessibility<Kokkos::HostSpace, Memory>::accessible)
    return {};
  return [](const double bytes, const std::function<bool(bool)> &agree) {
    Kokkos::View<char *> room;
    try {
      room = Kokkos::View<char *>(Kokkos::view_alloc(Kokkos::WithoutInitializing, "room"),
                                  std::size_t(bytes) + 1);
    } catch (const std::exception &) { // Its type differs between the versions of Kokkos.
    }
    return agree(room.size() > 0);
  };
}

} // namespace course
