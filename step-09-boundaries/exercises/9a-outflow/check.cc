#include "answer.h"

#include "homework/marking/walls.h"

#include <numeric>

namespace course::marking {

Point velocity(const Point &x)
{
  return Tensor<2, 3>({{given::alpha, 1, 0}, {0, given::beta * x[0], 0}, {1, 0, 1}}) * x;
}

template <int dim>
double divergence(const Point &x)
{
  return given::alpha + given::beta * x[0] + (dim == 3 ? 1 : 0);
}

double across(const WallSample &at)
{
  return velocity(at.x) * at.normal;
}

template <int dim>
WallForm outflow()
{
  return {across,
          "At each point, submit the dot product of b and the normal. Then integrate, and add the "
          "result to dst.",
          {{[](const WallSample &at) { return -across(at); },
            "That is what flows in. normal_vector already points out."},
           {[](const WallSample &at) { return std::abs(across(at)); },
            "Keep the sign of b . n: what flows in counts as negative."},
           {[](const WallSample &at) { return across(at) - velocity(at.x)[2] * at.normal[2]; },
            "The third entry of b is missing."},
           {[](const WallSample &at) { return velocity(at.x)[0] * at.normal[0]; },
            "That is only the first term of the dot product."},
           {[](const WallSample &at) { return divergence<dim>(at.x); },
            "The divergence belongs to the cells. On a face, submit b . n."}}};
}

Numbers sum(const Numbers &entries)
{
  return {std::accumulate(entries.begin(), entries.end(), 0.)};
}

/// The answer's vector. Each dimension has one degree, dim - 1.
template <int dim>
Numbers found_on(const Walls<dim> &walls)
{
  return walls.loop(answer::Outflow<dim, dim - 1>(), Numbers(walls.mesh.cells.n_dofs));
}

/// The divergence theorem. Both of its sides are polynomials that the quadrature gets exactly.
template <int dim>
void expect_total()
{
  const Form source = [](const Sample &, const Sample &v, const Point &x) {
    return divergence<dim>(x) * v.value;
  };
  for (const Walls<dim> &walls : test_walls<dim>(dim - 1)) {
    std::vector<Slip> slips = walls.slips(outflow<dim>());
    for (Slip &slip : slips)
      slip.result = sum(slip.result);
    expect(walls.mesh.name + "; the sum of all entries", sum(found_on(walls)),
           sum(walls.mesh.product(source, Numbers(walls.mesh.cells.n_dofs))), outflow<dim>().advice,
           slips);
  }
}

template <int dim>
void expect_entries()
{
  const WallForm form = outflow<dim>();
  for (const Walls<dim> &walls : test_walls<dim>(dim - 1))
    expect(walls.mesh.name, found_on(walls), walls.integrals(form.integrand), form.advice,
           walls.slips(form));
}

CHECK(total)
{
  expect_total<2>();
}

CHECK(plane)
{
  expect_entries<2>();
}

CHECK(solid)
{
  expect_entries<3>();
  expect_total<3>();
}

} // namespace course::marking
