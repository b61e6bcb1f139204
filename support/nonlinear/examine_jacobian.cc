#include "support/nonlinear/examine_jacobian.h"

#include "support/vectors/verify_solid.h"

namespace course {
namespace {

using Distributed = DistributedVector<double>;

/// An amplitude of noise that strains a solid by a few per cent.
template <int dim>
double rough_amplitude(const Discretization<dim> &nodes)
{
  double thinnest = HUGE_VAL;
  for (const Cell<dim> &cell : owned_cells(nodes.dof_handler))
    thinnest = std::min(thinnest, cell->minimum_vertex_distance());
  return 0.02 * dealii::Utilities::MPI::min(thinnest, MPI_COMM_WORLD) / std::pow(nodes.degree(), 2);
}

double distance_between(Distributed found, const Distributed &expected)
{
  found.add(-1, expected);
  return expected.all_zero() ? found.l2_norm() : found.l2_norm() / expected.l2_norm();
}

} // namespace

template <int dim>
void examine_jacobian(NonlinearSystem<dim> &system, decltype(&other_tangents<dim>) others,
                      const Stopwatch &clock, Cycle &cycle)
{
  const Options &options = system.nodes.problem.options;
  const DistributedOperator<dim> &A = system.A;
  fence();
  cycle.setup_seconds = clock.seconds();
  if (!options.verify && !options.time_operator)
    return time_operator(system.nodes, A, clock, cycle);

  const double amplitude = options.is_vector ? rough_amplitude(system.nodes) : 1;
  const auto noise = [&](const unsigned seed) {
    Distributed v = A.make_free_vector(random_numbers(A.matrix_free.n_dofs(), seed));
    v.equ(amplitude, v);
    return v;
  };
  const Distributed direction = noise(1);
  Distributed u = noise(2), product = A.make_vector();
  system.set_state(u, 1);
  time_operator(system.nodes, A, clock, cycle);
  A.vmult(product, direction);

  if (options.verify) {
    // The loads cancel in a difference, and would take digits with them. A law's own load stays.
    const double h = 1e-4, load = options.is_vector ? 0 : 1;
    u.add(h, direction);
    Distributed difference = system.residual(u, load);
    u.add(-2 * h, direction);
    difference.sadd(0.5 / h, -0.5 / h, system.residual(u, load));
    cycle.derivative_error = distance_between(std::move(difference), product);
  }
  if (others == nullptr)
    return;

  const GhostExchange<double> exchange(*A.partitioner);
  for (const auto &form : others(
           A.matrix_free, system.model.parameters(A.matrix_free, system.space.cells.cells, {}, 1),
           system.state)) {
    Distributed other = A.make_vector();
    const double seconds = best_time(options.time_operator ? 15 : 1, [&] {
      exchange.start_update(direction);
      exchange.finish_update(direction);
      other = 0;
      form.second(other, direction);
      exchange.compress(other);
      exchange.clear_ghosts(direction);
      fence();
    });
    cycle.operator_error =
        std::max(distance_between(std::move(other), product), cycle.operator_error.value_or(0));
    if (options.time_operator)
      cycle.other_rates.emplace_back(
          form.first, double(cycle.dofs) / dealii::Utilities::MPI::max(seconds, MPI_COMM_WORLD));
  }
}

template decltype(examine_jacobian<2>) examine_jacobian<2>;
template decltype(examine_jacobian<3>) examine_jacobian<3>;

} // namespace course
