#pragma once

#include "step-01-tensor/device_vector.h"

#include <map>

namespace course::answer {

/// For each entry of a vector, where its shares lie in a buffer.
template <typename List>
struct Plan {
  List targets;   ///< the entries of the vector that get something
  List starts;    ///< one more than there are targets
  List positions; ///< in the buffer, target by target
};

/// The plan for a buffer whose entry k belongs to entry `entries[k]` of the vector.
inline Plan<std::vector<int>> make_plan(const std::vector<int> &entries)
{
  Plan<std::vector<int>> plan;
  std::map<int, std::vector<int>> shares_of;
  for (std::size_t k = 0; k < entries.size(); ++k)
    shares_of[entries[k]].push_back(int(k));
  plan.starts = {0};
  for (const auto &[target, shares] : shares_of) {
    plan.targets.push_back(target);
    plan.positions.insert(plan.positions.end(), shares.begin(), shares.end());
    plan.starts.push_back(int(plan.positions.size()));
  }
  return plan;
}

/// Adds the shares in `buffer` to `v`.
inline void unpack_and_add(const Plan<DeviceVector<int>> &plan, const DeviceVector<double> &buffer,
                           const DeviceVector<double> &v)
{
  Kokkos::parallel_for(
      "unpack in order", Range(0, plan.targets.size()), KOKKOS_LAMBDA(const Offset t) {
        double sum = v[plan.targets[t]];
        for (int s = plan.starts[t]; s < plan.starts[t + 1]; ++s)
          sum += buffer[plan.positions[s]];
        v[plan.targets[t]] = sum;
      });
}

} // namespace course::answer
