#include "answer.h"

#include "homework/marking/editions.h"
#include "homework/marking/kernels.h"

namespace course::marking {

// Each input is made from its result: we take a case that can be read off, and turn it.

constexpr double slope = since_edition<2>(given::slope, 0.);

using Vector = Tensor<1, 3>;
using Square = Tensor<2, 3>;

Square diagonal(const double x, const double y, const double z)
{
  return Square({{x, 0, 0}, {0, y, 0}, {0, 0, z}});
}

/// The axes themselves, and three random rotations of them, by Cayley's formula. Each row is an axis.
std::vector<Square> frames()
{
  const Square identity = diagonal(1, 1, 1);
  std::vector<Square> all{identity};
  while (all.size() < 4) {
    const Square A = tensor<2, 3>(draw(9)), skew = A - transpose(A);
    all.push_back((identity + skew) * invert(identity - skew));
  }
  return all;
}

void expect_cross(const Vector &a, const Vector &b, const Vector &product)
{
  expect(text("a = ", flat(a), ", b = ", flat(b)),
         on_device<Vector>(KOKKOS_LAMBDA() { return answer::cross(a, b); }), flat(product),
         "The axes go round in a circle: x cross y is z, y cross z is x, z cross x is y.");
}

CHECK(cross_product)
{
  for (const Square &axes : frames()) {
    for (int d = 0; d < 3; ++d) {
      const Vector x = axes[d], y = axes[(d + 1) % 3], z = axes[(d + 2) % 3];
      expect_cross(x, y, z);
      expect_cross(y, x, -z);
      expect_cross(x, x, Vector());
    }
    const double base = draw(1, 1, 2)[0], shift = draw(1)[0], height = draw(1, 1, 2)[0];
    expect_cross(base * axes[0], shift * axes[0] + height * axes[1], base * height * axes[2]);
  }
}

void expect_cofactors(const Square &A, const Square &C)
{
  expect(text("A = ", flat(A), ", row by row"),
         on_device<Square>(KOKKOS_LAMBDA() { return answer::cofactors(A); }), flat(C),
         "Row i must be perpendicular to the other two rows of A. Mind their order.",
         {{flat(transpose(C)), "That is the transpose of the cofactors, the adjugate."}});
}

CHECK(cofactor_matrix)
{
  expect_cofactors(diagonal(2, 3, 5), diagonal(15, 10, 6));
  expect_cofactors(Square({{2, 4, 0}, {0, 3, 0}, {0, 0, 5}}),
                   Square({{15, 0, 0}, {-20, 10, 0}, {0, 0, 6}}));
  expect_cofactors(Square({{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}),
                   Square({{-3, 6, -3}, {6, -12, 6}, {-3, 6, -3}}));
  // The cofactors of a box are the areas of its faces, and they turn as it turns.
  for (const Square &left : frames())
    for (const Square &right : frames()) {
      const Numbers edge = draw(3, -2, 2);
      const Square areas = diagonal(edge[1] * edge[2], edge[0] * edge[2], edge[0] * edge[1]);
      expect_cofactors(left * diagonal(edge[0], edge[1], edge[2]) * right, left * areas * right);
    }
}

/// Checks the map that takes the face's edges to `slanted` and `level`, and the axis itself to `up`.
void expect_area(const Vector &slanted, const Vector &level, const Vector &up, const double area)
{
  Square columns;
  columns[given::axis] = up;
  columns[(given::axis + 1) % 3] = slanted - slope * up;
  columns[(given::axis + 2) % 3] = level;
  const Square J = transpose(columns);
  const Numbers found = on_device(KOKKOS_LAMBDA() { return answer::face_area(J); });
  const bool by_rows =
      agree(on_device(KOKKOS_LAMBDA() { return answer::face_area(columns); }), {area}, 1e-9);
  expect(text("J = ", flat(J), ", row by row"), found, {area},
         text("J takes the face's edges to ", flat(slanted), " and ", flat(level), "."),
         {{by_rows ? found : Numbers(),
           "You took rows of J. The images of the edges are its columns."}},
         1e-9);
}

CHECK(area)
{
  for (const Square &axes : frames()) {
    const Vector x = axes[(given::axis + 1) % 3], y = axes[(given::axis + 2) % 3];
    const Vector z = axes[given::axis];
    expect_area(2 * x, 3 * y, 5 * z, 6);
    expect_area(2 * x, 3 * y, 4 * x + 5 * z, 6);
    expect_area(2 * x, 4 * x + 3 * y, -5 * z, 6);
    const double base = draw(1, 1, 2)[0], shift = draw(1)[0], height = draw(1, 1, 2)[0];
    expect_area(base * x, shift * x + height * y, tensor<1, 3>(draw(3)), base * height);
  }
}

} // namespace course::marking
