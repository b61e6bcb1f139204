/// @file
/// Starts and stops Kokkos. For both sides.
//: ## Starting and stopping
//:
//: Kokkos must be started before the first array is allocated on the device, and stopped after
//: the last one is freed. C++ destroys local variables in reverse order, so one object at the top
//: of the program keeps both rules, even when an exception passes through.
//:
//: This header names no Kokkos type. That is what lets `main.cc`, on the deal.II side, include it.
#pragma once

#include <string>

namespace course {

/// Kokkos runs for as long as an object of this class lives.
class Runtime {
public:
  Runtime();
  ~Runtime();
  Runtime(const Runtime &) = delete;
  Runtime &operator=(const Runtime &) = delete;

private:
  bool started_here; // If Kokkos was running already, whoever started it will stop it.
};

/// The name of the back end that kernels run on, such as "Serial", "OpenMP" or "Cuda".
std::string backend_name();

/// Waits until every kernel that has been launched has ended.
void fence();

} // namespace course
