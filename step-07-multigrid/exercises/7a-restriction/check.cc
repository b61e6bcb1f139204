#include "answer.h"

#include "homework/marking/editions.h"
#include "homework/marking/kernels.h"
#include "support/races/counts.h"

#include <numeric>

namespace course::marking {

constexpr int r = given::ratio;
constexpr double growth = since_edition<2>(given::growth, 1.);

/// The answer's result of size `n`, in a vector that held sevens.
template <typename Transfer>
Numbers transferred(const Transfer &transfer, const int n, const Numbers &src)
{
  const DeviceVector<double> dst(Numbers(n, 7));
  transfer(dst, DeviceVector<double>(src));
  return flat(dst);
}

/// The lengths of the cells, if each of `n` coarse ones is cut into `pieces`.
Numbers lengths(const int n, const int pieces)
{
  Numbers all(n * pieces, 1);
  for (int cell = 0; cell < n * pieces; ++cell)
    if (cell % pieces > 0)
      all[cell] = growth * all[cell - 1];
  const double sum = std::accumulate(all.begin(), all.end(), 0.);
  for (double &length : all)
    length /= sum;
  return all;
}

Numbers at_coarse_nodes(const Numbers &fine)
{
  Numbers coarse;
  for (std::size_t i = 0; i < fine.size(); i += r)
    coarse.push_back(fine[i]);
  return coarse;
}

/// The Laplace matrix of `n` coarse cells, or of their fine ones, times `u`.
Numbers laplace(const int n, const Numbers &u)
{
  const Numbers h = lengths(n, int(u.size() - 1) / n);
  Numbers result(u.size());
  for (std::size_t cell = 0; cell < h.size(); ++cell) {
    const double slope = (u[cell + 1] - u[cell]) / h[cell];
    result[cell] -= slope;
    result[cell + 1] += slope;
  }
  return result;
}

/// A function that has one slope in each coarse cell must come back from its coarse nodes.
void expect_prolongation(const double start, const Numbers &slopes)
{
  const int n = int(slopes.size());
  Numbers fine{start};
  for (const double length : lengths(n, r))
    fine.push_back(fine.back() + length * slopes[(fine.size() - 1) / r]);
  const Numbers coarse = at_coarse_nodes(fine);
  expect(text("coarse = ", coarse, ", and fine held sevens"),
         transferred(answer::prolongate, n * r + 1, coarse), fine,
         "Interpolate linearly between the two coarse nodes, to the place of the fine one.");
}

CHECK(prolongation)
{
  expect_prolongation(0, {1});
  for (const int n : {1, 2, 20})
    expect_prolongation(draw(1)[0], draw(n, -n, n));
}

void expect_restriction(const Numbers &fine, const Numbers &coarse)
{
  Numbers average = coarse;
  for (double &x : average)
    x /= r;
  expect(text("fine = ", fine, ", and coarse held sevens"),
         transferred(answer::restrict_to, int(coarse.size()), fine), coarse,
         "A fine node gives to each coarse node with the weight that it takes from there.",
         {{average, "That is an average. The transpose is a sum."}});
}

CHECK(restriction)
{
  const double first = lengths(1, r)[0];
  expect_restriction(unit(r + 1, 1), {1 - first, first});

  // In 1D, the coarse solution is exact at its nodes. So the load of any u restricts to the load of
  // its values there. A force on a coarse node stays where it is, and with those we have any vector.
  for (const int n : {1, 2, 20}) {
    const Numbers u = draw(n * r + 1), forces = draw(n + 1);
    Numbers fine = laplace(n, u), coarse = laplace(n, at_coarse_nodes(u));
    for (int j = 0; j <= n; ++j) {
      fine[j * r] += forces[j];
      coarse[j] += forces[j];
    }
    expect_restriction(fine, coarse);
  }
}

CHECK(galerkin)
{
  for (const int n : {1, 20}) {
    const Numbers u = n == 1 ? unit(2, 1) : draw(n + 1);
    const Numbers fine = laplace(n, transferred(answer::prolongate, n * r + 1, u));
    expect(text("u = ", u), transferred(answer::restrict_to, n + 1, fine), laplace(n, u),
           "Get the other two checks right first.");
  }
}

} // namespace course::marking
