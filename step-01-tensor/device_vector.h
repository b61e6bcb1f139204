/// @file
/// A long array on the device, and loops over it. Kokkos side.
//: ## To the device and back
//:
//: All later steps keep their long vectors in views, and loop over them as we just did. This file
//: names the moves that they repeat.
//:
//: The first is to cross. The host must not touch a view's entries, because on a GPU they lie on
//: another board. They cross by one means only: `Kokkos::deep_copy`, between a view and its
//: *mirror*, a view of the same shape in host memory. On a CPU a view is its own mirror, and the
//: copy does nothing. For the way back, Kokkos has one call that makes the mirror in `HostSpace`,
//: the host's memory, and copies.
#pragma once

#include "support/errors.h"

#include <Kokkos_Core.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace course {

/// A new array on the device that holds `values`, converted to `T`.
template <typename T, typename Source>
Kokkos::View<T *> to_device(const std::string &label, const std::vector<Source> &values)
{
  const Kokkos::View<T *> view(label, values.size());
  const auto mirror = Kokkos::create_mirror_view(view);
  for (std::size_t i = 0; i < values.size(); ++i)
    mirror(i) = T(values[i]);
  Kokkos::deep_copy(view, mirror);
  return view;
}

/// The entries of an array on the device, converted to `Target`.
template <typename Target, typename T>
std::vector<Target> to_host(const Kokkos::View<T *> &view)
{
  const auto mirror = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), view);
  return std::vector<Target>(mirror.data(), mirror.data() + mirror.size());
}

//: ## Long loops
//:
//: An `int` counts to two billion, and a GPU holds more numbers than that. So our loops count with
//: an `Offset`. Where the first kernel had a plain `n`, they pass `Range(0, n)`, which tells Kokkos
//: the type of the index too. `reduce` is the first kernel's sum, with the term left to the caller.

/// An index into a long array. A large mesh has more than 2^32 numbers to store.
using Offset = std::int64_t;

/// The range of indices of a loop.
using Range = Kokkos::RangePolicy<Kokkos::IndexType<Offset>>;

/// The sum of `term(i)` for `i` from 0 to `n` - 1, in double precision.
template <typename Term>
double reduce(const Offset n, const Term &term)
{
  double total = 0;
  Kokkos::parallel_reduce(
      "reduce", Range(0, n), KOKKOS_LAMBDA(const Offset i, double &sum) { sum += term(i); }, total);
  return total;
}

//: ## A vector with three verbs
//:
//: Take the distance between two vectors, $\sum_i (a_i - b_i)^2$. Written with a `-` and a `norm`,
//: it reads $a$ and $b$, writes their difference, and reads that again: four trips through memory
//: where two would do. Memory is what we wait for, so that takes twice as long.
//:
//: Our vector therefore has no arithmetic. It has three loops, `set`, `apply` and `reduce`, and the
//: caller passes the formula. However long the formula is, it makes one pass and needs no temporary
//: vector.
//:
//: A function that a kernel calls must be marked `KOKKOS_FUNCTION`. That asks for two copies of it:
//: one for the host and one for the device. On a CPU the mark expands to nothing.
//:
//: The class holds one view, `entries`. A view's `extent(0)` is its length along its first index.

/// An array of `T` on the device. As with a Kokkos view, copies share their entries.
template <typename T>
class DeviceVector {
public:
  /// No entries.
  DeviceVector() = default;

  /// `n` entries, all zero.
  explicit DeviceVector(const Offset n) : entries("vector", n) {}

  /// A copy of `values`.
  template <typename Source>
  explicit DeviceVector(const std::vector<Source> &values) : entries(to_device<T>("vector", values))
  {
  }

  /// The number of entries.
  KOKKOS_FUNCTION Offset size() const { return entries.extent(0); }

  /// Entry `i`. For use in kernels.
  KOKKOS_FUNCTION T &operator[](const Offset i) const { return entries(i); }

