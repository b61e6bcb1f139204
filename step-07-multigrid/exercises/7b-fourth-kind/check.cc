#include "answer.h"

#include "homework/marking/editions.h"
#include "homework/marking/marking.h"

#include <cmath>
#include <utility>

namespace course::marking {

constexpr double safety = since_edition<2>(given::safety, 1.);

/// p_k at the eigenvalue `t` times the upper bound, in closed form.
double damped(const int k, const double t)
{
  const double angle = std::acos(1 - 2 * t) / 2;
  return std::sin((2 * k + 1) * angle) / std::sin(angle) / (2 * k + 1);
}

CHECK(recurrence)
{
  for (const double upper : {1., draw(1, 1.5, 3)[0]})
    for (const double t : {1., draw(1, 0.1, 0.9)[0]}) {
      double error = 1, previous = 1;
      for (int k = 0; k < 10; ++k) {
        const auto [m, f] = answer::weights(k, upper);
        previous = std::exchange(error, error + m * (error - previous) - f * t * upper * error);
        expect(text("upper = ", upper, ", lambda = ", t * upper, "; the error after step k = ", k),
               {error}, {damped(k + 1, t)},
               "Put W_k = (2k + 1) p_k into the recurrence. Beware of integer division.");
      }
    }
}

/// Smooths one sine mode on `n` nodes, and returns the number of products.
long expect_damping(const int n, const int mode)
{
  const double estimate = draw(1, 2, 2.5)[0], scale = draw(1, 2, 5)[0],
               turn = M_PI * mode / (n + 1);
  long n_products = -1;
  const auto A = [&](const Numbers &v) {
    Numbers w(n);
    for (int i = 0; i < n; ++i)
      w[i] = scale * (2 * v[i] - (i > 0 ? v[i - 1] : 0) - (i + 1 < n ? v[i + 1] : 0));
    ++n_products;
    return w;
  };
  const Numbers solution = draw(n), b = A(solution);
  const auto with_error = [&](const double height) {
    Numbers x = solution;
    for (int i = 0; i < n; ++i)
      x[i] += height * std::sin(turn * (i + 1));
    return x;
  };
  Numbers x = with_error(1);
  answer::smooth(A, Numbers(n, 2 * scale), estimate, x, b);

  const double t = (1 - std::cos(turn)) / (safety * estimate);
  expect(
      text("A = ", scale, " (-1, 2, -1) of size ", n, ", estimate = ", estimate,
           ", x = ", with_error(1), ", b = ", b),
      x, with_error(damped(given::degree, t)),
      "Divide the residual by the diagonal, and start from the given x.",
      {{with_error(damped(given::degree - 1, t)), "That is one step too few."},
       {with_error(damped(given::degree + 1, t)), "That is one step too many."},
       {with_error(damped(given::degree, safety * t)), "The estimate needs the factor safety."}});
  return n_products;
}

CHECK(damping)
{
  for (const int n : {1, 7})
    for (int mode = 1; mode <= n; ++mode)
      expect_damping(n, mode);
}

CHECK(products)
{
  expect_count("7 nodes", "products", expect_damping(7, 3), 0, given::degree,
               "Compute A x once a step, outside the loop over the entries.");
}

} // namespace course::marking
