#include "answer.h"

#include "homework/marking/editions.h"
#include "homework/marking/kernels.h"
#include "homework/marking/polynomials.h"
#include "support/races/counts.h"

namespace course::marking {

constexpr int m = given::points;
constexpr double offset = since_edition<2>(given::offset, 0.5);

/// Checks cells that are images of the unit cube under polynomials, `bend` away from a box.
races::Counts expect_determinants(const int n_cells, const double bend)
{
  Numbers points, vertices, right;
  for (int i = 0; i < m; ++i)
    points.push_back((i + offset) / m);
  for (int cell = 0; cell < n_cells; ++cell) {
    Numbers corners[3], derivatives[9];
    for (int c = 0; c < 3; ++c) {
      Polynomial x{2, draw(8, -bend, bend)};
      x.coefficients[1 << c] += 1 + c;
      corners[c] = x.on_grid({0, 1});
      for (int axis = 0; axis < 3; ++axis)
        derivatives[3 * c + axis] = x.derivative(axis).on_grid(points);
    }
    for (int i = 0; i < 24; ++i)
      vertices.push_back(corners[i % 3][i / 3]);
    for (int q = 0; q < m * m * m; ++q) {
      Numbers J;
      for (const Numbers &entry : derivatives)
        J.push_back(entry[q]);
      right.push_back(determinant(tensor<2, 3>(J)));
    }
  }
  const DeviceVector<double> input(vertices), result(Offset(right.size()));
  const races::Counts counts = races::count([&] { answer::determinants(input, result); });
  expect(bend == 0 ? "one box of 1 x 2 x 3" : text("distorted cells, vertices = ", vertices),
         flat(result), right, "Column j of J has the derivative in factor j of each phi_v.");
  return counts;
}

CHECK(values)
{
  expect_determinants(1, 0);
  expect_determinants(1, 0.2);
  expect_determinants(5, 0.2);
}

CHECK(byte_budget)
{
  const races::Counts counts = expect_determinants(3, 0.2);
  const char *advice = "Let the team copy its vertices to scratch, and wait, before it computes.";
  expect_count("3 cells", "bytes read", counts.global_read, 0, 3 * 192, advice);
  expect_count("3 cells", "bytes written", counts.global_written, 0, 3L * 8 * m * m * m, advice);
  expect_count("3 cells", "bytes loaded from scratch", counts.scratch_read, 1, 1L << 40, advice);
}

} // namespace course::marking
