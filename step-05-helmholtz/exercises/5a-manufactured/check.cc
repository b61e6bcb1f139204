#include "answer.h"

#include "homework/marking/marking.h"

#include <cmath>

namespace course::marking {

/// A point, and the solution there.
struct Site {
  double x, y, u;
};

/// The point at which the wave has this `phase` and this `height`.
Site site(const double phase, const double height)
{
  const double x = phase / given::alpha, y = std::log(height) / given::beta;
  return {x, y, height * std::sin(phase) + std::pow(x * y, 2) * y};
}

/// A crest on the x axis, a point on the y axis, and random points of the unit square.
std::vector<Site> test_sites()
{
  const double top = std::exp(given::beta);
  std::vector<Site> sites{site(M_PI / 2, 1), site(0, top), site(given::alpha, top)};
  for (const double phase : draw(2, 0, given::alpha))
    sites.push_back(site(phase, draw(1, 1, top)[0]));
  return sites;
}

CHECK(exact)
{
  for (const auto [x, y, u] : test_sites())
    expect(text("(x, y) = ", Numbers{x, y}), {answer::solution(x, y)}, {u},
           "In C++, ^ is no power. Multiply.");
}

// Test the equation with a bump v, and move both derivatives onto that. Then the integral of f v is
// that of u (a v - Laplace v), and nothing differentiates u.
CHECK(equation)
{
  constexpr int n = 40;
  constexpr double side = 0.1, k = M_PI / side;
  for (const Site &centre : test_sites()) {
    double volume = 0, load = 0, reaction = 0, second = 0;
    for (int i = 1; i < n; ++i)
      for (int j = 1; j < n; ++j) {
        const double s = side * i / n - side / 2, t = side * j / n - side / 2;
        const auto [x, y, u] =
            site(given::alpha * (centre.x + s), std::exp(given::beta * (centre.y + t)));
        const double cs = std::cos(k * s), ct = std::cos(k * t), v = std::pow(cs * ct, 12);
        volume += v;
        load += answer::source(x, y) * v;
        reaction += u * v * 200 / (1 + 40 * x * x + 40 * y * y);
        second += u * v * k * k * (132 / (cs * cs) + 132 / (ct * ct) - 288);
      }
    expect(text("a weighted mean of f, close to (x, y) = ", Numbers{centre.x, centre.y}),
           {load / volume}, {(reaction - second) / volume},
           "Differentiate each term twice along x, and twice along y. Mind the chain rule.",
           {{{(reaction + second) / volume}, "The Laplacian has a minus sign in the equation."},
            {{-second / volume}, "The term a u is missing."}},
           1e-6);
  }
}

CHECK(order)
{
  for (const double ratio : {2., draw(1, 1.2, 1.8)[0]})
    for (const int dim : {2, 3}) {
      const double r = ratio == 2 ? 3 : draw(1, 1, 5)[0];
      const answer::Run coarse{1000, 1}, fine{1000 * std::pow(ratio, dim), std::pow(ratio, -r)};
      expect(text(dim, "D: 1000 DoFs and the error 1, then ", fine.dofs, " and ", fine.error),
             {answer::rate(coarse, fine, dim)}, {r}, "Take the logarithm of e = C h^r for both.",
             {{{r / dim}, "That is the rate in the number of DoFs, not in the cell width."},
              {{r * std::log2(ratio)}, "The cell width has not been halved."}});
    }
}

} // namespace course::marking
