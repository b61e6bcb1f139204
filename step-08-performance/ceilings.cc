//: ## The ceilings
//:
//: A data sheet's numbers are out of any program's reach, so we measure our own. For memory,
//: $y \leftarrow y + a x$ on two long vectors: it moves 24 bytes for two operations. For
//: arithmetic, a loop that touches no memory at all.
#include "device.h"

#include "step-01-tensor/device_vector.h"
#include "step-02-shape-eval/machine.h"
#include "support/core/timing.h"

namespace course::step08 {

double measure_bandwidth(const Offset n)
{
  const DeviceVector<double> x(n), y(n);
  x.set(KOKKOS_LAMBDA(const Offset i) { return double(i); });
  const auto add = KOKKOS_LAMBDA(double &to, const double from)
  {
    to += 0.5 * from;
  };
  return 24. * double(n) / best_time(5, [&] {
           y.apply(add, x);
           Kokkos::fence();
         });
}

//: One multiply-add must wait some cycles for the last, so each thread keeps twelve chains going
//: that do not depend on one another.

template <typename Number>
struct MultiplyAdd {
  static constexpr int n_chains = 12, n_steps = 1000;
  Number factor;

  KOKKOS_FUNCTION Number operator()(const Offset i) const
  {
    Pack<Number> chains[n_chains];
    for (int c = 0; c < n_chains; ++c)
      chains[c] = Number(i + c);
    for (int step = 0; step < n_steps; ++step)
      for (Pack<Number> &chain : chains)
        chain = chain * factor + factor;

    // The compiler would drop any chain or lane that the result does not depend on.
    Number sum = 0;
    for (int l = 0; l < n_lanes<Number>; ++l)
      for (const Pack<Number> &chain : chains)
        sum += lane(chain, l);
    return sum;
  }
};

template <typename Number>
double measure_arithmetic(const Offset n)
{
  using Work = MultiplyAdd<Number>;
  const DeviceVector<Number> sums(n);
  return 2. * Work::n_chains * Work::n_steps * n_lanes<Number> * double(n) / best_time(5, [&] {
           sums.set(Work{0.5});
           Kokkos::fence();
         });
}

Ceilings measure_ceilings(const Index size)
{
  const Offset n_threads = size / (on_gpu ? 8 : 200) + 1;
  return {measure_bandwidth(16 * size), measure_arithmetic<double>(n_threads),
          measure_arithmetic<float>(n_threads)};
}

Index default_size()
{
  return on_gpu ? 17'000'000 : 1'000'000;
}

} // namespace course::step08
