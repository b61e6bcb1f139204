/// @file
/// A velocity and a pressure, as one vector for a solver. deal.II side.
//: ## Block vectors
//:
//: A Krylov solver wants one vector, and asks little of it: sums, multiples and dot products. Our
//: preconditioner wants the two fields apart. A *block vector* serves both. It holds a vector for each
//: field, and passes each operation on to them.
#pragma once

#include "step-06-mpi/distributed_operator.h"

namespace course {

/// Two vectors that act as one. The functions that return a number are for all ranks to call.
struct BlockVector {
  using value_type = double; ///< the type of an entry

  DistributedVector<double> u; ///< the velocity, with a block for each component
  DistributedVector<double> p; ///< the pressure

  /// this += a v
  void add(const double a, const BlockVector &v)
  {
    u.add(a, v.u);
    p.add(a, v.p);
  }

  /// The dot product.
  double operator*(const BlockVector &v) const
  {
    const double of_u = u * v.u; // All ranks must sum in the same order.
    return of_u + p * v.p;
  }

  //> The other eight, which are as plain
  /// Takes the sizes of `other`, with all entries zero.
  void reinit(const BlockVector &other)
  {
    u.reinit(other.u);
    p.reinit(other.p);
  }

  /// Sets all entries.
  void operator=(const double value)
  {
    u = value;
    p = value;
  }

  /// this = a v
  void equ(const double a, const BlockVector &v)
  {
    u.equ(a, v.u);
    p.equ(a, v.p);
  }

  /// this = s this + a v
  void sadd(const double s, const double a, const BlockVector &v)
  {
    u.sadd(s, a, v.u);
    p.sadd(s, a, v.p);
  }

  /// this = `d` `v`, entry by entry.
  void equ_product(const BlockVector &d, const BlockVector &v)
  {
    u.equ_product(1, d.u, v.u);
    p.equ_product(1, d.p, v.p);
  }

  /// this += a v, and then the dot product with `w`.
  double add_and_dot(const double a, const BlockVector &v, const BlockVector &w)
  {
    const double of_u = u.add_and_dot(a, v.u, w.u);
    return of_u + p.add_and_dot(a, v.p, w.p);
  }

  /// The Euclidean norm.
  double l2_norm() const { return std::sqrt(*this * *this); }
  /// Whether all entries are zero.
  bool all_zero() const { return l2_norm() == 0; }
  //<
};

} // namespace course
