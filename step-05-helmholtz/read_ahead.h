/// @file
/// Fetches the next batch's geometry while we work on this one. Kokkos side.
//: ## Reading while we compute
//:
//: A batch lives in two rhythms. During the sweeps it computes, and memory is idle. At the points it
//: reads, and the arithmetic units are idle. A GPU does not mind: it has many teams under way, and
//: some sweep while others read. A CPU core has one, and pays for the sum of the two times.
//:
//: So we ask for the next batch's numbers in advance. To ask for all at once would gain nothing,
//: for a core can wait for only a few dozen pieces of memory at a time. We must ask for a little,
//: and often. That is what `FEEvaluation`'s side job is for. On a GPU `prefetch` is empty, and
//: nothing is left of this file.
#pragma once

#include "merged_geometry.h"

namespace course {

//: The job is called once for each line of each sweep, and twice for each DoF. A line holds $n$
//: points, and $n$ DoFs. So with $s$ sweeps, we have $s + 2n$ calls in which to fetch the numbers of
//: $n$ points. That gives each call its share of an array.

/// A side job for FEEvaluation, which brings the geometry of one batch into the cache.
template <int dim, int n, typename Number>
class ReadAhead {
public:
  /// Starts at the first point of `batch`.
  KOKKOS_FORCEINLINE_FUNCTION ReadAhead(const MergedGeometry<dim, Number> &geometry,
                                        const int batch)
      : mass_share(geometry.rectangular ? share(1, 3 * dim) : share(1, 4 * dim))
  {
    const Offset point = Offset(batch) * slots_per_team(dim, n) * power(n, dim);
    mass = reinterpret_cast<const char *>(&geometry.mass.values(point, 0));
    if (!geometry.affine)
      metric = reinterpret_cast<const char *>(&geometry.metric.values(point, 0));
  }

  /// Asks for the next share of each array. The cache takes them in pieces of 64 bytes.
  KOKKOS_FORCEINLINE_FUNCTION void operator()()
  {
    prefetch(mass);
    mass += mass_share;
    if (metric != nullptr) {
      constexpr int metric_share = share(n_symmetric<dim>, 4 * dim);
      for (int byte = 0; byte < metric_share; byte += 64)
        prefetch(metric + byte);
      metric += metric_share;
    }
  }

private:
  /// The bytes for one call, of an array with `per_point` numbers a point.
  KOKKOS_FUNCTION static constexpr int share(const int per_point, const int sweeps)
  {
    return per_point * n * int(sizeof(Pack<Number>)) / (sweeps + 2 * n);
  }

  const char *mass = nullptr, *metric = nullptr;
  int mass_share;
};

} // namespace course
