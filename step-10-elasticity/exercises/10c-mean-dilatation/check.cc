#include "answer.h"

#include "homework/marking/solids.h"
#include "support/races/counts.h"

namespace course::marking {

constexpr double lambda = given::lambda, mu = given::mu;

const char *const locks = "That is the operator that locks: each point has its own divergence.";
const char *const advice =
    "All points of a cell need the same theta: the integral of the divergence, over the volume.";

template <int dim>
Numbers product(const Body<dim> &body, const Numbers &u)
{
  return body.loop(answer::MeanDilatation<dim>(), u);
}

CHECK(bending)
{
  const Body<2> cell(Boxes<2>(1, 1));
  const auto work = [&](const Numbers &u) { return Numbers{dot(u, product(cell, u))}; };
  expect(cell.mesh.name + "; u = ((x - 1/2) (y - 1/2), 0); shown is u . A u",
         work({0.25, -0.25, -0.25, 0.25, 0, 0, 0, 0}), {mu / 4}, advice,
         {{{mu / 4 + lambda / 12}, locks}});
  expect(cell.mesh.name + "; u = (x, y); shown is u . A u", work({0, 1, 0, 1, 0, 0, 1, 1}),
         {4 * mu + 4 * lambda}, advice,
         {{{4 * mu}, "The term with lambda is missing."},
          {{4 * mu + lambda}, "theta is 4 times too small. JxW already holds a point's share."},
          {{4 * mu + 16 * lambda}, "That is the sum over the points, and not their mean."}});
}

/// The right theta, and two wrong ones.
enum class Theta { mean, integral, unweighted };

/// The cell matrix of the term with lambda has rank 1. It is lambda b b^T over the cell's volume,
/// where b says how fast that volume grows with each DoF.
template <int dim>
Numbers cured(const Body<dim> &body, const Numbers &u, const Theta kind)
{
  constexpr int n = 1 << dim;
  const CellList<dim> &list = body.mesh.cells;
  Numbers forces = body.forces(isotropic(0, mu), u);
  Boxes<dim> cell(1, 1);
  for (std::size_t k = 0; k < list.size(); ++k) {
    const double *vertices = &list.support_points[k * n * dim];
    const Index *dofs = &list.dof_indices[k * n];
    cell.cells.support_points.assign(vertices, vertices + n * dim);
    const Form mass = [](const Sample &, const Sample &v, const Point &) { return v.value; };
    const double volume = dot(cell.product(mass, Numbers(n)), Numbers(n, 1));

    Numbers b[dim];
    double growth = 0, unweighted = 0;
    for (int c = 0; c < dim; ++c) {
      Numbers local(n);
      for (int i = 0; i < n; ++i)
        local[i] = dofs[i] < 0 ? 0 : u[c * list.n_dofs + dofs[i]];
      // The form is called once for each point and each shape function.
      const Form derivative = [&](const Sample &w, const Sample &v, const Point &) {
        unweighted += w.gradient[c] / (n * n);
        return v.gradient[c];
      };
      b[c] = cell.product(derivative, local);
      growth += dot(b[c], local);
    }
    const double theta = kind == Theta::mean       ? growth / volume
                         : kind == Theta::integral ? growth
                                                   : unweighted;
    for (int c = 0; c < dim; ++c)
      for (int i = 0; i < n; ++i)
        if (dofs[i] >= 0)
          forces[c * list.n_dofs + dofs[i]] += lambda * theta * b[c][i];
  }
  return forces;
}

template <int dim>
void expect_forces(const Boxes<dim> &mesh)
{
  const Body<dim> body(mesh);
  const Numbers u = mesh.n == 1 ? unit(body.cells.n_dofs(), 0) : draw(body.cells.n_dofs());
  const Numbers found = product(body, u), right = cured(body, u, Theta::mean);
  if (!agree(found, right))
    expect(text(body.name(), "; src = ", u), found, right, advice,
           {{body.forces(isotropic(lambda, mu), u), locks},
            {body.forces(isotropic(0, mu), u), "The term with lambda is missing."},
            {cured(body, u, Theta::integral), "Divide the integral by the cell's volume."},
            {cured(body, u, Theta::unweighted),
             "In a distorted cell the points are not equals. Weigh each by its own volume, JxW."}});
}

CHECK(affine)
{
  for (const Boxes<2> &mesh : test_meshes<2>(1, Cells::sheared))
    expect_forces(mesh);
}

CHECK(distorted)
{
  // More cells than one batch holds.
  expect_forces(Boxes<2>(1, 6, Cells::distorted));
}

CHECK(solid)
{
  for (const Boxes<3> &mesh : test_meshes<3>(1))
    expect_forces(mesh);
}

} // namespace course::marking