  /// The address of entry 0, on the device.
  KOKKOS_FUNCTION T *data() const { return entries.data(); }

  /// The view that holds the entries.
  const Kokkos::View<T *> &view() const { return entries; }

  //: Each verb is one kernel. `set` overwrites each entry, `apply` hands it to the formula by
  //: reference, to change in place, and `reduce` adds up.
  //:
  //: Look at their first lines. Inside a member function, `entries` means `this->entries`, so a
  //: lambda would capture the pointer `this`, which points to the host. A local copy avoids that.

  /// Sets entry i to `f(i)`.
  template <typename F>
  void set(const F &f) const
  {
    const auto v = entries;
    Kokkos::parallel_for(
        "set", Range(0, size()), KOKKOS_LAMBDA(const Offset i) { v(i) = f(i); });
  }

  /// Calls `f(entry)` for each entry.
  template <typename F>
  void apply(const F &f) const
  {
    const auto v = entries;
    Kokkos::parallel_for(
        "apply", Range(0, size()), KOKKOS_LAMBDA(const Offset i) { f(v(i)); });
  }

  /// The sum of `f(entry)` over all entries.
  template <typename F>
  double reduce(const F &f) const
  {
    const auto v = entries;
    return course::reduce(
        size(), KOKKOS_LAMBDA(const Offset i) { return f(v(i)); });
  }

  //: `set` and `apply` return as soon as the kernel is queued. `reduce` must bring a number back,
  //: so it waits for the queue to empty.
  //:
  //: A formula may also read other vectors, which follow it as arguments. They must be as long as
  //: this one. You will meet `require` all through the course: if its condition is false, it throws
  //: an `InputError` with the message, and the program prints that and ends.

  /// Sets entry i to `f(a[i])`.
  template <typename F, typename A>
  void set(const F &f, const DeviceVector<A> &a) const
  {
    require_size(a.size());
    set(KOKKOS_LAMBDA(const Offset i) { return f(a[i]); });
  }

  /// Throws an InputError unless this vector has `n` entries.
  void require_size(const Offset n) const
  {
    require(size() == n, "two vectors differ in size. Give them the same number of entries.");
  }

  //: In the same way `set` and `apply` take up to two other vectors, and `reduce` takes one. The
  //: distance above is `a.reduce(f, b)`, where `f(x, y)` returns $(x - y)^2$.

  //> The other four forms of `set`, `apply` and `reduce`

  /// Sets entry i to `f(a[i], b[i])`.
  template <typename F, typename A, typename B>
  void set(const F &f, const DeviceVector<A> &a, const DeviceVector<B> &b) const
  {
    require_size(a.size());
    require_size(b.size());
    set(KOKKOS_LAMBDA(const Offset i) { return f(a[i], b[i]); });
  }

  /// Calls `f(entry, a[i])` for each entry.
  template <typename F, typename A>
  void apply(const F &f, const DeviceVector<A> &a) const
  {
    require_size(a.size());
    const auto v = entries;
    Kokkos::parallel_for(
        "apply", Range(0, size()), KOKKOS_LAMBDA(const Offset i) { f(v(i), a[i]); });
  }

  /// Calls `f(entry, a[i], b[i])` for each entry.
  template <typename F, typename A, typename B>
  void apply(const F &f, const DeviceVector<A> &a, const DeviceVector<B> &b) const
  {
    require_size(a.size());
    require_size(b.size());
    const auto v = entries;
    Kokkos::parallel_for(
        "apply", Range(0, size()), KOKKOS_LAMBDA(const Offset i) { f(v(i), a[i], b[i]); });
  }

  /// The sum of `f(entry, a[i])` over all entries.
  template <typename F, typename A>
  double reduce(const F &f, const DeviceVector<A> &a) const
  {
    require_size(a.size());
    const auto v = entries;
    return course::reduce(
        size(), KOKKOS_LAMBDA(const Offset i) { return f(v(i), a[i]); });
  }

  //<

private:
  Kokkos::View<T *> entries;
};

} // namespace course
