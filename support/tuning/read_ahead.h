/// @file
/// Fetches the next batch's stored numbers while we sweep this one. Kokkos side.
//: ## Reading while we compute
//:
//: A batch lives in two rhythms. During the sweeps it computes, and memory is idle. At the points
//: it reads, and the arithmetic units are idle. A GPU does not mind: it has many teams under way,
//: and some sweep while others read. A CPU core has one, and pays for the sum of the two times.
//:
//: So we ask for the next batch's numbers in advance. To ask for all at once would gain nothing,
//: for a core can wait for only a few dozen pieces of memory at a time. We must ask for a little,
//: and often. A sweep takes any type that can multiply a line, so we hand it a matrix that asks for
//: one share before each product.
#pragma once

#include "calls.h"
#include "prefetch.h"

#include "step-03-fe-evaluation/fe_evaluation.h"

namespace course {

/// A place in memory that moves on, one share at a time.
struct Cursor {
  const char *next; ///< what is to be asked for
  int share;        ///< in bytes

  /// Asks for one share. The cache takes memory in pieces of 64 bytes.
  KOKKOS_FORCEINLINE_FUNCTION void advance()
  {
    if constexpr (uses<Trick::read_ahead>) {
      int byte = 0;
      do
        prefetch(next + byte);
      while ((byte += 64) < share);
      next += share;
    }
  }
};

/// A 1D matrix that advances a cursor before each product.
template <typename Matrix1D>
struct WithCursor : Matrix1D {
  Cursor &cursor; ///< changes no result

  /// The product with the line `x`.
  template <typename Line>
  KOKKOS_FORCEINLINE_FUNCTION auto operator*(const Line &x) const
  {
    cursor.advance();
    return Matrix1D::operator*(x);
  }
};

//: `FEEvaluation` hands its matrices to three functions of step 2. We overload those for a matrix
//: in a `Paced`. Each overload attaches the cursor, and calls step 2's function, compiled once.

/// A 1D matrix and a cursor, both by reference.
template <typename Matrix1D>
struct Paced {
  const Matrix1D &matrix; ///< multiplies
  Cursor &cursor;         ///< advances with each line

  /// Calls `sweeps(matrix)`, with the cursor attached on a CPU.
  template <typename Sweeps>
  KOKKOS_FORCEINLINE_FUNCTION void run(const Sweeps &sweeps) const
  {
    if constexpr (on_gpu)
      sweeps(matrix);
    else
      compiled_once([sweeps, &matrix = matrix, &cursor = cursor] {
        Cursor local = cursor;
        sweeps(WithCursor<Matrix1D>{matrix, local});
        cursor = local;
      });
  }
};

/// Step 2's interpolate().
template <typename Matrix1D, typename Array>
KOKKOS_FORCEINLINE_FUNCTION void interpolate(const Team &team, const Paced<Matrix1D> &paced,
                                             const Array &u)
{
  paced.run([&team, u](const auto &matrix) { interpolate(team, matrix, u); });
}

/// Step 2's differentiate().
template <typename Matrix1D, typename Array>
KOKKOS_FORCEINLINE_FUNCTION void differentiate(const Team &team, const Paced<Matrix1D> &paced,
                                               const Array &u, const Array (&gradient)[Array::dim])
{
  paced.run([&team, u, gradient](const auto &D) { differentiate(team, D, u, gradient); });
}

/// Step 2's differentiate_transposed().
template <Write write, typename Matrix1D, typename Array>
KOKKOS_FORCEINLINE_FUNCTION void
differentiate_transposed(const Team &team, const Paced<Matrix1D> &paced,
                         const Array (&gradient)[Array::dim], const Array &u)
{
  paced.run([&team, gradient, u](const auto &Dt) {
    differentiate_transposed<write>(team, Dt, gradient, u);
  });
}

//: A line holds $n$ points. So with $s$ sweeps, each product must ask for the numbers of $n / s$
//: points. The last batch has no next one, and asks for its own.

/// The 1D matrices of a batch with `n` nodes and points a direction. As they sweep, they bring the
/// next batch's stored numbers into the cache.
template <int dim, int n, typename Number>
class ReadingAhead {
  using Tables = ShapeTables<n, n, Number>;
  mutable Cursor cursor;

public:
  /// Will read ahead in `stored`, in the course of `n_sweeps` sweeps.
  template <typename Batch, int n_numbers>
  KOKKOS_FORCEINLINE_FUNCTION ReadingAhead(const Batch &batch,
                                           const PointData<Number, n_numbers> &stored,
                                           const int n_sweeps = 4 * dim)
      : S{batch.data.shape.S, cursor}, St{batch.data.shape.St, cursor},
        D{batch.data.shape.D, cursor}, Dt{batch.data.shape.Dt, cursor}
  {
    const int next = batch.index + (batch.index + 1 < batch.data.cells.batch_masks.size());
    const Offset point = Offset(next) * slots_per_team(dim, n) * power(n, dim);
    cursor = {reinterpret_cast<const char *>(&stored.values(point, 0)),
              n * n_numbers * int(sizeof(Pack<Number>)) / n_sweeps};
  }

  Paced<decltype(Tables::S)> S;   ///< from nodes to points
  Paced<decltype(Tables::St)> St; ///< its transpose
  Paced<decltype(Tables::D)> D;   ///< differentiates at the points
  Paced<decltype(Tables::Dt)> Dt; ///< its transpose
};

} // namespace course
