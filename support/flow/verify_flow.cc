// The oracle for a flow: deal.II's shape functions, and its constraints for hanging nodes.
#include "support/flow/flow_results.h"

#include "step-01-tensor/runtime.h"
#include "support/core/program.h"

namespace course {
namespace {

/// Both blocks of the product with `src`, in the owned rows. Those that are not free are zero.
template <int dim>
std::array<std::vector<double>, 2> assembled_flow_product(const FlowSpaces<dim> &spaces,
                                                          const BlockVector &src)
{
  using namespace dealii;
  const auto u = spaces.velocity.to_host(src.u), p = spaces.pressure.to_host(src.p);
  typename VectorSpace<dim>::Field rows(dim + 1);
  for (int c = 0; c <= dim; ++c)
    rows[c].reinit(c < dim ? u[0] : p[0]);
  const QGauss<dim> gauss(spaces.nodes.degree() + 1);
  FEValues<dim> v(spaces.nodes.mapping, spaces.nodes.dof_handler.get_fe(), gauss,
                  update_gradients | update_JxW_values | update_quadrature_points);
  FEValues<dim> w(spaces.nodes.mapping, spaces.pressure_nodes.dof_handler.get_fe(), gauss,
                  update_values);
  std::vector<double> pressures(gauss.size());
  std::vector<dealii::Tensor<1, dim>> gradients(gauss.size());
  std::vector<types::global_dof_index> of_u(v.dofs_per_cell), of_p(w.dofs_per_cell);

  const std::vector<Cell<dim>> cells = owned_cells(spaces.nodes.dof_handler),
                               same = owned_cells(spaces.pressure_nodes.dof_handler);
  for (std::size_t k = 0; k < cells.size(); ++k) {
    v.reinit(cells[k]);
    w.reinit(same[k]);
    cells[k]->get_dof_indices(of_u);
    same[k]->get_dof_indices(of_p);
    w.get_function_values(p[0], pressures);
    Vector<double> continuity(of_p.size());
    for (int c = 0; c < dim; ++c) {
      v.get_function_gradients(u[c], gradients);
      Vector<double> momentum(of_u.size());
      for (const unsigned q : v.quadrature_point_indices()) {
        const double nu = spaces.flow.viscosity(cells[k]->material_id(), v.quadrature_point(q));
        for (const unsigned i : v.dof_indices())
          momentum[i] +=
              (nu * gradients[q] * v.shape_grad(i, q) - pressures[q] * v.shape_grad(i, q)[c]) *
              v.JxW(q);
        for (const unsigned i : w.dof_indices())
          continuity[i] -= gradients[q][c] * w.shape_value(i, q) * v.JxW(q);
      }
      spaces.nodes.constraints.distribute_local_to_global(momentum, of_u, rows[c]);
    }
    spaces.pressure_nodes.constraints.distribute_local_to_global(continuity, of_p, rows[dim]);
  }

  std::array<std::vector<double>, 2> blocks;
  for (int c = 0; c <= dim; ++c) {
    rows[c].compress(VectorOperation::add);
    blocks[c / dim].insert(blocks[c / dim].end(), rows[c].begin(), rows[c].end());
  }
  for (const Index i : spaces.velocity.cells.cells.constrained_dofs)
    blocks[0][i] = 0;
  return blocks;
}

/// Noise in the owned entries of `space` that are not constrained.
template <int dim>
SolverVector<double> free_noise(const VectorSpace<dim> &space)
{
  std::vector<double> numbers = random_numbers(space.cells.partitioner->locally_owned_size());
  numbers.resize(space.cells.cells.n_dofs);
  for (const Index i : space.cells.cells.constrained_dofs)
    numbers[i] = 0;
  return SolverVector<double>(numbers);
}

} // namespace

template <int dim>
void examine(const FlowSpaces<dim> &spaces, const StokesOperator<dim> &K, const Stopwatch &clock,
             Cycle &cycle)
{
  namespace MPI = dealii::Utilities::MPI;
  const Options &options = spaces.flow.problem.options;
  if (!options.verify && !options.time_operator)
    return;
  fence();
  cycle.setup_seconds = options.time_operator ? clock.seconds() : cycle.setup_seconds;
  BlockVector src = K.make_vector(), dst = K.make_vector();
  src.u.add(1, free_noise(spaces.velocity));
  src.p.add(1, free_noise(spaces.pressure));
  const double seconds = best_time(options.time_operator ? 15 : 1, [&] {
    K.vmult(dst, src);
    fence();
  });
  if (options.time_operator)
    cycle.dofs_per_second = double(cycle.dofs) / MPI::max(seconds, MPI_COMM_WORLD);
  if (!options.verify)
    return;

  const auto expected = assembled_flow_product(spaces, src);
  for (const int block : {0, 1}) {
    std::vector<double> found = (block == 0 ? dst.u : dst.p).to_host();
    found.resize(expected[block].size());
    cycle.operator_error =
        std::max(MPI::max(relative_error(found, expected[block]), MPI_COMM_WORLD),
                 cycle.operator_error.value_or(0));
  }
}

template decltype(examine<2>) examine<2>;
template decltype(examine<3>) examine<3>;

} // namespace course
