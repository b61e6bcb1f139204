//> Its kernels, each a line or two of step 1
//: Behind the handle is a `DeviceVector`. The first functions only make it, move it and fill it.
#include "solver_vector.h"

#include "step-01-tensor/device_vector.h"
#include "step-02-shape-eval/machine.h"
#include "support/core/host_arrays.h"

#include <cmath>

namespace course {

template <typename Number>
SolverVector<Number>::SolverVector(const Index n)
    : entries(std::make_unique<DeviceVector<Number>>(n))
{
}

template <typename Number>
SolverVector<Number>::SolverVector(const std::vector<double> &values)
    : SolverVector(Index(values.size()))
{
  if constexpr (std::is_same_v<Number, double>)
    Kokkos::deep_copy(entries->view(), host_view(values.data(), values.size()));
  else
    *entries = DeviceVector<Number>(values);
}

template <typename Number>
SolverVector<Number>::~SolverVector() = default;
template <typename Number>
SolverVector<Number>::SolverVector(SolverVector &&) noexcept = default;
template <typename Number>
SolverVector<Number> &SolverVector<Number>::operator=(SolverVector &&) noexcept = default;

template <typename Number>
void SolverVector<Number>::reinit(const SolverVector &other, bool)
{
  *entries = DeviceVector<Number>(other.entries->size());
}

template <typename Number>
std::vector<double> SolverVector<Number>::to_host() const
{
  if constexpr (std::is_same_v<Number, double>) {
    std::vector<double> values(entries->size());
    Kokkos::deep_copy(host_view(values.data(), values.size()), entries->view());
    return values;
  } else
    return course::to_host<double>(entries->view());
}

template <typename Number>
SolverVector<Number> &SolverVector<Number>::operator=(const Number value)
{
  Kokkos::deep_copy(Kokkos::DefaultExecutionSpace(), entries->view(), value);
  return *this;
}

//: Step 1's three verbs make each sum and each dot product a line or two. But on a core, each
//: addition of a long sum waits for the one before. So there `sum_in_blocks` keeps 32 sums
//: side by side.

template <typename Term>
static double sum_in_blocks(const Offset n, const Term &term)
{
  constexpr int width = on_gpu ? 1 : 32, length = width * width;
  return reduce((n + length - 1) / length, KOKKOS_LAMBDA(const Offset block) {
    double sums[width] = {};
    const Offset end = (block + 1) * length < n ? (block + 1) * length : n;
    Offset first = block * length;
    for (; first + width <= end; first += width)
      for (int i = 0; i < width; ++i)
        sums[i] += term(first + i);
    double sum = 0;
    for (int i = 0; i < width; ++i)
      sum += first + i < end ? sums[i] + term(first + i) : sums[i];
    return sum;
  });
}

template <typename Number>
void SolverVector<Number>::equ(const Number a, const SolverVector &v)
{
  entries->set(
      KOKKOS_LAMBDA(const Number y) { return a * y; }, v.device());
}

template <typename Number>
void SolverVector<Number>::add(const Number a, const SolverVector &v)
{
  entries->apply(
      KOKKOS_LAMBDA(Number & x, const Number y) { x += a * y; }, v.device());
}

template <typename Number>
void SolverVector<Number>::sadd(const Number s, const Number a, const SolverVector &v)
{
  entries->apply(
      KOKKOS_LAMBDA(Number & x, const Number y) { x = s * x + a * y; }, v.device());
}

template <typename Number>
double SolverVector<Number>::operator*(const SolverVector &v) const
{
  const DeviceVector<Number> x = device(), y = v.device();
  x.require_size(y.size());
  return sum_in_blocks(
      x.size(), KOKKOS_LAMBDA(const Offset i) { return double(x[i]) * y[i]; });
}

template <typename Number>
double SolverVector<Number>::l2_norm() const
{
  return std::sqrt(*this * *this);
}

template <typename Number>
double SolverVector<Number>::l1_norm(const SolverVector &weights) const
{
  const DeviceVector<Number> x = device(), w = weights.device();
  x.require_size(w.size());
  return sum_in_blocks(
      x.size(), KOKKOS_LAMBDA(const Offset i) { return fabs(double(x[i]) * w[i]); });
}

//: A vector operation does one or two additions for every 8 bytes that it reads, so its time is the
//: time to read. The remaining functions each *fuse* what would be several passes into one.

template <typename Number>
double SolverVector<Number>::add_and_dot(const Number a, const SolverVector &v,
                                         const SolverVector &w)
{
  const DeviceVector<Number> x = device(), y = v.device(), z = w.device();
  x.require_size(y.size());
  x.require_size(z.size());
  return sum_in_blocks(
      x.size(), KOKKOS_LAMBDA(const Offset i) {
        x[i] += a * y[i];
        return double(x[i]) * z[i];
      });
}

template <typename Number>
Index SolverVector<Number>::invert()
{
  return Index(entries->reduce(KOKKOS_LAMBDA(Number & x) {
    x = x == 0 ? 0 : 1 / x;
    return x < 0;
  }));
}

template <typename Number>
void SolverVector<Number>::equ_product(const Number factor, const SolverVector &d,
                                       const SolverVector &v)
{
  entries->set(
      KOKKOS_LAMBDA(const Number x, const Number y) { return factor * x * y; }, d.device(),
      v.device());
}

template <typename Number>
SolverVector<Number> SolverVector<Number>::over_root(const std::vector<double> &numbers) const
{
  SolverVector result(entries->size());
  const DeviceVector<double> given(numbers);
  const DeviceVector<Number> x = device();
  result.device().set(KOKKOS_LAMBDA(const Offset i) {
    return Number(x[i] > 0 ? given[unsigned(i) % unsigned(given.size())] / sqrt(double(x[i])) : 0);
  });
  return result;
}

template <typename Number>
void SolverVector<Number>::chebyshev_step(const Number momentum, const Number factor,
                                          const SolverVector &x, const SolverVector &d,
                                          const SolverVector &b, const SolverVector &Ax)
{
  const DeviceVector<Number> before = device(), now = x.device(), scale = d.device();
  const DeviceVector<Number> rhs = b.device(), product = Ax.device();
  before.set(KOKKOS_LAMBDA(const Offset i) {
    const Number step = now[i] + factor * scale[i] * (rhs[i] - product[i]);
    return momentum == 0 ? step : step + momentum * (now[i] - before[i]);
  });
}

template class SolverVector<double>;
template class SolverVector<float>;

} // namespace course
