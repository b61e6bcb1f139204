// The oracle for a solid: an FESystem's cell matrices, and deal.II's constraints for hanging nodes.
#include "support/vectors/verify_solid.h"

#include "support/oracle/verify.h"
#include "support/output/timeline.h"
#include "support/vectors/solve_in_units.h"

#include <deal.II/fe/fe_system.h>
#include <deal.II/fe/fe_values.h>

namespace course {
namespace {

template <int dim>
class AssembledSolid {
  using Field = typename VectorSpace<dim>::Field;
  using TriaCell = typename dealii::Triangulation<dim>::cell_iterator;

public:
  /// Finds the products with `src` and with `g`, the diagonal and the load, in all rows.
  AssembledSolid(const Solid<dim> &solid, const VectorSpace<dim> &space, const Field &src,
                 const Field &g)
      : solid(solid), space(space), system(space.nodes.dof_handler.get_fe(), dim),
        fe(space.nodes.mapping, system, dealii::QGauss<dim>(system.degree + 1),
           dealii::update_values | dealii::update_gradients | dealii::update_JxW_values |
               dealii::update_quadrature_points),
        face(space.nodes.mapping, system, dealii::QGauss<dim - 1>(system.degree + 1),
             dealii::update_values | dealii::update_normal_vectors | dealii::update_JxW_values |
                 dealii::update_quadrature_points),
        dofs(system.dofs_per_cell / dim)
  {
    for (Field *result : {&product, &lift, &diagonal, &load}) {
      result->resize(dim);
      for (auto &component : *result)
        component.reinit(src[0]);
    }
    for (const Cell<dim> &cell : owned_cells(space.nodes.dof_handler)) {
      cell->get_dof_indices(dofs);
      fe.reinit(TriaCell(cell));
      const dealii::FullMatrix<double> matrix = cell_matrix();
      add_product(matrix, src, product);
      add_product(matrix, g, lift);
      add_diagonal(matrix);
      scatter(cell_load(cell), load);
    }
    for (Field *result : {&product, &lift, &diagonal, &load})
      for (auto &component : *result)
        component.compress(dealii::VectorOperation::add);
  }

  /// The owned entries of `field`, with `constrained` in the rows that are not free.
  std::vector<double> rows(const Field &field, const double constrained) const
  {
    std::vector<double> entries;
    for (const auto &component : field)
      entries.insert(entries.end(), component.begin(), component.end());
    for (const Index i : space.cells.cells.constrained_dofs)
      entries[i] = constrained;
    return entries;
  }

  Field product, lift, diagonal, load;

private:
  dealii::FullMatrix<double> cell_matrix() const
  {
    dealii::FullMatrix<double> matrix(system.dofs_per_cell);
    std::vector<dealii::SymmetricTensor<2, dim>> strains(system.dofs_per_cell);
    for (const unsigned q : fe.quadrature_point_indices()) {
      const double E = solid.young(fe.get_cell()->material_id(), fe.quadrature_point(q));
      const double nu = solid.poisson(fe.get_cell()->material_id(), fe.quadrature_point(q));
      for (const unsigned i : fe.dof_indices())
        strains[i] = fe[dealii::FEValuesExtractors::Vector(0)].symmetric_gradient(i, q);
      for (const unsigned i : fe.dof_indices()) {
        const auto stress = E / (1 + nu) * fe.JxW(q) *
                            (strains[i] + nu / (1 - 2 * nu) * trace(strains[i]) *
                                              dealii::unit_symmetric_tensor<dim>());
        for (const unsigned j : fe.dof_indices())
          matrix(i, j) += stress * strains[j];
      }
    }
    return matrix;
  }

  dealii::Vector<double> cell_load(const TriaCell &cell)
  {
    dealii::Vector<double> result(system.dofs_per_cell);
    const auto integrate = [&](const dealii::FEValuesBase<dim> &at, const unsigned q,
                               const auto &f) {
      for (const unsigned i : at.dof_indices())
        result[i] +=
            f[system.system_to_component_index(i).first] * at.shape_value(i, q) * at.JxW(q);
    };
    for (const unsigned q : fe.quadrature_point_indices()) {
      dealii::Tensor<1, dim> f;
      for (int c = 0; c < dim; ++c)
        f[c] = solid.force[c](cell->material_id(), fe.quadrature_point(q));
      integrate(fe, q, f);
    }
    for (const unsigned side : cell->face_indices())
      if (cell->at_boundary(side)) {
        face.reinit(cell, side);
        for (const unsigned q : face.quadrature_point_indices())
          integrate(face, q,
                    solid.traction(cell->face(side)->boundary_id(), face.quadrature_point(q),
                                   face.normal_vector(q)));
      }
    return result;
  }

