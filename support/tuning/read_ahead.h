/// @file
/// Fetches the next batch's stored numbers while we sweep this one. Kokkos side.
//: ## Reading while we sweep
//:
//: A sweep takes any type that can multiply a line. So we hand it a matrix that asks for one share
//: of the next batch's numbers before each product.
#pragma once

#include "calls.h"
#include "prefetch.h"

#include "step-03-fe-evaluation/fe_evaluation.h"

namespace course {

/// A place in memory that moves on, one share at a time.
struct Cursor {
  const char *next; ///< what is to be asked for
  int share;        ///< in bytes

  /// Asks for one share, but for no more than `most` bytes. The cache takes them 64 at a time.
  template <int most>
  KOKKOS_FORCEINLINE_FUNCTION void advance()
  {
    if constexpr (uses<Trick::read_ahead>) {
      prefetch(next);
      if (share > 64)
        for (int byte = 64; byte < most; byte += 64)
          prefetch(next + byte);
      next += share;
    }
  }
};

/// A 1D matrix that advances a cursor before each product.
template <typename Matrix1D>
struct WithCursor : Matrix1D {
  Cursor &cursor; ///< changes no result

  /// The product with the line `x`. A limit that the compiler knows saves a loop: it is the share of
  /// five packs a point, in twelve sweeps.
  template <typename Line>
  KOKKOS_FORCEINLINE_FUNCTION auto operator*(const Line &x) const
  {
    cursor.template advance<int(sizeof(Line)) * 5 / 12>();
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

  /// Calls `sweeps(team, matrix)`, with the cursor attached.
  template <typename Sweeps>
  KOKKOS_FORCEINLINE_FUNCTION void run(const Team &team, const Sweeps &sweeps) const
  {
    compiled_once<Matrix1D::columns>([&team, sweeps, &matrix = matrix, &cursor = cursor] {
      promise_size(team);
      Cursor local = cursor;
      sweeps(team, WithCursor<Matrix1D>{matrix, local});
      cursor = local;
    });
  }
};

/// `matrix` in a Paced. A GPU gets the matrix itself, and none of this file.
template <typename Matrix1D>
KOKKOS_FORCEINLINE_FUNCTION decltype(auto) paced(const Matrix1D &matrix,
                                                 [[maybe_unused]] Cursor &cursor)
{
  if constexpr (on_gpu)
    return (matrix);
  else
    return Paced<Matrix1D>{matrix, cursor};
}

/// What paced() returns.
template <typename Matrix1D>
using PacedOnCpu = std::conditional_t<on_gpu, const Matrix1D &, Paced<Matrix1D>>;

/// Step 2's interpolate().
template <typename Matrix1D, typename Array>
KOKKOS_FORCEINLINE_FUNCTION void interpolate(const Team &team, const Paced<Matrix1D> &matrix,
                                             const Array &u)
{
  matrix.run(team, [u](const Team &team, const auto &S) { interpolate(team, S, u); });
}

/// Step 2's differentiate().
template <typename Matrix1D, typename Array>
KOKKOS_FORCEINLINE_FUNCTION void differentiate(const Team &team, const Paced<Matrix1D> &matrix,
                                               const Array &u, const Array (&gradient)[Array::dim])
{
  matrix.run(team, [u, gradient](const Team &team, const auto &D) {
    differentiate(team, D, u, gradient);
  });
}

/// Step 2's differentiate_transposed().
template <Write write, typename Matrix1D, typename Array>
KOKKOS_FORCEINLINE_FUNCTION void
differentiate_transposed(const Team &team, const Paced<Matrix1D> &matrix,
                         const Array (&gradient)[Array::dim], const Array &u)
{
  matrix.run(team, [gradient, u](const Team &team, const auto &Dt) {
    differentiate_transposed<write>(team, Dt, gradient, u);
  });
}

//: A line holds $n$ points. So with $s$ sweeps, each product must ask for the sweeps' part of $n / s$
//: points. The last batch asks for memory past the end, which a prefetch may.

/// The 1D matrices of a batch with `n` nodes and points a direction. As they sweep, they bring the
/// next batch's stored numbers into the cache.
template <int dim, int n, typename Number>
struct ReadingAhead {
  using Tables = ShapeTables<n, n, Number>; ///< where the matrices live
  mutable Cursor cursor;                    ///< shared by the four

  /// Will read ahead in the course of `n_sweeps` sweeps.
  template <typename Batch>
  KOKKOS_FORCEINLINE_FUNCTION explicit ReadingAhead(const Batch &batch,
                                                    const int n_sweeps = 4 * dim)
      : S(paced(batch.data.shape.S, cursor)), St(paced(batch.data.shape.St, cursor)),
        D(paced(batch.data.shape.D, cursor)), Dt(paced(batch.data.shape.Dt, cursor))
  {
    const StoredRange &range = batch.data.cells.read_ahead;
    cursor = {range.after(batch.index, slots_per_team(dim, n) * power(n, dim), range.a_dof),
              n * (range.a_point - 2 * range.a_dof) / n_sweeps};
  }

  PacedOnCpu<decltype(Tables::S)> S;   ///< from nodes to points
  PacedOnCpu<decltype(Tables::St)> St; ///< its transpose
  PacedOnCpu<decltype(Tables::D)> D;   ///< differentiates at the points
  PacedOnCpu<decltype(Tables::Dt)> Dt; ///< its transpose
};

//: Step 10's operator stores little of its own. What it waits for is the inverse Jacobians.

/// The same for a batch of vectors, which brings the next batch's geometry.
template <int dim, int n, typename Number>
struct ReadingGeometryAhead : ReadingAhead<dim, n, Number> {
  /// Will read ahead in the course of the 4 `dim` sweeps of each component.
  template <typename Batch>
  KOKKOS_FORCEINLINE_FUNCTION explicit ReadingGeometryAhead(const Batch &batch)
      : ReadingAhead<dim, n, Number>(batch)
  {
    const auto &inverses = batch.data.cells.inverse_jacobians;
    const StoredRange range{reinterpret_cast<const char *>(inverses.values.data()),
                            inverses.where == Where::points ? dim * dim * int(sizeof(Pack<Number>))
                                                            : 0};
    this->cursor = {range.after(batch.index, packs_per_team(dim, n, dim) * power(n, dim), 0),
                    n * range.a_point / (4 * dim * dim)};
  }
};

} // namespace course
