#pragma once

#include "step-01-tensor/device_vector.h"
#include "step-01-tensor/tensor.h"
#include "step-02-shape-eval/cell_array.h"

namespace course::answer {

inline constexpr int edition = 2; ///< of the task. The checks need this line

inline constexpr int n = given::points;
inline constexpr double offset = given::offset;

/// `vertices` holds coordinate c of vertex v of a cell at 24 cell + 3 v + c. `result` takes n^3
/// numbers for each cell, lexicographically.
inline void determinants(const DeviceVector<double> &vertices, const DeviceVector<double> &result)
{
  const int n_cells = int(vertices.size() / 24);
#if SOLUTION
  // MISTAKE "X(3 * v + c) * slope" -> "vertices[24 * cell + 3 * v + c] * slope" says "bytes read"
  using Shared = Kokkos::View<double *, Scratch, Kokkos::MemoryUnmanaged>;
  Kokkos::TeamPolicy<> teams(n_cells, threads_per_team(n * n * n));
  teams.set_scratch_size(scratch_level, Kokkos::PerTeam(Shared::shmem_size(24)));
  Kokkos::parallel_for(
      "determinants", teams, KOKKOS_LAMBDA(const Team &team) {
        const Offset cell = team.league_rank();
        const Shared X(team.team_scratch(scratch_level), 24);
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 24),
                             [&](const int i) { X(i) = vertices[24 * cell + i]; });
        team.team_barrier();

        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, n * n * n), [&](const int q) {
          const Position point = Box<3, n>::position(q);
          Tensor<2, 3> J;
          for (int v = 0; v < 8; ++v)
            for (int axis = 0; axis < 3; ++axis) {
              double slope = 1;
              for (int d = 0; d < 3; ++d) {
                const double xi = (point.index[d] + offset) / n;
                slope *= v >> d & 1 ? (d == axis ? 1 : xi) : (d == axis ? -1 : 1 - xi);
              }
              for (int c = 0; c < 3; ++c)
                J[c][axis] += X(3 * v + c) * slope;
            }
          result[cell * n * n * n + q] = determinant(J);
        });
      });
#else
  // TODO
#endif
}

} // namespace course::answer
