#include "answer.h"

#include "homework/marking/kernels.h"

#include <algorithm>
#include <complex>

namespace course::marking {

using Law = answer::ShallowWater;
using Complex = std::complex<double>;

/// Two states, and the normal from the first to the second.
struct Face {
  Numbers u, outside, n;

  std::string one_side() const { return text("(h, h v) = ", u, ", n = ", n); }
  std::string both_sides() const { return text(one_side(), ", outside = ", outside); }
};

struct Results {
  Numbers flux, numerical_flux, speed;
  double margin;
};

/// What the answer makes of `face` in the last lane, while the other lanes hold `other`.
Results run(const Face &face, const Face &other)
{
  const auto u = tensor<1, 3>(face.u), other_u = tensor<1, 3>(other.u);
  const auto w = tensor<1, 3>(face.outside), other_w = tensor<1, 3>(other.outside);
  const auto n = tensor<1, 2>(face.n), other_n = tensor<1, 2>(other.n);
  const Numbers all = on_device<Tensor<1, 8>>(KOKKOS_LAMBDA() {
    constexpr int last = n_lanes<double> - 1, point = 0;
    Law::State inside(other_u), outside(other_w);
    Law::Direction normal(other_n);
    for (int c = 0; c < 3; ++c) {
      lane(inside[c], last) = u[c];
      lane(outside[c], last) = w[c];
      lane(normal[c % 2], last) = n[c % 2];
    }
    const Law::State f = Law::flux(inside, normal, point);
    const Law::State f_star = Law::numerical_flux(inside, outside, normal, point);
    const Law::Value speed = Law::speed(inside, normal, point), margin = Law::margin(inside);
    return Tensor<1, 8>({lane(f[0], last), lane(f[1], last), lane(f[2], last),
                         lane(f_star[0], last), lane(f_star[1], last), lane(f_star[2], last),
                         lane(speed, last), lane(margin, last)});
  });
  return {{all[0], all[1], all[2]}, {all[3], all[4], all[5]}, {all[6]}, all[7]};
}

Results run(const Face &face)
{
  return run(face, face);
}

/// The law in a canal. We turn each face until its normal lies along that.
struct Canal {
  double g = given::gravity, theta = given::profile;
  double of_water = 1; ///< a factor of the first flux

  template <typename T>
  T push(const T h, const T m) const
  {
    return theta * m * m / h + g * h * h / 2.;
  }

  Numbers flux(const Numbers &u, const Numbers &normal) const
  {
    const Complex n(normal[0], normal[1]), m = Complex(u[1], u[2]) / n * std::abs(n);
    const Complex f = n * Complex(push(u[0], m.real()), theta * m.real() * m.imag() / u[0]);
    return {of_water * m.real() * std::abs(n), f.real(), f.imag()};
  }

  /// The two eigenvalues, times the length of `normal`. A tiny imaginary step gives a derivative.
  std::pair<double, double> waves(const Numbers &u, const Numbers &normal) const
  {
    const Complex n(normal[0], normal[1]), step(0, 1e-20);
    const Complex h = u[0], m = (Complex(u[1], u[2]) / n).real() * std::abs(n);
    const double by_h = (push(h + step, m) / step).real(), by_m = (push(h, m + step) / step).real();
    const double gap = std::sqrt(by_m * by_m + 4 * by_h);
    return {(by_m - gap) / 2 * std::abs(n), (by_m + gap) / 2 * std::abs(n)};
  }

