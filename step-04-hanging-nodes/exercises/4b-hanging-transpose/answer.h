#pragma once

#include "step-02-shape-eval/cell_array.h"
#include "step-02-shape-eval/matrix.h"
#include "step-04-hanging-nodes/mask.h"

namespace course::answer {

inline constexpr int edition = 2; ///< of the task. The checks need this line

inline constexpr double cut = given::cut;

/// Resolves hanging nodes on 2D cells with `n` nodes a direction. `masks` has one for each cell of
/// the team.
template <int n>
struct Halves {
  using Array = CellArray<2, n, double>;
  using Line = Tensor<1, n>;

  Matrix<n, n, double> H[2]; ///< from a line to its lower half, and to its upper half

  /// The two matrices for these `nodes`.
  static Halves on(const std::vector<double> &nodes)
  {
    std::vector<double> lower, upper;
    for (const double x : nodes) {
      lower.push_back(cut * x);
      upper.push_back(cut + (1 - cut) * x);
    }
    return {{shape_matrix<n, n, double>(Shape::value, nodes, lower),
             shape_matrix<n, n, double>(Shape::value, nodes, upper)}};
  }

  /// Whether the bit of `group` for `axis` is set: mask::has, for a kernel.
  KOKKOS_FUNCTION static bool has(const Mask bits, const Mask group, const int axis)
  {
    return (bits & (group << axis)) != 0;
  }

  /// Replaces each hanging line `x` along `axis` by `f(half, x)`. Has no barrier.
  template <typename F>
  KOKKOS_FUNCTION static void pass(const Team &team, const Mask *masks, const Array &u,
                                   const int axis, const F &f)
  {
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, Array::n_cells), [&](const int cell) {
      const int normal = 1 - axis, l = cell % n_lanes<double>;
      if (!has(masks[cell], mask::face, normal))
        return;
      const Position start = Position{cell / n_lanes<double>, {}}.along(
          normal, has(masks[cell], mask::upper, normal) ? n - 1 : 0);
      Line x;
      for (int i = 0; i < n; ++i)
        x[i] = lane(u(start.along(axis, i)), l);
      x = f(has(masks[cell], mask::upper, axis) ? 1 : 0, x);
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
#if SOLUTION
    // Fine node i hands its share to each coarse node j, with the weight that it took from there.
    // MISTAKE "to_coarse);\n      team.team_barrier();" -> "to_coarse);" says "barrier"
    // MISTAKE "H[half]" -> "H[mask::has(half, mask::upper, 0)]" says "for the host only"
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
#else
    interpolate(team, masks, u); // TODO: this is H, and not its transpose.
#endif
  }
};

} // namespace course::answer
