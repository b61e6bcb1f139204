/// @file
/// Resolves hanging nodes in scratch. Kokkos side.
//: ## One cell
//:
//: We start on the device, and trust for now that the set-up has done its part. On each hanging
//: face and edge, the gather has brought in the coarse neighbour's values. We must replace them by
//: the values of the same polynomial at our own nodes. For one cell that is step 2's sweep, with
//: the matrix $H$ and an `if`:
//:
//: ```
//: for each axis:
//:   for each line along that axis:
//:     if the line hangs:
//:       line = H * line
//: ```
//:
//: In 3D a hanging face is swept twice, once along each of its axes, and a hanging edge once. We
//: write this loop from the inside out. First come the questions that it asks of a mask. A kernel
//: cannot call `mask::has`, for a header of both sides has no `KOKKOS_FUNCTION`. So it gets a small
//: type.
#pragma once

#include "mask.h"

#include "step-03-fe-evaluation/fe_evaluation.h"

namespace course {

/// A cell's mask, as a kernel reads it.
struct CellMask {
  Mask bits; ///< the nine bits

  /// As mask::bit.
  KOKKOS_FORCEINLINE_FUNCTION static int bit(Mask group, int axis) { return group << axis; }
  /// Whether any of the bits `wanted` is set.
  KOKKOS_FORCEINLINE_FUNCTION bool has(int wanted) const { return (bits & wanted) != 0; }

  /// Whether the corner is at the upper end of `axis`.
  KOKKOS_FORCEINLINE_FUNCTION bool is_upper(int axis) const { return has(bit(mask::upper, axis)); }
  /// Whether the face at the corner that is normal to `axis` hangs.
  KOKKOS_FORCEINLINE_FUNCTION bool face_hangs(int axis) const { return has(bit(mask::face, axis)); }
  /// Whether the edge at the corner along `axis` hangs alone.
  KOKKOS_FORCEINLINE_FUNCTION bool edge_hangs(int axis) const { return has(bit(mask::edge, axis)); }

  /// Whether any line along `axis` hangs: the edge, or one in a face normal to another axis.
  KOKKOS_FORCEINLINE_FUNCTION bool hangs_along(int axis) const
  {
    const int faces = bit(mask::face, (axis + 1) % 3) | bit(mask::face, (axis + 2) % 3);
    return has(faces | bit(mask::edge, axis));
  }
};

//: ## One line
//:
//: We count nodes from the cell's corner. Seen from there, every child is the first child, and one
//: matrix serves all eight.
//:
//: A line along `axis` has two distances from the corner, $s$ and $t$, along the two other axes. It
//: lies in one face at the corner if $s = 0$, in the other if $t = 0$, and on the edge if both
//: hold. It hangs if one of those does. In 2D there is no $t$, and only the first case.

/// The constraint policy for meshes with hanging nodes, in 2D and 3D.
template <int dim, int degree, typename Number>
class HangingNodes {
  static constexpr int n = degree + 1;

  KOKKOS_FORCEINLINE_FUNCTION static int s_axis(const int axis) { return (axis + 1) % dim; }
  KOKKOS_FORCEINLINE_FUNCTION static int t_axis(const int axis) { return (axis + 2) % dim; }

  /// Whether the line along `axis` at the distances `s` and `t` from the corner hangs.
  KOKKOS_FORCEINLINE_FUNCTION static bool line_hangs(const CellMask where, const int axis,
                                                     const int s, const int t)
  {
    const bool in_s_face = s == 0 && where.face_hangs(s_axis(axis));
    const bool in_t_face = dim == 3 && t == 0 && where.face_hangs(t_axis(axis));
    const bool on_edge = dim == 3 && s == 0 && t == 0 && where.edge_hangs(axis);
    return in_s_face || in_t_face || on_edge;
  }

  //: To interpolate a line, we read it, multiply, and write it back. `from_corner` turns a distance
  //: into an index: where the corner is at the upper end, it counts backwards.
  //: `line.along(axis, i)` is the `Position` of entry `i` of our line. The cells in one of
  //: [step 2](../step-02-shape-eval/README.md)'s packs have different masks, so we touch only our
  //: cell's lane.

