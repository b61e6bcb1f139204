#include "answer.h"

#include "homework/marking/kernels.h"

#include <algorithm>

namespace course::marking {

using Vector = DeviceVector<double>;

/// The mesh, by its corners. The integral of a divergence is the rate at which an area grows.
struct Mesh {
  Grid grid;
  double a = given::widening, b = given::flattening;

  std::string name() const { return text(grid.nx, " by ", grid.ny, " cells"); }

  /// The area of a cell, after the inner nodes have moved by `u`.
  double area(const int cell, const Numbers &u) const
  {
    double x[4], y[4], sum = 0;
    for (int k = 0; k < 4; ++k) {
      const int i = cell % grid.nx + (k == 1 || k == 2), j = cell / grid.nx + k / 2;
      x[k] = (std::pow(a, i) - 1) / (a - 1);
      y[k] = (std::pow(b, j) - 1) / (b - 1);
      if (i > 0 && i < grid.nx && j > 0 && j < grid.ny) {
        const int node = i - 1 + (grid.nx - 1) * (j - 1);
        x[k] += u[node];
        y[k] += u[grid.n_nodes() + node];
      }
    }
    for (int k = 0; k < 4; ++k)
      sum += x[k] * y[(k + 1) % 4] - y[k] * x[(k + 1) % 4];
    return sum / 2;
  }

  double area(const int cell) const { return area(cell, Numbers(2 * grid.n_nodes())); }

  /// An entry of B.
  double shrinking(const int cell, const int dof) const
  {
    return area(cell) - area(cell, unit(2 * grid.n_nodes(), dof));
  }

  /// `factor` times B^T `p`.
  Numbers felt(const Numbers &p, const double factor = 1) const
  {
    Numbers force(2 * grid.n_nodes());
    for (int dof = 0; dof < 2 * grid.n_nodes(); ++dof)
      for (int cell = 0; cell < grid.n_cells(); ++cell)
        force[dof] += factor * shrinking(cell, dof) * p[cell];
    return force;
  }
};

const Grid grids[] = {{2, 2}, {3, 2}, {2, 4}, {3, 3}, {6, 4}, {5, 7}};

void expect_push(const Grid &grid, const Numbers &p)
{
  const Mesh mesh{grid};
  const Numbers right = mesh.felt(p), old(right.size(), 100);
  const Vector force(right.size()), used(old);
  answer::push(grid, force, Vector(p));
  Numbers by_node;
  for (int node = 0; node < grid.n_nodes(); ++node)
    by_node.insert(by_node.end(), {right[node], right[grid.n_nodes() + node]});

  const std::string input = text(mesh.name(), "; p = ", p);
  expect(input, flat(force), right,
         "A node feels the jump of p across each of its four edges. Weigh each jump by the length "
         "of its own edge.",
         {{mesh.felt(p, -1), "The integral has a minus sign. B^T p points to the higher pressure."},
          {mesh.felt(p, 2), "Along an edge, the hat function has the mean 1/2."},
          {Mesh{grid, mesh.b, mesh.a}.felt(p),
           "Width and height are exchanged. A push along x acts on the height of a cell."},
          {by_node, "All x components come first, and then all y components."}});
  answer::push(grid, used, Vector(p));
  expect(input + "; force held 100 in each entry", flat(used), right,
         "Set the entries of force. Do not add to them.");
}

CHECK(push)
{
  expect_push({2, 2}, unit(4, 3));
  for (const Grid &grid : grids)
    expect_push(grid, draw(grid.n_cells()));
}

/// The pressure of `hide`. Ends the check unless it is hidden.
Numbers hidden_pressure(const Mesh &mesh)
{
  const Vector vector(mesh.grid.n_cells());
  answer::hide(mesh.grid, vector);
  const Numbers p = flat(vector), force = mesh.felt(p);
  const std::string input = text(mesh.name(), "; your p = ", p);
  const auto n_far_from = [&](const double value, const double other) {
    return std::count_if(p.begin(), p.end(), [&](const double x) {
      return !(std::abs(x - value) < 1e-3 || std::abs(x - other) < 1e-3);
    });
  };
  expect(
      input + "; shown is B^T p", force, Numbers(force.size()),
      n_far_from(p[0], p[1]) == 0
          ? "A pattern of two values hides only on equal cells. Here the size of p must make up "
            "for the size of its cell."
          : "A node feels that. Write out its two equations, and let their terms cancel in pairs.",
      {}, 1e-8);
  expect(input + "; shown is p in cell (0, 0)", {p[0]}, {1},
         "Find a hidden pressure, and as the last step scale it to start with 1.");
  expect_count(input, "cell whose pressure is not 1", n_far_from(1, 1), 1, p.size(),
               "A constant hides from every pair. This pair has a second hidden pressure.");
  return p;
}

/// The same. Ends the check unless its mean is zero too.
Numbers centred_pressure(const Mesh &mesh)
{
  const Numbers p = hidden_pressure(mesh);
  double integral = 0, sum = 0;
  for (int cell = 0; cell < mesh.grid.n_cells(); ++cell) {
    integral += mesh.area(cell) * p[cell];
    sum += p[cell];
  }
  expect(text(mesh.name(), "; your p = ", p, "; shown is its integral"), {integral}, {0},
         std::abs(sum) < 1e-8 ? "The mean must weigh each cell by its area."
         : mesh.grid.n_cells() % 2 == 1
             ? "An odd number of cells does not cancel in pairs. You may "
               "subtract any constant."
             : "You may subtract any constant. Which one leaves zero?",
         {}, 1e-8);
  return p;
}

CHECK(hidden)
{
  for (const Grid &grid : grids)
    hidden_pressure({grid});
}

CHECK(mean)
{
  for (const Grid &grid : grids)
    centred_pressure({grid});
}

CHECK(clean)
{
  for (const Grid &grid : grids) {
    const Mesh mesh{grid};
    const Numbers mode = centred_pressure(mesh), u = draw(2 * grid.n_nodes());
    // A divergence is orthogonal to all that is hidden, so it must stay as it is.
    const auto pressure = [&](const double constant, const double share) {
      Numbers p;
      for (int cell = 0; cell < grid.n_cells(); ++cell) {
        p.push_back(constant + share * mode[cell]);
        for (int dof = 0; dof < 2 * grid.n_nodes(); ++dof)
          p.back() += mesh.shrinking(cell, dof) * u[dof] / mesh.area(cell);
      }
      return p;
    };
    const Numbers c = draw(2, 1, 2), dirty = pressure(c[0], c[1]);
    const Vector p(dirty);
    answer::clean(grid, p);
    expect(text(mesh.name(), "; p = ", dirty), flat(p), pressure(0, 0),
           "Project with integrals, and not with plain sums: each cell counts by its area.",
           {{dirty, "p is as it was. Change it in place."},
            {pressure(c[0], 0), "The constant is hidden too. Take out the mean."},
            {pressure(0, c[1]), "The mean is gone, but the pressure of hide is still there."}},
           1e-8);
  }
}

} // namespace course::marking
