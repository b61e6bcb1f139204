/// @file
/// Takes a large cell's face to the part of it that a small neighbour touches. Kokkos side.
//: ## Subfaces
//:
//: On a hanging face, the gather has brought in the large cell's whole face. We want the same polynomial at the nodes of one *subface*:
//: a half of it in 2D, and a quarter in 3D. Step 4 has the matrix for that, $H$, and the place to apply it, a constraint policy. Ours
//: is simpler than step 4's, for all lines of a face hang, or none. As there, we count from the corner, so one matrix serves both halves.
//:
//: On the way back, $H^T$ turns the integrals over the subface into shares of the large cell's. Its two or four subfaces each add theirs.
#pragma once

#include "step-04-hanging-nodes/hanging_nodes.h"

namespace course {

/// The constraint policy of faces with `axes` of their own.
template <int axes, int degree, typename Number>
class Subfaces {
  static constexpr int n = degree + 1, n_lines = power(n, axes - 1);

public:
  /// Tabulates the interpolation from a line to its first half.
  explicit Subfaces(const typename MatrixFree<axes, Number>::Device &device)
  {
    std::vector<double> halved;
    for (const double node : device.nodes)
      halved.push_back(node / 2);
    H = shape_matrix<n, n, Number>(Shape::value, device.nodes, halved);
    Ht = transpose(H);
  }

  /// Interpolates each component of `u` that has a mask to its subface, or does the transpose.
  template <bool transposed, typename Array>
  KOKKOS_FORCEINLINE_FUNCTION void resolve(const Team &team, const CellData<axes, Number> &faces,
                                           const int batch, const Array &u) const
  {
    const Mask *masks = &faces.masks[Offset(batch) * Array::n_cells];
    const auto &matrix = transposed ? Ht : H;
    for (int axis = 0; axis < axes; ++axis) {
      Kokkos::parallel_for(Kokkos::TeamThreadRange(team, Array::n_cells * n_lines), [&](int item) {
        const int face = item / n_lines;
        const CellMask where{masks[face]};
        if (!where.has(mask::face))
          return;
        const auto entry = [&](const int i) -> decltype(auto) {
          const int along = where.is_upper(axis) ? degree - i : i, across = item % n_lines;
          const Position p{face / n_lanes<Number>,
                           {axis == 0 ? along : across, axis == 0 ? across : along, 0}};
          return lane(u(p), face % n_lanes<Number>);
        };
        Tensor<1, n, Number> x;
        for (int j = 0; j < n; ++j)
          x[j] = entry(j);
        for (int i = 0; i < n; ++i)
          entry(i) = matrix.row_times(i, x);
      });
      team.team_barrier();
    }
  }

private:
  Matrix<n, n, Number> H, Ht;
};

} // namespace course
