#include "answer.h"

#include "homework/marking/boxes.h"

namespace course::marking {

/// The form with the whirl acting `on_u` times on u, and `on_v` times on v.
Form drift(const double on_u, const double on_v, const double diffusivity = given::epsilon)
{
  return [=](const Sample &u, const Sample &v, const Point &x) {
    const auto turning = [&](const Sample &w) {
      return given::omega * (x[0] * w.gradient[1] - x[1] * w.gradient[0]);
    };
    return on_u * turning(u) * v.value + on_v * turning(v) * u.value +
           diffusivity * (u.gradient * v.gradient);
  };
}

void expect_advection(const bool transposed)
{
  const double on_u = !transposed, on_v = transposed;
  const WeakForm weak_form{
      drift(on_u, on_v),
      "What multiplies v goes to submit_value, and what multiplies grad v to submit_gradient.",
      {{drift(on_v, on_u), "That is the transpose of what is wanted."},
       {drift(-on_u, -on_v), "The whirl turns the wrong way."},
       {drift(0, 0), "The advection term is missing. Does integrate test with what you submit?"},
       {drift(on_u, on_v, 0), "The diffusion term is missing."},
       {drift(given::epsilon * on_u, given::epsilon * on_v),
        "Get the gradient before you submit."}}};
  expect_operation<2, 1>(weak_form, [&](const auto &) { return answer::Advection<1>{transposed}; });
  expect_operation<2, 3>(weak_form, [&](const auto &) { return answer::Advection<3>{transposed}; });
}

CHECK(product)
{
  expect_advection(false);
}

CHECK(transposed_product)
{
  expect_advection(true);
}

} // namespace course::marking