  /// Multiplies that line of `cell` by `matrix`, in place.
  template <int axis, typename Array>
  KOKKOS_FORCEINLINE_FUNCTION static void
  interpolate_line(const Matrix<n, n, Number> &matrix, const CellMask where, const int s,
                   const int t, const int cell, const Array &u)
  {
    const auto from_corner = [&](const int d, const int i) {
      return where.is_upper(d) ? degree - i : i;
    };
    const int slot = cell / n_lanes<Number>, our_lane = cell % n_lanes<Number>;
    Position line{slot, {}};
    line.index[s_axis(axis)] = from_corner(s_axis(axis), s);
    if constexpr (dim == 3)
      line.index[t_axis(axis)] = from_corner(t_axis(axis), t);

    Tensor<1, n, Number> x;
    for (int j = 0; j < n; ++j)
      x[j] = lane(u(line.along(axis, from_corner(axis, j))), our_lane);
    for (int i = 0; i < n; ++i)
      lane(u(line.along(axis, from_corner(axis, i))), our_lane) = matrix.row_times(i, x);
  }

  //: ## The same for a team
  //:
  //: A *pass* is the loop over the lines along one axis, for all cells of a batch. Of a cell's
  //: $n^2$ lines only those with $s = 0$ or $t = 0$ can hang. We number these $2n - 1$ candidates:
  //: first the $n$ with $t = 0$, then the rest. A line in two hanging faces is still one candidate,
  //: so it is interpolated once. In 2D there is one candidate.
  //:
  //: `per_cell` threads share the candidates of a cell. On a GPU each candidate has a thread, and
  //: the inner loop has one turn. On a CPU one thread takes all of a cell's, so one test dismisses
  //: a cell that does not hang. That `return` ends one item of the loop, and not the pass.

  /// Multiplies each hanging line along `axis` by `matrix`. Has no barrier.
  template <int axis, typename Array>
  KOKKOS_FUNCTION static void pass(const Team &team, const Matrix<n, n, Number> &matrix,
                                   const Mask *masks, const Array &u)
  {
    constexpr int n_candidates = dim == 3 ? 2 * n - 1 : 1;
    constexpr int per_cell = threads_per_team(n_candidates);
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, Array::n_cells * per_cell), [&](int item) {
      const int cell = item / per_cell;
      const CellMask where{masks[cell]};
      if (!where.hangs_along(axis))
        return;
      for (int candidate = item % per_cell; candidate < n_candidates; candidate += per_cell) {
        const int s = candidate < n ? candidate : 0;
        const int t = candidate < n ? 0 : candidate - degree;
        if (line_hangs(where, axis, s, t))
          interpolate_line<axis>(matrix, where, s, t, cell, u);
      }
    });
  }

  //: ## The policy
  //:
  //: It remains to hook this into the cell loop. `FEEvaluation` takes a type as a template
  //: argument, its *constraint policy*, and calls it at fixed moments. It constructs one on the
  //: host, before the loop. In the kernel it calls `resolve<false>` right after each gather, and
  //: `resolve<true>` right before each scatter. Step 3 used a policy that does nothing. Ours
  //: applies $H_e$ and $H_e^T$, and the operator in between never learns of it.
  //:
  //: `resolve` is the loop over the axes. Each pass reads what the last one wrote, so a barrier
  //: follows each. Passes along different axes commute, so the transpose may keep their order.
  //:
  //: Most batches hang nowhere, so `FEEvaluation` calls us only `if (has_masks)`. That puts our
  //: barriers in a branch. It is allowed because `has_masks` belongs to the batch: all threads of
  //: the team read the same number, and decide alike. A thread that stayed out because its own cell
  //: has no mask would leave the others waiting. So each cell's own mask is tested inside a pass,
  //: where there is no barrier to miss.

public:
  /// Tabulates the interpolation from a line to its first half.
  explicit HangingNodes(const typename MatrixFree<dim, Number>::Device &device)
  {
    std::vector<double> halved;
    for (const double node : device.nodes)
      halved.push_back(node / 2);
    H = shape_matrix<n, n, Number>(Shape::value, device.nodes, halved);
    Ht = transpose(H);
  }

  /// Interpolates `u` on the hanging faces and edges of `batch`, or does the transpose.
  template <bool transposed, typename Array>
  KOKKOS_FORCEINLINE_FUNCTION void resolve(const Team &team, const CellData<dim, Number> &cells,
                                           const int batch, const Array &u) const
  {
    const Mask *masks = &cells.masks[Offset(batch) * Array::n_cells];
    const auto &matrix = transposed ? Ht : H;
    pass<0>(team, matrix, masks, u);
    team.team_barrier();
    pass<1>(team, matrix, masks, u);
    team.team_barrier();
    if constexpr (dim == 3) {
      pass<2>(team, matrix, masks, u);
      team.team_barrier();
    }
  }

private:
  Matrix<n, n, Number> H, Ht;
};

} // namespace course
