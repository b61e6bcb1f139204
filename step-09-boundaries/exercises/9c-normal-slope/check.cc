#include "answer.h"

#include "homework/marking/kernels.h"
#include "homework/marking/polynomials.h"
#include "support/races/counts.h"

#include <algorithm>

namespace course::marking {

using races::Counted;

constexpr long any_cost = 1L << 30;
constexpr double stale = 1000; ///< what an output holds before the call

/// The slips of an answer that does not set its `output`, which should become `exact`.
std::vector<Slip> not_set(const std::string &output, Numbers exact)
{
  for (double &x : exact)
    x += stale;
  return {{Numbers(exact.size(), stale), text("Nothing has been written to ", output, ".")},
          {exact, text("That adds to the old numbers in ", output, ". Start each sum at zero.")}};
}

/// A polynomial on a cell with `n` nodes a direction, and `m` x `m` points on one of its sides.
template <int m, int n>
struct Case {
  std::string name;
  int side;
  Numbers points;
  Polynomial polynomial;
  Tensor<1, 3> c[m * m];
  answer::FaceTables<m, n> shape;
  Counted u[n * n * n];

  /// The exact derivative along `axis` at point `q` of the face on side `on`.
  double derivative(const int axis, const int q, const int on) const
  {
    Numbers xi{points[q % m], points[q / m]};
    xi.insert(xi.begin() + on / 2, on % 2);
    return polynomial.derivative(axis)({xi[0], xi[1], xi[2]});
  }

  /// `f(q)` for all points.
  template <typename F>
  static Numbers at_points(const F &f)
  {
    Numbers values;
    for (int q = 0; q < m * m; ++q)
      values.push_back(double(f(q)));
    return values;
  }

