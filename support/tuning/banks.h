/// @file
/// Where a CellArray keeps each entry. Kokkos side.
//: ## Banks
//:
//: A GPU's scratch memory is made of *banks*, which take the addresses in turn. Threads that ask
//: one bank for different entries must queue. If neighbouring threads start an even distance apart,
//: many of them meet in one bank. An odd distance spreads them over all.
//:
//: Call all entries of a cell with the same $z$ a *layer*. We pad each layer to an odd length.
#pragma once

#include "teams.h"

namespace course {

/// The distance in scratch between two layers of `size` entries.
KOKKOS_INLINE_FUNCTION constexpr int padded(const int size)
{
  return on_gpu && uses<Trick::padding> && size % 2 == 0 ? size + 1 : size;
}

/// The places of `n` entries a direction, for each of a team's `slots`.
template <int dim, int n, int slots>
struct ScratchLayout {
  static constexpr unsigned layer = padded(dim > 1 ? n * n : n);  ///< from one z to the next
  static constexpr unsigned per_slot = layer * (dim > 2 ? n : 1); ///< from one slot to the next
  static constexpr unsigned size = per_slot * slots;              ///< the room for all

  /// The distance between neighbours along `axis`.
  template <int axis>
  static constexpr int stride = axis < 2 ? power(n, axis) : layer;

  /// The place of the Position `p`.
  template <typename Position>
  KOKKOS_FORCEINLINE_FUNCTION static unsigned of(const Position &p)
  {
    return p.index[0] + n * p.index[1] + layer * p.index[2] + per_slot * p.slot;
  }

  //: Most loops count through a box that is smaller than the array: it lacks the padding, or is
  //: thinner along an axis. To find its entry `i`, start from `i`, and for each row, layer and slot
  //: that lies before it, skip what the array has more. Where the two agree there is nothing to
  //: skip, and the compiler drops the division.

  /// The place of `B::position(i)`, for a Box `B`.
  template <typename B>
  KOKKOS_FORCEINLINE_FUNCTION static int in_box(const int i)
  {
    if constexpr (!uses<Trick::skipping>)
      return int(of(B::position(i)));
    const unsigned rows = i / B::x, layers = i / (B::x * B::y), cells = i / (B::x * B::y * B::z);
    return i +
           int(rows * (n - B::x) + layers * (layer - n * B::y) + cells * (per_slot - layer * B::z));
  }

  //: Lines along $z$ start side by side, and lines along $x$ start $n$ apart, which is fine if $n$
  //: is odd. In all other sweeps, neighbouring threads take the same line of neighbouring layers.

  /// Where line number `i` along `axis` starts, of those that start in the Box `Starts`.
  template <int axis, typename Starts>
  KOKKOS_FORCEINLINE_FUNCTION static int line_start(const unsigned i)
  {
    constexpr bool across_layers =
        on_gpu && uses<Trick::line_order> && (axis == 1 || (axis == 0 && n % 2 == 0));
    constexpr int per_layer = Starts::x * Starts::y, n_layers = slots * Starts::z;
    return in_box<Starts>(int(across_layers ? i % n_layers * per_layer + i / n_layers : i));
  }
};

} // namespace course
