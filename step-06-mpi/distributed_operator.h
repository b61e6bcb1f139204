/// @file
/// Step 5's vector and operator, across ranks. deal.II side.
//: ## The distributed vector
//:
//: Sums of vectors need no message. Only the dot products do: each rank finds its share on its
//: device, and one `MPI_Allreduce` adds the shares. That makes all ranks wait for the slowest,
//: which is one more reason to like Chebyshev: it has none.
#pragma once

#include "ghost_exchange.h"

#include "step-05-helmholtz/local_operator.h"

#include <cmath>

namespace course {

/// One rank's owned entries and ghosts. The functions that return a number are for all ranks to
/// call.
template <typename Number>
class DistributedVector : public SolverVector<Number> {
  using Local = SolverVector<Number>;

public:
  using Local::operator=;

  /// No entries.
  DistributedVector() = default;
  /// Takes over `local`, whose ghosts must be zero.
  explicit DistributedVector(Local &&local) : Local(std::move(local)) {}

  /// The dot product.
  double operator*(const Local &v) const { return sum(Local::operator*(v)); }
  /// The Euclidean norm.
  double l2_norm() const { return std::sqrt(*this * *this); }
  /// The sum of the absolute values, each times its weight.
  double l1_norm(const Local &weights) const { return sum(Local::l1_norm(weights)); }
  /// Whether all entries on all ranks are zero.
  bool all_zero() const { return l2_norm() == 0; }
  /// Inverts the entries, and counts those that are negative on any rank.
  Index invert() { return Index(sum(double(Local::invert()))); }
  /// this += a v, and then the dot product with `w`.
  double add_and_dot(const Number a, const Local &v, const Local &w)
  {
    return sum(Local::add_and_dot(a, v, w));
  }

private:
  static double sum(const double share)
  {
    return dealii::Utilities::MPI::sum(share, MPI_COMM_WORLD);
  }
};

//: ## The distributed operator
//:
//: It is step 5's `LocalOperator` on this rank's cells, with an exchange before and after. No kernel
//: changes, and the equation comes as a factory: whichever it is, this class stays the same.

/// An equation's operator on a distributed mesh. All ranks must make the same calls.
template <int dim, typename Number = double>
class DistributedOperator : public LocalOperator<dim, Number> {
  using Local = LocalOperator<dim, Number>;

public:
  using Vector = DistributedVector<Number>; ///< what it acts on

  /// With `overlap`, it works on the inner cells while messages travel.
  DistributedOperator(const LocalCells<dim> &local, const Factory<dim, Number> &equation,
                      const CellValues &cell_values, const bool overlap)
      : Local(local.cells, equation, cell_values), partitioner(local.partitioner), overlap(overlap),
        exchange(*partitioner)
  {
  }

  //: Here is the distributed product. Read it twice: with `overlap`, each `start` is followed by
  //: work that does not need the message, and only then by its `finish`. Without, the same seven
  //: pieces run in the plain order. `src` is borrowed: its ghosts are filled for a while, and
  //: cleared again.

  /// Sets `dst` to the product with `src`. Calls `mark(name)` after each phase.
  template <typename Mark>
  void vmult(Vector &dst, const Vector &src, const Mark &mark) const
  {
    const auto cells = [&](const Part part) {
      this->kernels->add_product(dst, src, part, /* reads_fixed: */ false);
      mark(part == border ? "border cells" : "inner cells");
    };
    require(&dst != &src, "dst and src are the same vector. vmult cannot work in place: use two.");

    exchange.start_update(src);
    mark("start update");
    if (!overlap) {
      exchange.finish_update(src);
      mark("finish update");
    }
    dst = 0;
    cells(inner_before);
    if (overlap) {
      exchange.finish_update(src);
      mark("finish update");
    }

    cells(border);

    if (!overlap)
      cells(inner_after);
    exchange.start_compress(dst);
    mark("start compress");
    if (overlap)
      cells(inner_after);
    exchange.finish_compress(dst);
    exchange.clear_ghosts(src);
    this->matrix_free.copy_constrained_values(dst.device(), src.device());
    mark("finish compress");
  }

  /// Sets `dst` to the product with `src`.
  void vmult(Vector &dst, const Vector &src) const
  {
    vmult(dst, src, [](const char *) {});
  }

  //: Whatever a cell loop has added up is complete only after a compress.

  /// The matrix's diagonal.
  Vector diagonal() const { return compressed(Local::diagonal()); }

  /// As on one process. `g` holds the boundary values of the ghosts too.
  Vector right_hand_side(const HostFunction &f, const SolverVector<Number> &g) const
  {
    return compressed(Local::right_hand_side(f, g));
  }

  /// A vector of zeros.
  Vector make_vector() const { return Vector(Local::make_vector()); }

  /// A vector with the entries `values`, and zeros at the constrained DoFs and the ghosts.
  template <typename Values>
  Vector make_free_vector(Values &&values) const
  {
    Vector vector(Local::make_free_vector(std::forward<Values>(values)));
    exchange.clear_ghosts(vector);
    return vector;
  }

  /// The sum of all ranks' `shares` of a vector.
  Vector compressed(SolverVector<Number> &&shares) const
  {
    exchange.compress(shares);
    return Vector(std::move(shares));
  }

  const std::shared_ptr<const Partitioner> partitioner; ///< between local and global numbers
  const bool overlap;                                   ///< whether cells run while messages travel

private:
  GhostExchange<Number> exchange;
};

} // namespace course
