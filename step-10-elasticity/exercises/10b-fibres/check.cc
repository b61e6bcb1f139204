#include "answer.h"

#include "homework/marking/solids.h"

namespace course::marking {

constexpr double lambda = given::lambda, mu = given::mu, k = given::stiffness;

template <int dim>
Point fibre()
{
  return Point({1, given::slope, dim == 3 ? 2. : 0.});
}

/// The energy of a `filling`, with springs from each point x to x + d.
Energy with_springs(const Energy &filling, const double stiffness, const Point &d)
{
  return [=](const Gradient &G) {
    const double growth = ((d + G * d).norm_square() - (d - G * d).norm_square()) / 4;
    return filling(G) + stiffness / 2 * std::pow(growth / d.norm_square(), 2);
  };
}

/// Ends the check unless `found` is what `result_of` makes of the right energy.
template <int dim, typename F>
void expect_energy(const std::string &input, const Numbers &found, const F &result_of)
{
  const Point d = fibre<dim>();
  const Energy filling = isotropic(lambda, mu);
  const Numbers right = result_of(with_springs(filling, k, d));
  if (agree(found, right))
    return;
  expect(
      input, found, right,
      "Add up the three terms as one stress. The fibres' share is a number times the matrix with "
      "the entries a[i] a[j].",
      {{result_of(filling), "The fibres are missing."},
       {result_of(with_springs(filling, k * std::pow(d.norm(), 4), d)),
        "a must have the length 1."},
       {result_of(with_springs(filling, k / std::pow(d.norm(), 4), d)),
        "Divide d by its norm, and not by the square of that."},
       {result_of(with_springs(filling, k, fibre<2>())), "In 3D, d has a third entry."},
       {result_of(with_springs(isotropic(0, mu), k, d)), "The term with lambda is missing."},
       {result_of(with_springs(isotropic(lambda, 0), k, d)), "The term with mu is missing."},
       {result_of(with_springs(isotropic(lambda, mu / 2), k, d)), "mu needs its factor 2."}});
}

/// The answer's product. Each dimension has one degree, 4 - dim.
template <int dim>
Numbers product(const Body<dim> &body, const Numbers &u)
{
  return body.loop(answer::Reinforced<dim, 4 - dim>(), u);
}

CHECK(rigid_motions)
{
  const Body<2> body(Boxes<2>(2, 2));
  const auto linear = [&](const Gradient &G) {
    return body.interpolate([&](const Point &x) { return G * x; });
  };
  const Gradient stretch({{1, 0, 0}, {0, 0, 0}, {0, 0, 0}});
  const Numbers u = linear(stretch), none(u.size());
  expect_energy<2>(body.mesh.name + "; u = (x, 0); shown is u . A u", {dot(u, product(body, u))},
                   [&](const Energy &energy) { return Numbers{2 * energy(stretch)}; });
  expect(body.name() + "; the shift u = (1, 1)", product(body, Numbers(u.size(), 1)), none,
         "Only gradients may be integrated.");
  expect(body.name() + "; the turn u = (-y, x)",
         product(body, linear(Gradient({{0, -1, 0}, {1, 0, 0}, {0, 0, 0}}))), none,
         "A turn has a gradient, but no strain. Take the symmetric part.");
}

template <int dim>
void expect_forces()
{
  for (const Body<dim> &body : test_bodies<dim>(4 - dim)) {
    const Numbers u = body.mesh.n == 1 ? unit(body.cells.n_dofs(), 0) : draw(body.cells.n_dofs());
    expect_energy<dim>(text(body.name(), "; src = ", u), product(body, u),
                       [&](const Energy &energy) { return body.forces(energy, u); });
  }
}

CHECK(plane)
{
  expect_forces<2>();
}

CHECK(solid)
{
  expect_forces<3>();
}

CHECK(hanging)
{
  // A quadratic lies in the space of any mesh, so one cell is enough to find its energy.
  const Numbers c = draw(4);
  const auto quadratic = [&](const Point &x) {
    return Point({x[0] * (c[0] * x[0] + c[1] * x[1]), x[1] * (c[2] * x[0] + c[3] * x[1]), 0});
  };
  const Body<2> body = square_with_hanging_nodes(2), cell(Boxes<2>(2, 1));
  const Numbers u = body.interpolate(quadratic), w = cell.interpolate(quadratic);
  expect_energy<2>(body.mesh.name + "; a random quadratic u; shown is u . A u",
                   {dot(u, product(body, u))},
                   [&](const Energy &energy) { return Numbers{dot(w, cell.forces(energy, w))}; });
}

} // namespace course::marking
