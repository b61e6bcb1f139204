/// @file
/// Fetches the next batch's geometry while this batch is swept. Kokkos side.
//: ## Reading while we compute
//:
//: A batch lives in two rhythms. During the sweeps it computes, and memory is idle. At the points it
//: reads, and the arithmetic units are idle. A GPU does not mind: it has many teams under way, and
//: some sweep while others read. A CPU core has one, and pays for the sum of the two times.
//:
//: So we ask for the next batch's numbers in advance. To ask for all at once would gain nothing,
//: for a core can wait for only a dozen pieces of memory at a time. We must ask for a few with each
//: line that we sweep. A sweep multiplies each line by its matrix, and takes any type that has a
//: `*`. We hand it one that reads ahead, and then multiplies. On a GPU `prefetch` is empty, and
//: nothing is left of this file.
#pragma once

#include "merged_geometry.h"

namespace course {

/// Makes the sweeps of one batch bring the geometry of another into the cache.
template <int dim, int n, typename Number>
class ReadAhead {
public:
  /// Starts at the first point of `batch`. On `affine` cells there is no metric to fetch.
  KOKKOS_FORCEINLINE_FUNCTION ReadAhead(const MergedGeometry<dim, Number> &geometry,
                                        const bool affine, const int batch)
  {
    const Offset point = Offset(batch) * slots_per_team(dim, n) * power(n, dim);
    mass = reinterpret_cast<const char *>(&geometry.mass.values(point, 0));
    if (!affine)
      metric = reinterpret_cast<const char *>(&geometry.metric.values(point, 0));
  }

  /// A 1D matrix that reads ahead with each product.
  template <typename Matrix1D>
  struct Reading : Matrix1D {
    ReadAhead &ahead; ///< knows how far we are

    /// The product with the line `x`.
    template <typename Line>
    KOKKOS_FORCEINLINE_FUNCTION auto operator*(const Line &x) const
    {
      advance<1>(ahead.mass);
      if (ahead.metric != nullptr)
        advance<n_symmetric<dim>>(ahead.metric);
      return Matrix1D::operator*(x);
    }
  };

  /// `matrix`, as one that reads ahead.
  template <typename Matrix1D>
  KOKKOS_FORCEINLINE_FUNCTION Reading<Matrix1D> operator()(const Matrix1D &matrix)
  {
    return {matrix, *this};
  }

  //: A cell has $n$ points for each line of a sweep, and $4d$ sweeps in $d$ dimensions. That gives
  //: each line its share of an array, which the cache takes in pieces of 64 bytes. A rectangular
  //: cell has fewer sweeps, and reads the last quarter of its few numbers when it needs them.

private:
  template <int per_point>
  KOKKOS_FORCEINLINE_FUNCTION static void advance(const char *&next)
  {
    constexpr int share = per_point * n * int(sizeof(Pack<Number>)) / (4 * dim);
    for (int byte = 0; byte < share; byte += 64)
      prefetch(next + byte);
    next += share;
  }

  const char *mass = nullptr, *metric = nullptr;
};

} // namespace course
