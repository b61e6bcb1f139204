/// @file
/// The numbers of the cells and the inner nodes of a box. Kokkos side.
#pragma once

#include "step-01-tensor/device_vector.h"

namespace course {

/// A box of rectangles. A kernel may capture it.
struct Grid {
  int nx; ///< the cells along x
  int ny; ///< the cells along y

  /// The column `i` and the row `j` of a cell or of a node.
  struct Place {
    int i, j;
  };

  /// The size of a pressure.
  KOKKOS_FUNCTION int n_cells() const { return nx * ny; }
  /// The inner nodes. A velocity has twice as many entries.
  KOKKOS_FUNCTION int n_nodes() const { return (nx - 1) * (ny - 1); }
  /// The number of the cell (i, j).
  KOKKOS_FUNCTION int cell(const int i, const int j) const { return i + nx * j; }
  /// Where cell number `k` lies.
  KOKKOS_FUNCTION Place place_of_cell(const Offset k) const { return {int(k % nx), int(k / nx)}; }
  /// Where inner node number `k` lies. It is the upper right corner of the cell in that place.
  KOKKOS_FUNCTION Place place_of_node(const Offset k) const
  {
    return {int(k % (nx - 1)), int(k / (nx - 1))};
  }
};

} // namespace course
