/// @file
/// A vector on the device that deal.II's solvers can use. For both sides.
//: ## A vector that CG can hold
//:
//: `dealii::SolverCG` is a template, and asks little of its vector type: a few sums and dot
//: products. It never asks for an entry. So we can hand it a handle, whose entries stay on the
//: device. Each of its functions is one kernel, and at most one number comes back. The names are
//: deal.II's, and these are the ones that we will call ourselves:
//:
//: | call | does |
//: |---|---|
//: | `x = 0` | sets all entries |
//: | `x.equ(a, v)`, `x.add(a, v)`, `x.sadd(s, a, v)` | $x = a v$, $x = x + a v$, $x = s x + a v$ |
//: | `x * v`, `x.l2_norm()`, `x.l1_norm(d)` | $\sum x_i v_i$, $\sqrt{\sum x_i^2}$, $\sum \lvert x_i d_i \rvert$ |
//: | `x.equ_product(a, d, v)`, `x.invert()` | $x_i = a \, d_i v_i$, and $x_i = 1 / x_i$ |
//: | `x.device()`, `x.to_host()` | gives the entries, as a `DeviceVector` or as a `std::vector` |
//> `SolverVector`, declared
#pragma once

#include "step-03-fe-evaluation/matrix_free.h"

namespace course {

/// A vector on the device. Unlike a DeviceVector, it owns its entries: it moves, and does not copy.
template <typename Number>
class SolverVector {
public:
  using value_type = Number; ///< the type of an entry

  /// `n` zeros.
  explicit SolverVector(Index n = 0);
  /// A copy of `values`.
  explicit SolverVector(const std::vector<double> &values);
  ~SolverVector();
  SolverVector(SolverVector &&) noexcept;
  SolverVector &operator=(SolverVector &&) noexcept;

  /// Takes the size of `other`, with all entries zero.
  void reinit(const SolverVector &other, bool = false);
  /// Exchanges the entries with those of `other`, without moving any.
  void swap(SolverVector &other) { entries.swap(other.entries); }

  SolverVector &operator=(Number value);                ///< Sets all entries.
  void equ(Number a, const SolverVector &v);            ///< this = a v
  void add(Number a, const SolverVector &v);            ///< this += a v
  void sadd(Number s, Number a, const SolverVector &v); ///< this = s this + a v
  double operator*(const SolverVector &v) const;        ///< The dot product.
  double l2_norm() const;                               ///< The Euclidean norm.
  bool all_zero() const { return l2_norm() == 0; }      ///< Whether all entries are zero.
  /// The sum of the absolute values of the entries, each times its entry of `weights`.
  double l1_norm(const SolverVector &weights) const;
  /// this += a v, and then the dot product with `w`, in one pass.
  double add_and_dot(Number a, const SolverVector &v, const SolverVector &w);

  /// Replaces each entry that is not zero by its reciprocal. Returns how many are negative.
  Index invert();
  /// this = `factor` `d` `v`, entry by entry.
  void equ_product(Number factor, const SolverVector &d, const SolverVector &v);
  /// A vector of `numbers`, repeated as often as needed, each over the root of its entry of this one.
  /// It is zero where that is not positive.
  SolverVector over_root(const std::vector<double> &numbers) const;
  /// this = x + `momentum` (x - this) + `factor` `d` (`b` - `Ax`), entry by entry.
  void chebyshev_step(Number momentum, Number factor, const SolverVector &x, const SolverVector &d,
                      const SolverVector &b, const SolverVector &Ax);

  /// The entries, on the host.
  std::vector<double> to_host() const;
  /// The entries, for the Kokkos side.
  const DeviceVector<Number> &device() const { return *entries; }

private:
  std::unique_ptr<DeviceVector<Number>> entries;
};

} // namespace course
