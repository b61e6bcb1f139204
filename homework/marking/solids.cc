#include "solids.h"

#include "step-04-hanging-nodes/mask.h"

#include <numeric>

namespace course::marking {
namespace {

/// The gradient of a vector that is `f` in component `c`, and zero in the others.
Gradient in_component(const int c, const Sample &f)
{
  Gradient rows;
  rows[c] = f.gradient;
  return rows;
}

void append(Numbers &all, const Numbers &more)
{
  all.insert(all.end(), more.begin(), more.end());
}

} // namespace

Energy isotropic(const double lambda, const double mu)
{
  return [=](const Gradient &G) {
    double sum = 0;
    for (int i = 0; i < 3; ++i)
      for (int j = 0; j < 3; ++j)
        sum += lambda * G[i][i] * G[j][j] + mu * G[i][j] * (G[i][j] + G[j][i]);
    return sum / 2;
  };
}

double slope(const Energy &energy, const Gradient &state, const Gradient &change)
{
  return (energy(state + change) - energy(state - change)) / 2;
}

double dot(const Numbers &a, const Numbers &b)
{
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.);
}

template <int dim>
Body<dim>::Body(const Boxes<dim> &mesh) : mesh(mesh)
{
  const CellList<dim> &scalar = mesh.cells;
  const std::size_t size = scalar.dof_indices.size() / scalar.size();
  CellList<dim> list = scalar;
  list.components = dim;
  list.n_dofs *= dim;
  list.dof_indices.clear();
  list.masks.clear();
  list.constrained_dofs.clear();
  for (std::size_t cell = 0; cell < scalar.size(); ++cell)
    for (int c = 0; c < dim; ++c) {
      list.masks.push_back(scalar.masks[cell]);
      for (std::size_t i = 0; i < size; ++i) {
        const Index dof = scalar.dof_indices[cell * size + i], first = c * scalar.n_dofs;
        list.dof_indices.push_back(dof < 0 ? ~(first + ~dof) : first + dof);
      }
    }
  for (int c = 0; c < dim; ++c)
    for (const Index dof : scalar.constrained_dofs)
      list.constrained_dofs.push_back(c * scalar.n_dofs + dof);
  cells.reinit(list);
}

template <int dim>
Numbers
Body<dim>::integrals(const std::function<double(const Gradient &, const Point &)> &integrand) const
{
  Numbers all;
  for (int c = 0; c < dim; ++c) {
    const Form form = [&](const Sample &, const Sample &v, const Point &x) {
      return integrand(in_component(c, v), x);
    };
    append(all, mesh.product(form, Numbers(mesh.cells.n_dofs)));
  }
  return all;
}

template <int dim>
Numbers Body<dim>::forces(const Energy &energy, const Numbers &u) const
{
  Numbers all(u.size());
  for (int c = 0; c < dim; ++c)
    for (int d = 0; d < dim; ++d) {
      const Form block = [&](const Sample &w, const Sample &v, const Point &) {
        return slope(energy, in_component(d, w), in_component(c, v));
      };
      const Numbers share = mesh.product(block, component(u, d));
      for (std::size_t i = 0; i < share.size(); ++i)
        all[c * share.size() + i] += share[i];
    }
  return all;
}

template <int dim>
Numbers Body<dim>::interpolate(const std::function<Point(const Point &)> &f) const
{
  Numbers all;
  for (int c = 0; c < dim; ++c)
    append(all, mesh.interpolate([&](const Point &x) { return f(x)[c]; }));
  return all;
}

template <int dim>
Numbers Body<dim>::component(const Numbers &u, const int c) const
{
  return {u.begin() + c * mesh.cells.n_dofs, u.begin() + (c + 1) * mesh.cells.n_dofs};
}

template <int dim>
std::string Body<dim>::name() const
{
  return mesh.name + ", component after component";
}

template <int dim>
std::vector<Body<dim>> test_bodies(const int degree, const Cells worst)
{
  std::vector<Body<dim>> bodies;
  for (const Boxes<dim> &mesh : test_meshes<dim>(degree, worst))
    bodies.emplace_back(mesh);
  return bodies;
}

Body<2> square_with_hanging_nodes(const int degree)
{
  // The children of the first cell are a block of 2 x 2 too, of half the size. They come first, so
  // that the coarse cells have the last word in `interpolate`.
  const int n = degree + 1, size = n * n;
  const CellList<2> coarse = Boxes<2>(degree, 2).cells;
  Boxes<2> mesh(degree, 2);
  mesh.name = text("Q", degree, " on the unit square, in 7 cells with hanging nodes");
  CellList<2> &list = mesh.cells;
  for (double &x : list.support_points)
    x /= 2;
  for (int child = 0; child < 4; ++child) {
    list.masks[child] = Mask(child * (mask::upper + mask::face));
    for (int i = 0; i < size; ++i) {
      const bool hangs = (child % 2 == 1 && i % n == degree) || (child >= 2 && i / n == degree);
      Index &dof = list.dof_indices[child * size + i];
      dof = hangs ? coarse.dof_indices[i] : coarse.n_dofs + dof;
    }
  }
  list.n_dofs *= 2;
  list.dof_indices.insert(list.dof_indices.end(), coarse.dof_indices.begin() + size,
                          coarse.dof_indices.end());
  append(list.support_points, {coarse.support_points.begin() + 8, coarse.support_points.end()});
  list.masks.resize(7);
  list.parts.resize(7);
  return Body<2>(mesh);
}

template struct Body<2>;
template struct Body<3>;
template decltype(test_bodies<2>) test_bodies<2>;
template decltype(test_bodies<3>) test_bodies<3>;

} // namespace course::marking
