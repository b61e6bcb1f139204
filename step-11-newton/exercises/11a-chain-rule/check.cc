#include "answer.h"

#include "homework/marking/marking.h"

#include <complex>

namespace course::marking {

constexpr double height = given::height, width = given::width, knee = given::knee;

/// An input a + b e, and what should become of it.
struct Case {
  double a, b;
  Numbers result; ///< the value and the slope
  std::string advice;
  std::vector<Slip> slips;
};

template <typename F>
double quotient(const F &f, const double x)
{
  return (f(x + 1e-5) - f(x - 1e-5)) / 2e-5;
}

/// The angle under which we see the point (width, x), times the height.
double scaled_angle(const double x)
{
  return height * std::arg(std::complex(width, x));
}

std::vector<Case> saturation_cases()
{
  std::vector<Case> cases;
  for (const Numbers &x : {Numbers{width, 1}, {0, 2}, {-3, 0.5}, draw(2), draw(2), draw(2)}) {
    const double a = x[0], b = x[1], f = scaled_angle(a), slope = quotient(scaled_angle, a) * b;
    cases.push_back(
        {a,
         b,
         {f, slope},
         "The value is f(a), and the slope is f'(a) b. The derivative of atan(t) is 1 / (1 + t^2).",
         {{{f, quotient(scaled_angle, a)}, "That is f'(a). Multiply by the slope that comes in."},
          {{f, slope * width}, "The inner function x / width has a derivative too."},
          {{f, slope / height}, "The slope needs the factor height too."},
          {{f, scaled_angle(b)}, "That is f of the slope. We need f'(a) times the slope."},
          {{f, 0}, "The value is right, but a slope of zero says that f is a constant."}}});
  }
  return cases;
}

/// How far the spring must be pulled to give this force: the inverse of `yielding`.
double extension(const double force)
{
  return force <= knee ? force : knee * std::exp(force / knee - 1);
}

/// Neighbours in this list lie on different sides of the knee.
std::vector<Case> yielding_cases()
{
  std::vector<Case> cases;
  for (const double share :
       {0.5, 2., 0., 1.01, -1., draw(1, 1.1, 3)[0], 0.99, 3., draw(1, -2, 0.9)[0], 1.5}) {
    const double force = share * knee, a = extension(force), b = cases.empty() ? 1 : draw(1)[0];
    cases.push_back(
        {a,
         b,
         {force, b / quotient(extension, force)},
         a <= 0      ? "The logarithm has no value here. select must drop it, slope and all."
         : a <= knee ? "Below the knee the result is x. If the pieces are exchanged: select "
                       "takes its second argument where the condition holds."
                     : "Beyond the knee the result is knee (1 + log(x / knee)). Compute it with "
                       "x itself, so that the slope comes along.",
         {}});
  }
  return cases;
}

template <typename F>
void expect_doubles(const std::vector<Case> &cases, const F &f)
{
  for (const Case &c : cases) {
    const Dual<double> y = f(Dual<double>(c.a, c.b));
    expect(text("(value, slope) = ", Numbers{c.a, c.b}), {y.value, y.slope}, c.result, c.advice,
           c.slips, 1e-7);
  }
}

/// Each case visits each lane, with other cases beside it.
template <typename Number, typename F>
void expect_packs(const std::vector<Case> &cases, const F &f)
{
  constexpr bool is_float = std::is_same_v<Number, float>;
  for (std::size_t first = 0; first < cases.size(); ++first) {
    const auto in = [&](const int l) -> const Case & { return cases[(first + l) % cases.size()]; };
    const Dual<Pack<Number>> y =
        f(Dual<Pack<Number>>(make_pack<Number>([&](int l) { return in(l).a; }),
                             make_pack<Number>([&](int l) { return in(l).b; })));
    for (int l = 0; l < n_lanes<Number>; ++l)
      expect(text("(value, slope) = ", Numbers{in(l).a, in(l).b}, ", in lane ", l, " of a pack of ",
                  is_float ? "floats" : "doubles"),
             {lane(y.value, l), lane(y.slope, l)}, in(l).result, in(l).advice, in(l).slips,
             is_float ? 1e-5 : 1e-7);
  }
}

const auto saturation = [](const auto &x) { return answer::saturation(x); };
const auto yielding = [](const auto &x) { return answer::yielding(x); };

CHECK(chain_rule)
{
  expect_doubles(saturation_cases(), saturation);
}

CHECK(lanes)
{
  expect_packs<double>(saturation_cases(), saturation);
  expect_packs<float>(saturation_cases(), saturation);
}

CHECK(pieces)
{
  const std::vector<Case> cases = yielding_cases();
  for (const Case &c : cases)
    expect(text("x = ", c.a), {yielding(c.a)}, {c.result[0]}, c.advice);
  for (std::size_t first = 0; first < cases.size(); ++first) {
    const auto in = [&](const int l) -> const Case & { return cases[(first + l) % cases.size()]; };
    const Pack<double> y = yielding(make_pack<double>([&](int l) { return in(l).a; }));
    for (int l = 0; l < n_lanes<double>; ++l)
      expect(text("x = ", in(l).a, ", in lane ", l, " of a pack"), {lane(y, l)}, {in(l).result[0]},
             "Each lane must choose its own piece. " + in(l).advice);
  }
}

CHECK(slopes)
{
  expect_doubles(yielding_cases(), yielding);
  expect_packs<double>(yielding_cases(), yielding);
  expect_packs<float>(yielding_cases(), yielding);
}

} // namespace course::marking
