/// @file
/// Fetches the next batch's geometry while we work on this one. Kokkos side.
//: ## Reading while we compute
//:
//: A batch lives in two rhythms. During the sweeps it computes, and memory is idle. At the points
//: it reads, and the arithmetic units are idle. A GPU does not mind: it has many teams under way,
//: and some sweep while others read. A CPU core has one, and pays for the sum of the two times.
//:
//: So we ask for the next batch's numbers in advance. To ask for all at once would gain nothing,
//: for a core can wait for only a few dozen pieces of memory at a time. We must ask for a little,
//: and often. That is what `FEEvaluation`'s side job is for. On a GPU `prefetch` is empty, and
//: nothing is left of this file.
#pragma once

#include "merged_geometry.h"

namespace course {

//: A line holds $n$ points and $n$ DoFs, and each DoF is gathered and scattered. So with $s$
//: sweeps, we have $s + 2n$ calls in which to fetch the metric of $n$ points. That gives each call
//: its share. The mass is so little that the sweeps alone can fetch it.

/// A side job for FEEvaluation, which brings the geometry of one batch into the cache.
template <int dim, int n, typename Number>
class ReadAhead {
public:
  /// Starts at the first point of `batch`.
  KOKKOS_FORCEINLINE_FUNCTION ReadAhead(const MergedGeometry<dim, Number> &geometry,
                                        const int batch)
      : mass_share(geometry.rectangular ? bytes_a_line / (3 * dim) : bytes_a_line / (4 * dim))
  {
    const Offset point = Offset(batch) * slots_per_team(dim, n) * power(n, dim);
    mass = reinterpret_cast<const char *>(&geometry.mass.values(point, 0));
    if (!geometry.affine)
      metric = reinterpret_cast<const char *>(&geometry.metric.values(point, 0));
  }

  /// Asks for the next share of the metric. The cache takes it in pieces of 64 bytes.
  KOKKOS_FORCEINLINE_FUNCTION void with_dof()
  {
    constexpr int share = n_symmetric<dim> * bytes_a_line / (4 * dim + 2 * n);
    if (metric != nullptr) {
      for (int byte = 0; byte < share; byte += 64)
        prefetch(metric + byte);
      metric += share;
    }
  }

  /// The same, and for the next share of the mass.
  KOKKOS_FORCEINLINE_FUNCTION void with_line()
  {
    with_dof();
    prefetch(mass);
    mass += mass_share;
  }

private:
  static constexpr int bytes_a_line = n * int(sizeof(Pack<Number>));

  const char *mass = nullptr, *metric = nullptr;
  int mass_share;
};

} // namespace course
