#include "support/oracle/assembled.h"

#include "support/dealii_versions.h"
#include "support/errors.h"
#include "support/mesh/support_points.h"

#include <deal.II/base/quadrature_lib.h>
#include <deal.II/distributed/tria_base.h>
#include <deal.II/dofs/dof_handler.h>
#include <deal.II/dofs/dof_tools.h>
#include <deal.II/fe/fe_values.h>
#include <deal.II/lac/affine_constraints.h>
#include <deal.II/lac/dynamic_sparsity_pattern.h>
#include <deal.II/lac/full_matrix.h>
#include <deal.II/lac/la_parallel_vector.h>
#include <deal.II/lac/sparse_matrix.h>
#include <deal.II/lac/vector.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>

namespace course {
namespace {

using namespace dealii;
using Index = types::global_dof_index;
using GhostedVector = LinearAlgebra::distributed::Vector<double>;
using CellVisitor = std::function<void(const FullMatrix<double> &, const std::vector<Index> &)>;

/// Another mapping, with each cell moved so that its first vertex is the origin. A Jacobian is made
/// of differences, and would lose digits on a cell that is small against its coordinates.
template <int dim>
class Centred : public MappingQ<dim> {
  using Cell = typename Triangulation<dim>::cell_iterator;

public:
  explicit Centred(const MappingQ<dim> &other) : MappingQ<dim>(other.get_degree()), other(other) {}

  bool preserves_vertex_locations() const override { return false; }

  boost::container::small_vector<Point<dim>, 1 << dim> get_vertices(const Cell &cell) const override
  {
    const std::vector<Point<dim>> points = compute_mapping_support_points(cell);
    return {points.begin(), points.begin() + (1 << dim)};
  }

