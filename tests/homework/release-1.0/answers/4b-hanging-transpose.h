#pragma once

#include "step-02-shape-eval/cell_array.h"
#include "step-02-shape-eval/matrix.h"
#include "step-04-hanging-nodes/mask.h"

namespace course::answer {

/// Resolves hanging nodes on 2D cells with `n` nodes a direction. `masks` has one for each cell of
/// the team.
template <int n>
struct Halves {
  using Array = CellArray<2, n, double>;
  using Line = Tensor<1, n>;

  Matrix<n, n, double> H[2]; ///< from a line to its lower half, and to its upper half

  /// Replaces each hanging line `x` along `axis` by `f(half, x)`. Has no barrier.
  template <typename F>
  KOKKOS_FUNCTION static void pass(const Team &team, const Mask *masks, const Array &u,
                                   const int axis, const F &f)
  {
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, Array::n_cells), [&](const int cell) {
      const int normal = 1 - axis, l = cell % n_lanes<double>;
      if (!(masks[cell] & mask::face << normal))
        return;
      const Position start = Position{cell / n_lanes<double>, {}}.along(
          normal, masks[cell] & mask::upper << normal ? n - 1 : 0);
      Line x;
      for (int i = 0; i < n; ++i)
        x[i] = lane(u(start.along(axis, i)), l);
      x = f(masks[cell] & mask::upper << axis ? 1 : 0, x);
      for (int i = 0; i < n; ++i)
        lane(u(start.along(axis, i)), l) = x[i];
    });
  }

  /// The way in: from the coarse neighbours' values to the cells' own.
  KOKKOS_FUNCTION void interpolate(const Team &team, const Mask *masks, const Array &u) const
  {
    for (int axis = 0; axis < 2; ++axis) {
      pass(team, masks, u, axis, [&](const int half, const Line &x) { return H[half] * x; });
      team.team_barrier();
    }
  }

  /// The way out: the transpose of interpolate().
  KOKKOS_FUNCTION void distribute(const Team &team, const Mask *masks, const Array &u) const
  {
    // Fine node i hands its share to each coarse node j, with the weight that it took from there.
    const auto to_coarse = [&](const int half, const Line &fine) {
      Line coarse;
      for (int i = 0; i < n; ++i)
        for (int j = 0; j < n; ++j)
          coarse[j] += H[half].entries[i][j] * fine[i];
      return coarse;
    };
    for (int axis = 1; axis >= 0; --axis) {
      pass(team, masks, u, axis, to_coarse);
      team.team_barrier();
    }
  }
};

} // namespace course::answer
