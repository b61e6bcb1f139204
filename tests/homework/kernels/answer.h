// Kernels that a GPU's compiler would take, and some that it would not. Each line that it would
// refuse ends in words of the complaint.
#pragma once

#include <Kokkos_Core.hpp>

#include <array>
#include <cmath>
#include <cstdlib>
#include <vector>

namespace course::answer {

struct Pair {
  double a = 1, b = 2;
};

constexpr int twice(const int i) // HOST calls twice
{
  return 2 * i;
}

inline double on_the_host(const int n)
{
  return std::vector<double>(n, 1).back() + std::max(n, 1) + twice(n);
}

template <typename F>
KOKKOS_INLINE_FUNCTION double right(const double x, const F &f)
{
  constexpr int four = twice(2);
  Pair pair, other;
  other = pair;
  double sum = std::sqrt(x) + std::abs(x) + std::pow(x, 2) + std::fmax(x, 0.f) + Kokkos::max(x, 1.);
  for (const int i : {1, four})
    sum += f(i) + std::sin(i) + std::isnan(x);
  if (x < 0)
    printf("%g\n", x);
  return sum + other.a;
}

KOKKOS_INLINE_FUNCTION double wrong(const int i)
{
  std::array<double, 2> pair{};
  double sum = twice(i);
  sum += std::min(i, 1); // HOST uses std::min
  sum += pair[i];        // HOST uses std::array::operator[]
  sum += std::rand();    // HOST uses rand
  if (i < 0)
    throw i; // HOST uses throw
  const auto inner = [&] {
    return std::max(i, 2); // HOST uses std::max
  };
  return sum + inner();
}

struct Functor {
  void operator()(int) const {} // HOST calls Functor::operator()
};

inline void launch()
{
  using Policy = Kokkos::TeamPolicy<>;
  Kokkos::parallel_for(
      Policy(1, 1), KOKKOS_LAMBDA(const Policy::member_type &team) {
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 2),
                             [&](const int i) { right(i, [](const int j) { return j; }); });
      });
  Kokkos::parallel_for(
      2, KOKKOS_LAMBDA(const int i) {
        wrong(i);
        std::clamp(i, 0, 1); // HOST uses std::clamp
      });
  on_the_host(2);
  Kokkos::parallel_for(2, Functor());
  Kokkos::parallel_for(2, [=](int) {}); // HOST Kokkos runs this lambda
}

} // namespace course::answer
