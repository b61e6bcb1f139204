//: On the Kokkos side, the constructor calls `Kokkos::initialize` and the destructor
//: `Kokkos::finalize`. A newer deal.II may have started Kokkos for its own use. In that case it
//: will also stop it, and we leave both to it.
//> The four functions of `runtime.h`, each a call of Kokkos
#include "runtime.h"

#include <Kokkos_Core.hpp>

#include <array>

namespace course {

Runtime::Runtime() : started_here(!Kokkos::is_initialized())
{
  // Every version of Kokkos takes its settings in the form of a command line.
  std::string program = "course", quiet = "--kokkos-disable-warnings";
  std::array<char *, 3> argv{program.data(), quiet.data(), nullptr};
  int argc = 2;
  if (started_here)
    Kokkos::initialize(argc, argv.data());
}

Runtime::~Runtime()
{
  if (started_here)
    Kokkos::finalize();
}

std::string backend_name()
{
  return Kokkos::DefaultExecutionSpace::name();
}

void fence()
{
  Kokkos::fence();
}

} // namespace course