  /// The point whose two indices are those of `q`, exchanged.
  static int mirrored(const int q) { return q % m * m + q / m; }
};

/// All sides: first with a linear u and one c for all points, then with random ones.
template <int m, int n>
std::vector<Case<m, n>> cases()
{
  const Numbers nodes = uneven_nodes(n), points = draw(m, 0.1, 0.9);
  const answer::FaceTables<m, n> shape{
      shape_matrix<m, n, double>(Shape::value, nodes, points),
      shape_matrix<m, n, double>(Shape::derivative, nodes, points),
      shape_matrix<2, n, double>(Shape::derivative, nodes, {0, 1})};
  Polynomial linear{n, Numbers(n * n * n)};
  linear.coefficients[1] = 1;
  linear.coefficients[n] = 2;
  linear.coefficients[n * n] = 3;

  std::vector<Case<m, n>> all;
  for (const bool easy : {true, false})
    for (int side = 0; side < 6; ++side) {
      Case<m, n> &next = all.emplace_back();
      next.name = text("n = ", n, ", the points ", points, ", side ", side,
                       ", u = ", easy ? "x + 2 y + 3 z" : "a random polynomial");
      next.side = side;
      next.points = points;
      next.polynomial = easy ? linear : Polynomial{n, draw(n * n * n)};
      next.shape = shape;
      for (Tensor<1, 3> &c : next.c)
        c = tensor<1, 3>(easy ? Numbers{100, 10, 1} : draw(3));
      const Numbers values = next.polynomial.on_grid(nodes);
      std::copy(values.begin(), values.end(), next.u);
    }
  return all;
}

template <int m, int n>
void expect_slope(const long budget)
{
  for (const Case<m, n> &test : cases<m, n>()) {
    const int side = test.side, across = side / 2;
    Counted slope[m * m];
    std::fill_n(slope, m * m, stale);
    const auto counts =
        races::count([&] { answer::reference_slope(side, test.shape, test.u, slope); });

    const auto exact = [&](const int q) { return test.derivative(across, q, side); };
    std::vector<Slip> slips{
        {test.at_points([&](int q) { return -exact(q); }),
         "We want the slope along the axis, also where that points into the cell."},
        {test.at_points([&](int q) { return test.derivative(across, q, side ^ 1); }),
         "That is the slope at the other end of the axis. Take row side % 2 of ends."},
        {test.at_points([&](int q) { return exact(test.mirrored(q)); }),
         "The face's two axes are exchanged. The lower one runs fastest."}};
    for (const int other : {(across + 1) % 3, (across + 2) % 3})
      slips.push_back(
          {test.at_points([&](int q) { return test.derivative(other, q, 2 * other + side % 2); }),
           text("That is the slope along axis ", other, ". This side lies across axis ", across,
                ", and x runs fastest in u.")});
    for (const Slip &slip : not_set("slope", test.at_points(exact)))
      slips.push_back(slip);
    expect(test.name, test.at_points([&](int q) { return slope[q]; }), test.at_points(exact),
           "One row of ends acts along axis side / 2, and S along each of the others.", slips);
    expect_count(test.name, "operations", counts.operations, 0, budget,
                 "Do one sum at a time, and start with the one that shrinks the cell to a face.");
  }
}

template <int m, int n>
void expect_flux(const long budget)
{
  for (const Case<m, n> &test : cases<m, n>()) {
    const int side = test.side, across = side / 2;
    Counted heat[m * m];
    std::fill_n(heat, m * m, stale);
    const auto counts = races::count([&] { answer::flux(side, test.shape, test.c, test.u, heat); });

    // k c . g at all points, where `g(d, q)` stands for the derivative along axis d.
    const auto heat_of = [&](const auto &g) {
      return test.at_points([&](const int q) {
        return given::conductivity * (test.c[q] * Tensor<1, 3>({g(0, q), g(1, q), g(2, q)}));
      });
    };
    const auto exact = [&](const int d, const int q) { return test.derivative(d, q, side); };
    std::vector<Slip> slips{
        {heat_of([&](int d, int q) { return d == across ? exact(d, q) : 0; }),
         "The two derivatives along the face are missing. Only in a box does c lie along one "
         "axis."},
        {heat_of([&](int d, int q) { return exact(d, q) / given::conductivity; }),
         "The conductivity is missing."},
        {heat_of([&](int d, int q) { return -exact(d, q); }),
         "c holds the normal, and so it already has the sign for 'out'."},
        {heat_of([&](int d, int q) { return exact(d == across ? d : 3 - across - d, q); }),
         "The two derivatives along the face are exchanged."},
        {heat_of([&](int d, int q) { return exact(d == 0 ? across : d - (d <= across), q); }),
         "The entries of c follow the cell's axes. The slope across the face need not be first."},
        {heat_of([&](int d, int q) { return exact(d == 2 ? across : d + (d >= across), q); }),
         "The entries of c follow the cell's axes. The slope across the face need not be last."},
        {heat_of(
             [&](int d, int q) { return test.derivative(d, q, d == across ? side : side ^ 1); }),
         "The derivatives along the face come from the layer at the other end of the cell."},
        {heat_of(
             [&](int d, int q) { return test.derivative(d, q, d == across ? side ^ 1 : side); }),
         "The slope across the face is that at the other end of the axis."},
        {heat_of([&](int d, int q) { return exact(d, test.mirrored(q)); }),
         "The face's two axes are exchanged. The lower one runs fastest."}};
    for (const Slip &slip : not_set("heat", heat_of(exact)))
      slips.push_back(slip);
    const std::string input = text(test.name, ", c[0] = ", flat(test.c[0]));
    expect(input, test.at_points([&](int q) { return heat[q]; }), heat_of(exact),
           "For a derivative along the face, G acts along that axis, and S along the other.",
           slips);
    expect_count(input, "operations", counts.operations, 0, budget,
                 "Only the slope across the face needs the whole cell. The two others need one "
                 "layer, which you can copy. Sweep one axis at a time.");
  }
}

CHECK(any_side)
{
  expect_slope<2, 2>(any_cost);
  expect_slope<5, 4>(any_cost);
}

CHECK(factorised)
{
  expect_slope<5, 4>(2 * 4 * (16 + 20 + 25));
}

CHECK(real_cell)
{
  expect_flux<2, 2>(any_cost);
  expect_flux<5, 4>(any_cost);
}

CHECK(budget)
{
  expect_flux<5, 4>(2 * 4 * (16 + 3 * 20 + 3 * 25) + 7 * 25);
}

} // namespace course::marking