  double speed(const Numbers &u, const Numbers &n) const
  {
    return std::max(-waves(u, n).first, waves(u, n).second);
  }
};

constexpr double g = given::gravity, theta = given::profile, damping = given::damping;

/// Water at rest, then with a current, then with a long normal, then anything.
std::vector<Face> faces()
{
  std::vector<Face> all{{{2, 0, 0}, {1, 0, 0}, {1, 0}},
                        {{2, 6, 0}, {1, 1, 0}, {1, 0}},
                        {{2, -6, 2}, {1, 5, 0}, {1, 0}},
                        {{2, 0, 0}, {3, 0, 0}, {3, 4}}};
  for (int i = 0; i < 6; ++i) {
    const Numbers h = draw(2, 0.5, 3), m = draw(4, -4, 4), n = draw(2, 0.2, 2);
    all.push_back({{h[0], m[0], m[1]}, {h[1], m[2], m[3]}, {n[0], i % 2 == 0 ? n[1] : -n[1]}});
  }
  return all;
}

CHECK(flux)
{
  for (const Face &face : faces()) {
    const Numbers &u = face.u, &n = face.n;
    const double length = std::hypot(n[0], n[1]);
    expect(face.one_side(), run(face).flux, Canal().flux(u, n),
           "The current carries each component of h v. The weight pushes along n, with h squared.",
           {{Canal{2 * g}.flux(u, n), "The weight's push has the factor 1/2."},
            {Canal{g / u[0]}.flux(u, n), "The weight's push grows with the square of h."},
            {Canal{0}.flux(u, n), "The weight's push is missing."},
            {Canal{g, 1}.flux(u, n), "The momentum is carried with the factor theta."},
            {Canal{g, theta, theta}.flux(u, n), "theta is for the momentum alone, and not for h."},
            {Canal{g, theta * u[0], u[0]}.flux(u, n), "The state holds h v. Divide by h to get v."},
            {Canal().flux(u, {n[0] / length, n[1] / length}),
             "Leave n as long as it is. Its length is that of the piece of face."}});
  }
}

CHECK(speed)
{
  for (const Face &face : faces()) {
    const Numbers &u = face.u, &n = face.n;
    const double length = std::hypot(n[0], n[1]), right = Canal().speed(u, n);
    const auto [slower, faster] = Canal().waves(u, n);
    const double plain = Canal{g, 1}.speed(u, n);
    const char *const scaled = "The speed must grow in proportion to the length of n.";
    expect(
        face.one_side(), run(face).speed, {right},
        "Differentiate the flux by h at a fixed h v, and by h v. Take the eigenvalue of the "
        "larger size. Only the current along n counts.",
        {{{plain}, "That is the speed for theta = 1. theta changes both eigenvalues."},
         {{std::abs(slower + faster) / 2 + Canal().speed({u[0], 0, 0}, n)},
          "theta also leaves a term under the root. It vanishes only for theta = 1."},
         {{faster}, "The current runs against n here. The wave that runs with it is the faster."},
         {{Canal{g / 2}.speed(u, n)}, "The derivative of h squared cancels the 1/2."},
         {{right / length}, scaled},
         {{right * length}, scaled},
         {{right / std::sqrt(length)}, scaled}});
  }
}

/// Each side sends a half of its flux, and `rate` / 2 times its state, to the other.
Numbers exchange(const Face &face, const double rate, const double factor = 1)
{
  const Numbers ours = Canal().flux(face.u, face.n);
  const Numbers theirs = Canal().flux(face.outside, {-face.n[0], -face.n[1]});
  Numbers net;
  for (int c = 0; c < 3; ++c)
    net.push_back(factor * (ours[c] + rate * face.u[c] - theirs[c] - rate * face.outside[c]) / 2);
  return net;
}

/// The speeds of both sides, the lesser first.
std::pair<double, double> speeds(const Face &face)
{
  return std::minmax({Canal().speed(face.u, face.n), Canal().speed(face.outside, face.n)});
}

CHECK(face)
{
  for (const Face &one : faces())
    for (const Face &face : {one, Face{one.outside, one.u, {-one.n[0], -one.n[1]}}}) {
      const auto [slow, fast] = speeds(face);
      const char *const larger = "Take the larger of the two sides' speeds.";
      expect(face.both_sides(), run(face).numerical_flux, exchange(face, damping * fast),
             "Pass the checks flux and speed first. Then take the mean flux, and damp the jump.",
             {{exchange(face, 0), "That is the mean alone. Nothing damps the jump."},
              {exchange(face, fast), "The factor damping is missing."},
              {exchange(face, -damping * fast),
               "That sharpens the jump. Water must go from the deep side to the shallow one."},
              {exchange(face, 2 * damping * fast), "The factor 1/2 is for the jump too."},
              {exchange(face, damping * fast, 2), "That is the sum of both sides. Take the mean."},
              {exchange(face, damping * slow), larger},
              {exchange(face, damping * (slow + fast) / 2), larger}});
    }
}

CHECK(lanes)
{
  const char *const advice = "Pass the other checks first. Each lane is another face: use abs and "
                             "max on whole packs, and let no lane decide for the others.";
  const std::vector<Face> all = faces();
  for (const Face &face : all)
    for (const Face &other : all) {
      const Results found = run(face, other);
      const std::string input = text(face.both_sides(), "; other lanes have ", other.both_sides());
      expect(input + "; flux", found.flux, Canal().flux(face.u, face.n), advice);
      expect(input + "; speed", found.speed, {Canal().speed(face.u, face.n)}, advice);
      expect(input + "; numerical_flux", found.numerical_flux,
             exchange(face, damping * speeds(face).second), advice);
    }
}

CHECK(dry)
{
  for (const double h : {1., 1e-6, 0., -1e-6, -0.5, draw(1, -2, -0.1)[0]})
    for (const double m : {0., -3.}) {
      const Face face{{h, m, m}, {1, 0, 0}, {3, 4}};
      const Results found = run(face);
      expect(face.one_side() + "; 1 if margin is positive, or else 0", {double(found.margin > 0)},
             {double(h > 0)}, "Only the depth decides. The water may flow either way.");
      if (h != 0)
        expect(text(face.one_side(), "; 1 if your speed, ", found.speed[0], ", is finite"),
               {double(std::isfinite(found.speed[0]))}, {1},
               "A negative number has no root. See what the step's Euler does about that.");
    }
}

} // namespace course::marking
