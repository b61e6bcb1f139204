#include "answer.h"

#include "homework/marking/walls.h"

namespace course::marking {

constexpr double sigma = given::sigma, U = given::ambient;

double loss(const double u)
{
  return sigma * (std::pow(u, 4) - std::pow(U, 4));
}

/// The difference quotient of `loss` along w. With four values it is exact up to degree 4.
double quotient(const WallSample &at)
{
  const auto difference = [&](const double h) {
    return loss(at.u + h * at.w) - loss(at.u - h * at.w);
  };
  return (8 * difference(1) - difference(2)) / 12;
}

const WallForm radiation{
    [](const WallSample &at) { return loss(at.u); },
    "Read u, evaluate it, submit the loss at each point, integrate, and add the result to dst.",
    {{[](const WallSample &at) { return -loss(at.u); },
      "That is the heat that the wall gains. The residual has what it loses."},
     {[](const WallSample &at) { return loss(at.u) - loss(0); },
      "The surroundings radiate back: the term U^4 is missing."},
     {[](const WallSample &at) { return sigma * std::pow(at.u - U, 4); },
      "That is (u - U)^4. Take the two powers first, then their difference."},
     {[](const WallSample &at) { return sigma * (std::pow(at.u, 4) - U); },
      "U needs its fourth power too."},
     {[](const WallSample &at) { return loss(at.u) - loss(0) - std::pow(U, 4); },
      "sigma multiplies U^4 too."}}};

const WallForm robin{
    quotient,
    "Residual must keep H, the derivative of the loss by u. Derivative submits H times w.",
    {{[](const WallSample &at) { return quotient(at) / 4; },
      "The derivative of the fourth power has a factor 4."},
     {[](const WallSample &at) { return quotient(at) / sigma; }, "H needs the factor sigma too."},
     {[](const WallSample &at) {
        return quotient(at) - quotient({{}, {}, U, at.w});
      },
      "U does not change with u, so its term has no derivative."},
     {[](const WallSample &at) {
        return quotient({{}, {}, U, at.w});
      },
      "That is H at the temperature of the surroundings. Take it at u."},
     {[](const WallSample &at) {
        return quotient({{}, {}, at.u, 1});
      },
      "That is the integral of H alone. Multiply by the value of w."},
     {[](const WallSample &at) {
        return quotient({{}, {}, at.u, at.w - U});
      },
      "A change has no surroundings: submit H w, and not H (w - U)."},
     {[](const WallSample &at) { return loss(at.u) / (at.u - U) * at.w; },
      "That H is the slope of the chord from U to u. Newton's method needs the tangent at u."}}};

struct Zero {
  KOKKOS_FUNCTION double operator()(const FacePoint &) const { return 0; }
};

/// The answer's residual. Each dimension has one degree, dim - 1.
template <int dim>
Numbers residual(const Walls<dim> &walls, const Numbers &u)
{
  return walls.loop(answer::Residual<dim, dim - 1>{walls.faces.evaluate_coefficients(Zero())}, u);
}

/// The answer's derivative at `u`, times `w`.
Numbers derivative(const Walls<2> &walls, const Numbers &u, const Numbers &w)
{
  const PointData<double> H = walls.faces.evaluate_coefficients(Zero());
  walls.loop(answer::Residual<2, 1>{H}, u);
  return walls.loop(answer::Derivative<2, 1>{H}, w);
}

template <int dim>
void expect_residual(const bool fixed)
{
  for (const Walls<dim> &walls : test_walls<dim>(dim - 1, fixed)) {
    const Numbers u = draw(walls.mesh.cells.n_dofs, 1, 2);
    expect(text("Residual, ", walls.mesh.name, "; u = ", u), residual(walls, u),
           walls.integrals(radiation.integrand, u), radiation.advice, walls.slips(radiation, u));
  }
}

void expect_derivative(const bool fixed)
{
  for (const Walls<2> &walls : test_walls<2>(1, fixed)) {
    const Numbers u = draw(walls.mesh.cells.n_dofs, 1, 2), w = draw(u.size());
    expect(text("Derivative, ", walls.mesh.name, "; u = ", u, ", w = ", w), derivative(walls, u, w),
           walls.integrals(robin.integrand, u, w), robin.advice, walls.slips(robin, u, w));
  }
}

// On n x n squares, the shape function of each boundary node has the integral 1 / n.
CHECK(constant)
{
  for (const int n : {1, 2}) {
    const Walls<2> walls(1, n);
    const Numbers u(walls.mesh.cells.n_dofs, 1.5);
    Numbers exact(u.size(), sigma * (5.0625 - U * U * U * U) / n);
    if (n == 2)
      exact[4] = 0; // The node in the middle.
    expect(text("Residual, ", walls.mesh.name, "; u = 1.5"), residual(walls, u), exact,
           radiation.advice, walls.slips(radiation, u));
  }
}

CHECK(residual)
{
  expect_residual<2>(false);
  expect_residual<3>(false);
}

CHECK(derivative)
{
  const Walls<2> square(1, 1);
  const Numbers u(4, 1.5), w(4, 0.1);
  expect(text("Derivative, ", square.mesh.name, "; u = 1.5, w = 0.1"), derivative(square, u, w),
         Numbers(4, 1.35 * sigma), robin.advice, square.slips(robin, u, w));
  expect_derivative(false);
}

CHECK(fixed)
{
  expect_residual<2>(true);
  expect_derivative(true);
}

} // namespace course::marking