  std::vector<Point<dim>> compute_mapping_support_points(const Cell &cell) const override
  {
    std::vector<Point<dim>> points = support_points(other, cell);
    for (Point<dim> &x : points)
      x -= cell->vertex(0);
    return points;
  }

private:
  const MappingQ<dim> &other;
};

/// Adds the terms of the boundary faces of `cell` to its `matrix`. `fe` has a Centred mapping.
template <int dim, typename Cell>
void add_boundary_terms(FEFaceValues<dim> &fe, const Cell &cell, const Form<dim> &form,
                        FullMatrix<double> &matrix)
{
  for (const unsigned side : cell->face_indices()) {
    if (!cell->at_boundary(side))
      continue;
    fe.reinit(cell, side);
    for (const unsigned q : fe.quadrature_point_indices()) {
      const double weight =
          form.on_boundary(cell->face(side)->boundary_id(),
                           cell->vertex(0) + fe.quadrature_point(q), fe.normal_vector(q)) *
          fe.JxW(q);
      for (const unsigned i : fe.dof_indices())
        for (unsigned j = 0; j < matrix.n() && fe.shape_value(i, q) != 0; ++j)
          matrix(i, j) += weight * fe.shape_value(i, q) * fe.shape_value(j, q);
    }
  }
}

/// Hands the matrix and the DoF indices of each locally owned cell to `visit`.
template <int dim>
void for_each_cell_matrix(const MappingQ<dim> &mapping, const DoFHandler<dim> &dof_handler,
                          const int n_q_points_1d, const Form<dim> &form, const CellVisitor &visit)
{
  const Centred<dim> centred(mapping);
  FEValues<dim> fe(centred, dof_handler.get_fe(), QGauss<dim>(n_q_points_1d),
                   update_values | update_gradients | update_quadrature_points | update_JxW_values);
  // Row i lists the value and the gradient of shape function i at every point, so that the sum over
  // the points is one product of matrices. At degree 8, nested loops would take seconds a cell.
  FullMatrix<double> shapes(fe.dofs_per_cell, (dim + 1) * fe.n_quadrature_points);
  FullMatrix<double> weighted(shapes.m(), shapes.n());
  FullMatrix<double> matrix(fe.dofs_per_cell);
  std::vector<Index> indices(fe.dofs_per_cell);
  std::optional<FEFaceValues<dim>> faces;
  if (form.on_boundary)
    faces.emplace(centred, dof_handler.get_fe(), QGauss<dim - 1>(n_q_points_1d),
                  update_values | update_quadrature_points | update_normal_vectors |
                      update_JxW_values);
  const double *next = form.matrices.data();
  for (const auto &cell : dof_handler.active_cell_iterators()) {
    if (!cell->is_locally_owned())
      continue;
    fe.reinit(cell);
    for (const unsigned q : fe.quadrature_point_indices()) {
      double at_point[dim + 1][dim + 1] = {};
      for (int d = 0; d < dim; ++d)
        at_point[d][d] = form.laplace;
      at_point[dim][dim] = form.mass ? form.mass(cell->vertex(0) + fe.quadrature_point(q)) : 0;
      if (!form.matrices.empty())
        for (auto &row : at_point)
          for (double &entry : row)
            entry = *next++;
      for (const unsigned i : fe.dof_indices()) {
        double *shape = &shapes(i, (dim + 1) * q);
        for (int d = 0; d <= dim; ++d)
          shape[d] = d < dim ? fe.shape_grad(i, q)[d] : fe.shape_value(i, q);
        for (int d = 0; d <= dim; ++d)
          weighted(i, (dim + 1) * q + d) =
              std::inner_product(shape, shape + dim + 1, at_point[d], 0.) * fe.JxW(q);
      }
    }
    shapes.mTmult(matrix, weighted);
    if (form.on_boundary && cell->at_boundary())
      add_boundary_terms(*faces, cell, form, matrix);
    cell->get_dof_indices(indices);
    visit(matrix, indices);
  }
}

/// For each free DoF that a cell depends on, the cell's DoFs that take from it, with their weights.
using Dependents = std::map<Index, std::vector<std::pair<unsigned, double>>>;

Dependents dependents(const AffineConstraints<double> &constraints,
                      const std::vector<Index> &indices)
{
  Dependents result;
  for (unsigned i = 0; i < indices.size(); ++i)
    if (constraints.is_constrained(indices[i]))
      for (const auto &[source, weight] : *constraints.get_constraint_entries(indices[i]))
        result[source].emplace_back(i, weight);
    else
      result[indices[i]].emplace_back(i, 1.);
  return result;
}

template <int dim>
bool is_distributed(const DoFHandler<dim> &dof_handler)
{
  return dynamic_cast<const parallel::TriangulationBase<dim> *>(&dof_handler.get_triangulation());
}

/// A vector of zeros with a ghost entry for each DoF that this rank's cells depend on.
template <int dim>
GhostedVector make_ghosted(const DoFHandler<dim> &dof_handler,
                           const AffineConstraints<double> &constraints)
{
  IndexSet needed = dof_handler.locally_owned_dofs();
  std::vector<Index> indices(dof_handler.get_fe().n_dofs_per_cell());
  for (const auto &cell : dof_handler.active_cell_iterators())
    if (cell->is_locally_owned()) {
      cell->get_dof_indices(indices);
      for (const auto &entry : dependents(constraints, indices))
        needed.add_index(entry.first);
    }
  return {dof_handler.locally_owned_dofs(), needed, communicator(dof_handler)};
}

/// Sends the ghost entries of `sums` to their owners, and returns the owned entries, those of
/// constrained DoFs taken from `constrained_values`.
std::vector<double> collect(GhostedVector &sums, const AffineConstraints<double> &constraints,
                            std::vector<double> constrained_values)
{
  sums.compress(VectorOperation::add);
  for (unsigned i = 0; i < constrained_values.size(); ++i)
    if (!constraints.is_constrained(sums.get_partitioner()->local_to_global(i)))
      constrained_values[i] = sums.local_element(i);
  return constrained_values;
}

} // namespace

struct AssembledMatrix::Storage {
  SparsityPattern pattern;
  SparseMatrix<double> matrix;
};

template <int dim>
AssembledMatrix::AssembledMatrix(const MappingQ<dim, dim> &mapping,
                                 const DoFHandler<dim, dim> &dof_handler,
                                 const AffineConstraints<double> &constraints,
                                 const int n_q_points_1d, const Form<dim> &form)
    : storage(std::make_shared<Storage>())
{
  require(dof_handler.n_locally_owned_dofs() == dof_handler.n_dofs(),
          "AssembledMatrix needs the whole mesh. On a distributed one, call assembled_product.");
  {
    DynamicSparsityPattern pattern(dof_handler.n_dofs());
    DoFTools::make_sparsity_pattern(dof_handler, pattern, constraints, /*keep_constrained*/ false);
    storage->pattern.copy_from(pattern);
  }
  SparseMatrix<double> &matrix = storage->matrix;
  matrix.reinit(storage->pattern);
  for_each_cell_matrix(mapping, dof_handler, n_q_points_1d, form,
                       [&](const FullMatrix<double> &local, const std::vector<Index> &indices) {
                         constraints.distribute_local_to_global(local, indices, matrix);
                       });
  for (const auto &line : constraints.get_lines())
    matrix.set(line.index, line.index, 1.);
}

std::vector<double> AssembledMatrix::vmult(const std::vector<double> &src) const
{
  require(src.size() == size(), "the vector and the assembled matrix differ in size.");
  Vector<double> dst(size());
  storage->matrix.vmult(dst, Vector<double>(src.begin(), src.end()));
  return {dst.begin(), dst.end()};
}

std::vector<double> AssembledMatrix::diagonal() const
{
  std::vector<double> result(size());
  for (Index i = 0; i < size(); ++i)
    result[i] = storage->matrix.diag_element(i);
  return result;
}

std::size_t AssembledMatrix::size() const
{
  return storage->matrix.m();
}

std::size_t AssembledMatrix::n_nonzero_elements() const
{
  return storage->matrix.n_nonzero_elements();
}

CsrArrays AssembledMatrix::csr() const
{
  const SparseMatrix<double> &matrix = storage->matrix;
  CsrArrays arrays{{0}, {}, {}};
  arrays.columns.reserve(n_nonzero_elements());
  arrays.values.reserve(n_nonzero_elements());
  std::vector<std::pair<int, double>> row;
  for (Index i = 0; i < size(); ++i) {
    row.clear();
    for (auto entry = matrix.begin(i); entry != matrix.end(i); ++entry)
      row.emplace_back(entry->column(), entry->value());
    std::sort(row.begin(), row.end()); // deal.II keeps the diagonal entry first.
    for (const auto &[column, value] : row) {
      arrays.columns.push_back(column);
      arrays.values.push_back(value);
    }
    arrays.row_starts.push_back(arrays.values.size());
  }
  return arrays;
}

template <int dim>
std::vector<double>
assembled_product(const MappingQ<dim, dim> &mapping, const DoFHandler<dim, dim> &dof_handler,
                  const AffineConstraints<double> &constraints, const int n_q_points_1d,
                  const Form<dim> &form, const std::vector<double> &src)
{
  if (!is_distributed(dof_handler))
    return AssembledMatrix(mapping, dof_handler, constraints, n_q_points_1d, form).vmult(src);

  require(src.size() == dof_handler.n_locally_owned_dofs(),
          "assembled_product needs one number for each locally owned DoF.");
  GhostedVector u = make_ghosted(dof_handler, constraints);
  GhostedVector sums(u.get_partitioner());
  std::copy(src.begin(), src.end(), u.begin());
  u.update_ghost_values();
  for_each_cell_matrix(mapping, dof_handler, n_q_points_1d, form,
                       [&](const FullMatrix<double> &local, const std::vector<Index> &indices) {
                         const Dependents sources = dependents(constraints, indices);
                         Vector<double> in(indices.size());
                         Vector<double> out(indices.size());
                         for (const auto &[source, takers] : sources)
                           for (const auto &[i, weight] : takers)
                             in[i] += weight * u(source);
                         local.vmult(out, in);
                         for (const auto &[source, takers] : sources)
                           for (const auto &[i, weight] : takers)
                             sums(source) += weight * out[i];
                       });
  return collect(sums, constraints, src);
}

template <int dim>
std::vector<double> assembled_diagonal(const MappingQ<dim, dim> &mapping,
                                       const DoFHandler<dim, dim> &dof_handler,
                                       const AffineConstraints<double> &constraints,
                                       const int n_q_points_1d, const Form<dim> &form)
{
  if (!is_distributed(dof_handler))
    return AssembledMatrix(mapping, dof_handler, constraints, n_q_points_1d, form).diagonal();

  GhostedVector sums = make_ghosted(dof_handler, constraints);
  for_each_cell_matrix(mapping, dof_handler, n_q_points_1d, form,
                       [&](const FullMatrix<double> &local, const std::vector<Index> &indices) {
                         for (const auto &[source, takers] : dependents(constraints, indices))
                           for (const auto &[i, left] : takers)
                             for (const auto &[j, right] : takers)
                               sums(source) += left * local(i, j) * right;
                       });
  return collect(sums, constraints, std::vector<double>(dof_handler.n_locally_owned_dofs(), 1.));
}

template <int dim>
LoadAndLift
assembled_load_and_lift(const MappingQ<dim, dim> &mapping, const DoFHandler<dim, dim> &dof_handler,
                        const AffineConstraints<double> &constraints, const int n_q_points_1d,
                        const Form<dim> &form, const Form<dim> &source, const double shift)
{
  LoadAndLift result;
  const auto product = [&](const Form<dim> &of, const std::function<double(Index)> &entry) {
    GhostedVector sums = make_ghosted(dof_handler, constraints);
    result.lift_scale = 0;
    for_each_cell_matrix(mapping, dof_handler, n_q_points_1d, of,
                         [&](const FullMatrix<double> &local, const std::vector<Index> &indices) {
                           std::vector<double> in, out(indices.size());
                           for (const Index dof : indices)
                             in.push_back(entry(dof));
                           for (unsigned i = 0; i < in.size(); ++i)
                             for (unsigned j = 0; j < in.size(); ++j) {
                               const double term = local(i, j) * in[j];
                               out[i] += term;
                               result.lift_scale = std::max(result.lift_scale, std::abs(term));
                             }
                           for (const auto &[dof, takers] : dependents(constraints, indices))
                             for (const auto &[i, weight] : takers)
                               sums(dof) += weight * out[i];
                         });
    return collect(sums, constraints, std::vector<double>(dof_handler.n_locally_owned_dofs()));
  };

  // The shape functions add up to one, so the load is a mass matrix times ones.
  result.load = product(source, [](Index) { return 1.; });
  result.lift = product(form, [&](const Index dof) {
    if (!constraints.is_constrained(dof))
      return 0.;
    double fixed_share = 1;
    for (const auto &entry : *constraints.get_constraint_entries(dof))
      fixed_share -= entry.second;
    // Weights that add up to 1 leave their rounding, which would be all of a lift without fixed DoFs.
    return constraints.get_inhomogeneity(dof) +
           (std::abs(fixed_share) > 1e-12 ? shift * fixed_share : 0);
  });
  return result;
}

#define COURSE_INSTANTIATE(dim)                                                                    \
  template AssembledMatrix::AssembledMatrix(const MappingQ<dim> &, const DoFHandler<dim> &,        \
                                            const AffineConstraints<double> &, int,                \
                                            const Form<dim> &);                                    \
  template std::vector<double> assembled_product(const MappingQ<dim> &, const DoFHandler<dim> &,   \
                                                 const AffineConstraints<double> &, int,           \
                                                 const Form<dim> &, const std::vector<double> &);  \
  template std::vector<double> assembled_diagonal(const MappingQ<dim> &, const DoFHandler<dim> &,  \
                                                  const AffineConstraints<double> &, int,          \
                                                  const Form<dim> &);
COURSE_INSTANTIATE(1)
COURSE_INSTANTIATE(2)
COURSE_INSTANTIATE(3)
template decltype(assembled_load_and_lift<2>) assembled_load_and_lift<2>;
template decltype(assembled_load_and_lift<3>) assembled_load_and_lift<3>;

} // namespace course
