//: ## A first kernel
//:
//: Here is our sum of squares, twice. Each function fills an array with $1^2, \dots, n^2$ and adds
//: it up. The first is plain C++. The second does the same on the device, line for line. `device.h`
//: declares both for `main.cc`.
#include "device.h"

#include <Kokkos_Core.hpp>

#include <vector>

namespace course::step01 {

double sum_of_squares_on_host(const int n)
{
  std::vector<double> squares(n);
  for (int i = 0; i < n; ++i)
    squares[i] = (i + 1.0) * (i + 1.0);

  double sum = 0;
  for (int i = 0; i < n; ++i)
    sum += squares[i];
  return sum;
}

double sum_of_squares_on_device(const int n)
{
  const Kokkos::View<double *> squares("squares", n);
  Kokkos::parallel_for(
      "fill", n, KOKKOS_LAMBDA(const int i) { squares(i) = (i + 1.0) * (i + 1.0); });

  double sum = 0;
  Kokkos::parallel_reduce(
      "add up", n, KOKKOS_LAMBDA(const int i, double &partial) { partial += squares(i); }, sum);
  return sum;
}

} // namespace course::step01

//: For $n = 9$ both return 285. The second has four things that are new.
//:
//: A `Kokkos::View<double *>` is an array in the device's memory; the one star says that it has one
//: index. It behaves like a `std::shared_ptr`. A copy of a view refers to the same entries, and the
//: memory is freed with the last copy. A `const` view still lets you change its entries. The words
//: in quotes are labels, for error messages and profilers.
//:
//: `Kokkos::parallel_for(label, n, body)` launches a kernel, which calls `body(i)` once for each
//: `i` from 0 to `n` - 1. We promise that no call depends on another. In return Kokkos may make
//: them in any order, or all at once: on one core as a plain loop, on a GPU with a thread for each
//: `i`.
//:
//: A sum breaks that promise, since every call wants to change the same variable.
//: `Kokkos::parallel_reduce` mends it. Each thread adds to a `partial` sum of its own. Kokkos adds
//: those up, and writes the total to the last argument, on the host.
//:
//: `KOKKOS_LAMBDA` stands for `[=]`, plus a mark that compiles the body for the device. It captures
//: by value for a reason: the body is copied to the device, byte for byte, and a reference to a
//: variable on the host would dangle there. To copy a view costs a few bytes, however long it is.