  void scatter(const dealii::Vector<double> &local, Field &result) const
  {
    dealii::Vector<double> part(dofs.size());
    for (int c = 0; c < dim; ++c) {
      for (unsigned i = 0; i < dofs.size(); ++i)
        part[i] = local[system.component_to_system_index(c, i)];
      space.nodes.constraints.distribute_local_to_global(part, dofs, result[c]);
    }
  }

  void add_product(const dealii::FullMatrix<double> &matrix, const Field &src, Field &result) const
  {
    dealii::Vector<double> in(matrix.m()), out(matrix.m());
    for (unsigned i = 0; i < in.size(); ++i) {
      const auto [c, node] = system.system_to_component_index(i);
      in[i] = src[c](dofs[node]);
    }
    matrix.vmult(out, in);
    scatter(out, result);
  }

  void add_diagonal(const dealii::FullMatrix<double> &matrix)
  {
    std::map<dealii::types::global_dof_index, std::map<unsigned, double>> shapes;
    for (unsigned i = 0; i < dofs.size(); ++i)
      if (const auto *masters = space.nodes.constraints.get_constraint_entries(dofs[i]))
        for (const auto &[master, weight] : *masters)
          shapes[master][i] += weight;
      else
        shapes[dofs[i]][i] += 1;
    for (int c = 0; c < dim; ++c)
      for (const auto &[dof, shape] : shapes)
        for (const auto &[i, a] : shape)
          for (const auto &[j, b] : shape)
            diagonal[c](dof) += a * b *
                                matrix(system.component_to_system_index(c, i),
                                       system.component_to_system_index(c, j));
  }

  const Solid<dim> &solid;
  const VectorSpace<dim> &space;
  dealii::FESystem<dim> system;
  dealii::FEValues<dim> fe;
  dealii::FEFaceValues<dim> face;
  std::vector<dealii::types::global_dof_index> dofs;
};

// The user's boundary values may be zero, and would then prove nothing. So the lift gets its own.
template <int dim>
void verify_solid(const Solid<dim> &solid, const VectorSpace<dim> &space,
                  const DistributedOperator<dim> &A, Cycle &cycle)
{
  const auto src = A.make_free_vector(random_numbers(A.matrix_free.n_dofs()));
  std::vector<double> values(A.matrix_free.n_dofs());
  for (const Index i : space.cells.cells.dof_indices)
    if (i < 0)
      values[~i] = std::sin(double(space.cells.global(~i)));
  const SolverVector<double> g(values);
  const AssembledSolid<dim> expected(solid, space, space.to_host(src), space.to_host(g));

  const auto error = [&](const SolverVector<double> &vector, const std::vector<double> &rows) {
    std::vector<double> found = vector.to_host();
    double most = 0, miss = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      most = std::max(most, std::abs(rows[i]));
      miss = std::max(miss, std::isfinite(found[i]) ? std::abs(found[i] - rows[i]) : HUGE_VAL);
    }
    most = dealii::Utilities::MPI::max(most, MPI_COMM_WORLD);
    return dealii::Utilities::MPI::max(miss, MPI_COMM_WORLD) / (most > 0 ? most : 1);
  };
  auto dst = A.make_vector();
  A.vmult(dst, src);
  cycle.operator_error = error(dst, expected.rows(expected.product, 0));
  cycle.diagonal_error =
      error(A.make_free_vector(A.diagonal()), expected.rows(expected.diagonal, 0));
  cycle.load_error = error(A.compressed(solid.load(A.matrix_free, space.cells.cells)),
                           expected.rows(expected.load, 0));
  dst.equ(-1, A.right_hand_side(no_source(), g));
  cycle.lift_error = error(dst, expected.rows(expected.lift, 0));
}

} // namespace

template <int dim>
void time_operator(const Discretization<dim> &nodes, const DistributedOperator<dim> &A,
                   const Stopwatch &clock, Cycle &cycle)
{
  const Options &options = nodes.problem.options;
  if (options.time_operator) {
    fence();
    cycle.setup_seconds = clock.seconds();
    time_product(nodes, A, cycle);
    *cycle.dofs_per_second *= options.is_vector ? dim : 1;
  }
  if (!options.timeline.empty()) {
    auto src = A.make_vector(), dst = A.make_vector();
    write_timeline(options.timeline, fence, [&](const auto &mark) { A.vmult(dst, src, mark); });
  }
}

template <int dim>
void examine(const Solid<dim> &solid, const Discretization<dim> &nodes,
             const VectorSpace<dim> &space, const DistributedOperator<dim> &A,
             const Stopwatch &clock, Cycle &cycle)
{
  time_operator(nodes, A, clock, cycle);
  if (solid.problem.options.verify)
    verify_solid(solid, space, A, cycle);
}

template decltype(time_operator<2>) time_operator<2>;
template decltype(time_operator<3>) time_operator<3>;
template decltype(examine<2>) examine<2>;
template decltype(examine<3>) examine<3>;

} // namespace course
