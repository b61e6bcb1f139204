#include "answer.h"

#include "homework/marking/solids.h"

namespace course::marking {

constexpr double lambda = given::lambda, mu = given::mu, alpha = 1.2e-5;

double heated(const Point &x)
{
  return given::rise + Point({0, given::growth * x[0], 10}) * x;
}

/// A solid that wants to grow.
struct Growth {
  Energy energy = isotropic(lambda, mu);
  Point per_kelvin = Point({alpha, alpha, alpha}); ///< along each axis
  double (*temperature)(const Point &) = heated;

  /// The work of the load in a motion: the slope of the energy at the strain that the heat wants.
  double operator()(const Gradient &motion, const Point &x) const
  {
    Gradient wanted;
    for (int d = 0; d < 3; ++d)
      wanted[d][d] = per_kelvin[d] * temperature(x);
    return slope(energy, wanted, motion);
  }
};

/// Ends the check unless `found` is what `result_of` makes of the right Growth.
template <typename F>
void expect_growth(const std::string &input, const Numbers &found, const F &result_of)
{
  const Growth right;
  if (agree(found, result_of(right)))
    return;
  const auto with = [&](const auto member, const auto &value) {
    Growth wrong;
    wrong.*member = value;
    return result_of(wrong);
  };
  expect(
      input, found, result_of(right),
      "At each point, submit beta T as the factor of the divergence. Then integrate, and add the "
      "result to dst.",
      {{with(&Growth::per_kelvin, Point({alpha, alpha, 0})),
        "The heat acts also along z, in 2D too. What is the trace of I then?"},
       {with(&Growth::per_kelvin, -right.per_kelvin),
        "The sign changes when the term moves to the right. Heat pushes outwards."},
       {with(&Growth::per_kelvin, Point({1, 1, 1})), "beta needs the factor alpha."},
       {with(&Growth::energy, isotropic(lambda, 0)), "The term with mu is missing from beta."},
       {with(&Growth::energy, isotropic(0, mu)), "The term with lambda is missing from beta."},
       {with(&Growth::energy, isotropic(lambda / 3, mu)), "The trace of I is not 1."},
       {with(&Growth::temperature, [](const Point &x) { return heated(x) - 10 * x[2]; }),
        "In 3D, T has the term 10 z too."}});
}

/// The answer's vector. Each dimension has one degree, 4 - dim.
template <int dim>
Numbers load_on(const Body<dim> &body)
{
  return body.loop(answer::ThermalLoad<dim, 4 - dim>(), Numbers(body.cells.n_dofs()));
}

CHECK(work)
{
  const Body<2> body(Boxes<2>(2, 2));
  const Numbers load = load_on(body);
  // T is bilinear, so its mean is its value at the centre.
  const Gradient stretch({{1, 0, 0}, {0, 0, 0}, {0, 0, 0}});
  expect_growth(body.mesh.name + "; shown is F . v, for the stretch v = (x, 0)",
                {dot(load, body.interpolate([&](const Point &x) { return stretch * x; }))},
                [&](const Growth &growth) {
                  return Numbers{growth(stretch, Point({0.5, 0.5, 0}))};
                });
  expect(body.mesh.name + "; shown is F . v, for the shift v = (1, 1)",
         {dot(load, Numbers(load.size(), 1))}, {0},
         "Heat does not push a part away. Only the divergence of v may be tested.");
}

template <int dim>
void expect_entries()
{
  for (const Body<dim> &body : test_bodies<dim>(4 - dim))
    expect_growth(body.name(), load_on(body),
                  [&](const Growth &growth) { return body.integrals(growth); });
}

CHECK(plane)
{
  expect_entries<2>();
}

CHECK(solid)
{
  expect_entries<3>();
}

} // namespace course::marking
