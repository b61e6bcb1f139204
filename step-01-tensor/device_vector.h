/// @file
/// A long array on the device, and loops over it. Kokkos side.
//: ## Arrays on the device
//:
//: A `Kokkos::View<double *>` is an array in the device's memory; the one star says that it has one
//: index. It behaves like a `std::shared_ptr`. A copy of a view refers to the same entries, and the
//: memory is freed with the last copy. So handing a view to a kernel costs a few bytes, however
//: long it is.
//:
//: The host must not touch those entries, because on a GPU they lie on another board. Data cross by
//: one means only: `Kokkos::deep_copy`, between a view and its *mirror*, a view of the same shape
//: in host memory. On a CPU a view is its own mirror, and the copy does nothing.
#pragma once

#include "support/errors.h"

#include <Kokkos_Core.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace course {

/// An index into a long array. A large mesh has more than 2^32 numbers to store.
using Offset = std::int64_t;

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

//: ## Loops
//:
//: `Kokkos::parallel_for(label, range, body)` calls `body(i)` once for each `i` of the range. Such
//: a loop is a *kernel*. We promise that no call depends on another. In return Kokkos may make them
//: in any order, or all at once: on one core as a plain loop, on a GPU with a thread for each `i`.
//: The label is the name that a profiler shows.
//:
//: A sum breaks that promise, since every call wants to change the same variable.
//: `Kokkos::parallel_reduce` mends it. Each thread adds to a partial sum of its own, and Kokkos
//: adds those up at the end.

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

//: `KOKKOS_LAMBDA` stands for `[=]`, plus the mark that compiles the body for the device. It
//: captures by value for a reason: the body is copied to the device, byte for byte, and a reference
//: to a variable on the host would dangle there.
//:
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
//: You will meet `require` all through the course. If its condition is false, it throws an
//: `InputError` with the message, and the program prints that and ends.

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

  //: The formula of `set` takes the index, or the entries of one or two other vectors.
  //: Look at the first line of `set`. Inside a member function, `entries` means `this->entries`, so
  //: a lambda would capture the pointer `this`, which points to the host. A local copy avoids that.

  /// Sets entry i to `f(i)`.
  template <typename F>
  void set(const F &f) const
  {
    const auto v = entries;
    Kokkos::parallel_for(
        "set", Range(0, size()), KOKKOS_LAMBDA(const Offset i) { v(i) = f(i); });
  }

  /// Sets entry i to `f(a[i])`.
  template <typename F, typename A>
  void set(const F &f, const DeviceVector<A> &a) const
  {
    require_size(a.size());
    set(KOKKOS_LAMBDA(const Offset i) { return f(a[i]); });
  }

  /// Sets entry i to `f(a[i], b[i])`.
  template <typename F, typename A, typename B>
  void set(const F &f, const DeviceVector<A> &a, const DeviceVector<B> &b) const
  {
    require_size(a.size());
    require_size(b.size());
    set(KOKKOS_LAMBDA(const Offset i) { return f(a[i], b[i]); });
  }

  //: `apply` hands the formula each entry by reference, to change in place.

  /// Calls `f(entry)` for each entry.
  template <typename F>
  void apply(const F &f) const
  {
    const auto v = entries;
    Kokkos::parallel_for(
        "apply", Range(0, size()), KOKKOS_LAMBDA(const Offset i) { f(v(i)); });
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

  //: `set` and `apply` return as soon as the kernel is queued, and the device works through its
  //: queue in order. `reduce` must bring a number back, so it waits for the queue to empty.

  /// The sum of `f(entry)` over all entries.
  template <typename F>
  double reduce(const F &f) const
  {
    const auto v = entries;
    return course::reduce(
        size(), KOKKOS_LAMBDA(const Offset i) { return f(v(i)); });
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

  /// Throws an InputError unless this vector has `n` entries.
  void require_size(const Offset n) const
  {
    require(size() == n, "two vectors differ in size. Give them the same number of entries.");
  }

private:
  Kokkos::View<T *> entries;
};

} // namespace course
