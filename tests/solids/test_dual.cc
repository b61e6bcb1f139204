// Each function of Dual has the slope that differences give: for numbers, and for packs of floats.
#include "step-11-newton/dual.h"

#include <gtest/gtest.h>

namespace course {
namespace {

template <typename F>
void expect_slope(const F &f, const double x)
{
  const double h = 1e-6, slope = (f(x + h) - f(x - h)) / (2 * h);
  const Dual<double> one = f(Dual<double>(x, 3));
  EXPECT_NEAR(one.value, f(x), 1e-14);
  EXPECT_NEAR(one.slope, 3 * slope, 1e-8);

  // The other lanes hold other numbers, and may take the other branch.
  const auto lanes = make_pack<float>([&](const int l) { return float(x + 2 * l); });
  const Dual<Pack<float>> pack = f(Dual<Pack<float>>(lanes, 3));
  EXPECT_NEAR(lane(pack.slope, 0), 3 * slope, 1e-5);
}

TEST(Dual, HasTheSlopeOfEachFunction)
{
  for (const double x : {0.4, 1.7}) {
    expect_slope([](auto u) { return (2 - u) * u / (0.3 + u) + (-u); }, x);
    expect_slope(
        [](auto u) {
          auto v = u + 1;
          return ((v *= u) += u) -= 0.1;
        },
        x);
    expect_slope([](auto u) { return exp(u) * log(u); }, x);
    expect_slope([](auto u) { return sin(u) + 2 * cos(u) + 3 * tanh(u); }, x);
    expect_slope([](auto u) { return sqrt(u) + pow(u, -2. / 3); }, x);
    expect_slope([](auto u) { return abs(u - 1) + 2 * min(u, 1) + 5 * max(u * u, u); }, x);
    expect_slope([](auto u) { return select(u > 1 && u <= 2, u * u, -u); }, x);
    expect_slope([](auto u) { return select(u > 1, u, 0) + select(u != u, 0.1, u) * max(0.7, u); },
                 x);
  }
}

TEST(Select, TakesAConstantOnEitherSideOfAPack)
{
  const Pack<float> u = make_pack<float>([](const int l) { return float(l); });
  const Pack<float> found = select(u > 0, u, 0.25) + max(0.1, u) + 2 * min(u, 0.3);
  for (int l = 0; l < n_lanes<float>; ++l)
    EXPECT_FLOAT_EQ(lane(found, l), l > 0 ? 2 * l + 0.6 : 0.35);
}

TEST(Dual, HasAFiniteSlopeAtZero)
{
  expect_slope([](auto u) { return pow(u, 2) + pow(u, 1) + sqrt(u * u) * u * u; }, 0);
}

} // namespace
} // namespace course
