#include "spaces.h"

#include "step-04-hanging-nodes/constraints.h"
#include "step-04-hanging-nodes/find_masks.h"

#include <deal.II/base/quadrature_lib.h>
#include <deal.II/dofs/dof_tools.h>
#include <deal.II/fe/fe_q.h>
#include <deal.II/fe/fe_values.h>
#include <deal.II/grid/grid_generator.h>
#include <deal.II/grid/grid_tools.h>

#include <random>

namespace course::test {

using namespace dealii;

template <int dim>
Mesh<dim> cube(const int n)
{
  Mesh<dim> mesh;
  GridGenerator::subdivided_hyper_cube(mesh, n);
  return mesh;
}

template <int dim>
Mesh<dim> refined(Mesh<dim> mesh, const unsigned long which)
{
  for (const auto &cell : mesh.active_cell_iterators())
    if (cell->active_cell_index() < 64 && (which >> cell->active_cell_index() & 1))
      cell->set_refine_flag();
  mesh.execute_coarsening_and_refinement();
  return mesh;
}

Mesh<2> m7()
{
  return refined(cube<2>(2), 1);
}

Mesh<3> m15()
{
  return refined(cube<3>(2), 1);
}

Mesh<3> m57()
{
  return refined(cube<3>(2), 0b11111110);
}

template <int dim>
Mesh<dim> ball()
{
  Mesh<dim> mesh;
  GridGenerator::hyper_ball(mesh);
  return mesh;
}

template <int dim>
Mesh<dim> shell()
{
  Mesh<dim> mesh;
  GridGenerator::hyper_shell(mesh, Point<dim>(), 0.5, 1, 6);
  return mesh;
}

template <int dim>
Mesh<dim> corner()
{
  Mesh<dim> mesh;
  GridGenerator::hyper_L(mesh);
  return mesh;
}

template <int dim>
Mesh<dim> turned(const unsigned way)
{
  Mesh<dim> mesh;
  if constexpr (dim == 2)
    GridGenerator::non_standard_orientation_mesh(mesh, way);
  else
    GridGenerator::non_standard_orientation_mesh(mesh, way & 1, way & 2, way & 4, way & 8);
  return mesh;
}

namespace {

/// Turns a cell by a right angle, in the plane of its axis `a` and the next.
template <int dim>
void turn(CellData<dim> &cell, const int a)
{
  const int b = (a + 1) % dim;
  const auto before = cell.vertices;
  for (int v = 0; v < 1 << dim; ++v) {
    const int others = v & ~(1 << a | 1 << b);
    cell.vertices[v] = before[others | (v >> b & 1) << a | (~v >> a & 1) << b];
  }
}

} // namespace

template <int dim>
Mesh<dim> random_mesh(const unsigned seed)
{
  std::mt19937 random(seed);
  constexpr int n = dim == 2 ? 3 : 2;
  auto [vertices, cells, boundary] = GridTools::get_coarse_mesh_description(cube<dim>(n));
  const Numbers shifts = random_numbers(vertices.size() * dim, seed);
  for (std::size_t v = 0; v < vertices.size(); ++v)
    for (int d = 0; d < dim; ++d)
      vertices[v][d] += seed % 2 == 0 ? 0.15 / n * shifts[v * dim + d]
                                      : 0.5 * shifts[d] * vertices[v][(d + 1) % dim];
  for (CellData<dim> &cell : cells)
    for (unsigned turns = random() % 8; turns > 0; --turns)
      turn(cell, random() % dim);
  GridTools::consistently_order_cells(cells);

  Mesh<dim> mesh;
  mesh.create_triangulation(vertices, cells, SubCellData());
  for (const unsigned one_in : {3, dim == 2 ? 4 : 12}) {
    unsigned long which = 1UL << random() % mesh.n_active_cells();
    for (int cell = 0; cell < 64; ++cell)
      which |= (random() % one_in == 0 ? 1UL : 0UL) << cell;
    mesh = refined(std::move(mesh), which);
  }
  return mesh;
}

namespace {

template <int dim>
bool is_curved(const Mesh<dim> &mesh)
{
  const auto ids = mesh.get_manifold_ids();
  return std::any_of(ids.begin(), ids.end(),
                     [](const auto id) { return id != numbers::flat_manifold_id; });
}

/// Calls `visit(FEValues, DoF indices)` on each cell.
template <int dim, typename Visit>
void for_each_cell(const Space<dim> &space, const Quadrature<dim> &quadrature,
                   const UpdateFlags flags, const Visit &visit)
{
  FEValues<dim> fe(space.mapping, space.dof_handler.get_fe(), quadrature,
                   flags | update_quadrature_points);
  std::vector<types::global_dof_index> indices(fe.dofs_per_cell);
  for (const auto &cell : space.dof_handler.active_cell_iterators()) {
    fe.reinit(cell);
    cell->get_dof_indices(indices);
    visit(fe, indices);
  }
}

} // namespace

template <int dim>
Space<dim>::Space(Mesh<dim> given, const int degree, const Field<dim> &g)
    : mesh(std::move(given)), degree(degree), mapping(mesh, is_curved(mesh) ? degree : 1),
      dof_handler(mesh)
{
  dof_handler.distribute_dofs(FE_Q<dim>(degree));
  renumber_for_cell_loop(dof_handler);
  if constexpr (dim > 1) {
    if (g)
      make_constraints(mapping, dof_handler, ScalarFunctionFromFunctionObject<dim>(g), constraints);
    else
      DoFTools::make_hanging_node_constraints(dof_handler, constraints);
  }
  constraints.close();
}

template <int dim>
CellList<dim> Space<dim>::cells(const int n_q) const
{
  const QGauss<1> gauss(n_q > 0 ? n_q : degree + 1);
  if constexpr (dim == 1)
    return list_cells(mapping, dof_handler, constraints, gauss);
  else
    return list_cells_with_masks(mapping, dof_handler, constraints, gauss);
}

template <int dim>
AssembledMatrix Space<dim>::matrix(const Form<dim> &form, const int n_q) const
{
  return {mapping, dof_handler, constraints, n_q > 0 ? n_q : degree + 1, form};
}

template <int dim>
Numbers Space<dim>::product_by_quadrature(const Numbers &src) const
{
  const Numbers u = distributed(src);
  Vector<double> dst(src.size());
  const auto add_cell = [&](const FEValues<dim> &fe, const auto &indices) {
    Vector<double> local(indices.size());
    for (const unsigned q : fe.quadrature_point_indices()) {
      double value = 0;
      dealii::Tensor<1, dim> gradient;
      for (const unsigned i : fe.dof_indices()) {
        value += u[indices[i]] * fe.shape_value(i, q);
        gradient += u[indices[i]] * fe.shape_grad(i, q);
      }
      value *= coefficient(fe.quadrature_point(q));
      for (const unsigned i : fe.dof_indices())
        local[i] += (value * fe.shape_value(i, q) + gradient * fe.shape_grad(i, q)) * fe.JxW(q);
    }
    constraints.distribute_local_to_global(local, indices, dst);
  };
  for_each_cell(*this, QGauss<dim>(degree + 1),
                update_values | update_gradients | update_JxW_values, add_cell);
  return {dst.begin(), dst.end()};
}

template <int dim>
Numbers Space<dim>::with_constrained(Numbers values, const double filler) const
{
  for (const auto &line : constraints.get_lines())
    values.at(line.index) = filler;
  return values;
}

template <int dim>
Numbers Space<dim>::noise(const unsigned seed) const
{
  return with_constrained(random_numbers(dof_handler.n_dofs(), seed), 0);
}

template <int dim>
Numbers Space<dim>::distributed(const Numbers &values) const
{
  Vector<double> vector(values.begin(), values.end());
  constraints.distribute(vector);
  return {vector.begin(), vector.end()};
}

template <int dim>
Numbers Space<dim>::interpolate(const Field<dim> &f) const
{
  Numbers values(dof_handler.n_dofs());
  for_each_cell(*this, Quadrature<dim>(dof_handler.get_fe().get_unit_support_points()),
                update_default, [&](const FEValues<dim> &fe, const auto &indices) {
                  for (const unsigned i : fe.dof_indices())
                    values[indices[i]] = f(fe.quadrature_point(i));
                });
  return values;
}

template <int dim>
double Space<dim>::distance(const Numbers &values, const Field<dim> &f) const
{
  double sum = 0;
  for_each_cell(*this, QGauss<dim>(degree + 2), update_values | update_JxW_values,
                [&](const FEValues<dim> &fe, const auto &indices) {
                  for (const unsigned q : fe.quadrature_point_indices()) {
                    double error = -f(fe.quadrature_point(q));
                    for (const unsigned i : fe.dof_indices())
                      error += values[indices[i]] * fe.shape_value(i, q);
                    sum += error * error * fe.JxW(q);
                  }
                });
  return std::sqrt(sum);
}

template <int dim>
testing::AssertionResult equals_assembled(const Space<dim> &space, const Scatter scatter)
{
  const HelmholtzOperator<dim> A(space.cells(), {}, scatter);
  const AssembledMatrix matrix = space.matrix();
  const Numbers u = space.noise();
  if (auto product = agree(times(A, u), matrix.vmult(u)); !product)
    return product << ", in the product of degree " << space.degree;

  // Entry by entry, or the ones at the constrained DoFs would hide errors on small cells.
  Numbers ratios = A.diagonal().to_host();
  const Numbers diagonal = matrix.diagonal();
  std::transform(ratios.begin(), ratios.end(), diagonal.begin(), ratios.begin(), std::divides<>());
  return agree(ratios, Numbers(u.size(), 1.)) << ", in the diagonal of degree " << space.degree;
}

template struct Space<1>;
template decltype(cube<1>) cube<1>;
template decltype(refined<1>) refined<1>;

#define COURSE_INSTANTIATE(dim)                                                                    \
  template struct Space<dim>;                                                                      \
  template decltype(cube<dim>) cube<dim>;                                                          \
  template decltype(refined<dim>) refined<dim>;                                                    \
  template decltype(ball<dim>) ball<dim>;                                                          \
  template decltype(shell<dim>) shell<dim>;                                                        \
  template decltype(corner<dim>) corner<dim>;                                                      \
  template decltype(turned<dim>) turned<dim>;                                                      \
  template decltype(random_mesh<dim>) random_mesh<dim>;                                            \
  template decltype(equals_assembled<dim>) equals_assembled<dim>;
COURSE_INSTANTIATE(2)
COURSE_INSTANTIATE(3)

} // namespace course::test
