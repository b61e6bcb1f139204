#include "support/nonlinear/nonlinear_system.h"

#include "support/boundaries/samples.h"
#include "support/core/explanation.h"
#include "support/nonlinear/states.h"
#include "support/output/status.h"
#include "support/vectors/solve_in_units.h"

namespace course {
namespace {

const char *const not_definite = "the Jacobian is no longer positive definite";

struct BadPreconditioner {};

/// An operator or a preconditioner that throws an `Error` if it finds that it is not positive.
template <typename Inner, typename Error>
struct Positive {
  const Inner &inner;
  Error error;

  DistributedVector<double> make_vector() const { return inner.make_vector(); }
  void vmult(DistributedVector<double> &dst, const DistributedVector<double> &src) const
  {
    inner.vmult(dst, src);
    if (!(dst * src >= 0))
      throw Error(error);
  }
};

} // namespace

template <int dim>
NonlinearSystem<dim>::NonlinearSystem(const Model<dim> &model, const Discretization<dim> &nodes,
                                      const VectorSpace<dim> &space)
    : model(model), nodes(nodes), space(space), state(rest(space.cells.cells)),
      A(
          space.cells,
          [&](const MatrixFree<dim> &matrix_free, const CellList<dim> &cells, const CellValues &) {
            return std::get<0>(model.law.jacobian)(
                matrix_free, model.parameters(matrix_free, cells, {}, 0), state);
          },
          {}, nodes.problem.options.overlap),
      exchange(*A.partitioner), loads(A.compressed(model.load(A.matrix_free))), g(space.lift()),
      has_values(dealii::Utilities::MPI::max(int(!g.all_zero()), MPI_COMM_WORLD) > 0)
{
}

// u = 0.
template <int dim>
State NonlinearSystem<dim>::rest(const CellList<dim> &cells) const
{
  return {
      std::make_shared<SolverVector<double>>(Index(cells.size()) * space.components * (1 + dim)),
      {0.5}};
}

template <int dim>
SolverVector<double> NonlinearSystem<dim>::with_ghosts(const Vector &u) const
{
  SolverVector<double> ghosted = make_vector();
  ghosted.equ(1, u);
  exchange.start_update(ghosted);
  exchange.finish_update(ghosted);
  return ghosted;
}

template <int dim>
auto NonlinearSystem<dim>::residual(const Vector &u, const double load) -> Vector
{
  if (std::exchange(residual_load, load) != load) {
    inner_forces = nullptr;
    inner_forces = model.law.residual(A.matrix_free,
                                      model.parameters(A.matrix_free, space.cells.cells, {}, load));
  }
  SolverVector<double> shares = make_vector();
  inner_forces(shares, with_ghosts(u));
  Vector r = A.compressed(std::move(shares));
  r.add(-load, loads);
  if (space.components > 1 && !std::isfinite(r.l2_norm()))
    if (const std::string cell = inverted_cell(u, dealii::QGauss<dim>(nodes.degree() + 1));
        !cell.empty())
      inverted = {load, cell};
  return r;
}

// "the cell at (x, y)" that `u` turns inside out the most at those points, or else nothing.
template <int dim>
std::string NonlinearSystem<dim>::inverted_cell(const Vector &u,
                                                const dealii::Quadrature<dim> &points) const
{
  const auto field = space.to_host(u);
  dealii::FEValues<dim> fe(nodes.mapping, nodes.dof_handler.get_fe(), points,
                           dealii::update_gradients | dealii::update_quadrature_points);
  std::vector<std::vector<dealii::Tensor<1, dim>>> gradients(
      dim, std::vector<dealii::Tensor<1, dim>>(points.size()));
  double least = 1;
  dealii::Point<dim> place;
  for (const Cell<dim> &cell : owned_cells(nodes.dof_handler)) {
    fe.reinit(cell);
    for (int c = 0; c < dim; ++c)
      fe.get_function_gradients(field[c], gradients[c]);
    for (const unsigned q : fe.quadrature_point_indices()) {
      dealii::Tensor<2, dim> F = dealii::unit_symmetric_tensor<dim>();
      for (int c = 0; c < dim; ++c)
        F[c] += gradients[c][q];
      // Where the cell itself has a flat corner, the gradient means nothing.
      if (F.norm() < 1e6 && determinant(F) < least) {
        least = determinant(F);
        place = fe.quadrature_point(q);
      }
    }
  }
  const auto worst = dealii::Utilities::MPI::min_max_avg(least, MPI_COMM_WORLD);
  MPI_Bcast(&place[0], dim, MPI_DOUBLE, int(worst.min_index), MPI_COMM_WORLD);
  const double length = nodes.problem.diameter();
  for (int d = 0; d < dim; ++d)
    place[d] = std::abs(place[d]) < 1e-9 * length ? 0 : place[d];
  return worst.min > 0 ? "" : "the cell at " + coordinates(place, length);
}

template <int dim>
void NonlinearSystem<dim>::require_right_side_out(const Vector &u, const double load)
{
  const dealii::Quadrature<1> ends({dealii::Point<1>(1e-10), dealii::Point<1>(1 - 1e-10)},
                                   {0.5, 0.5});
  if (space.components > 1)
    if (const std::string cell = inverted_cell(u, dealii::Quadrature<dim>(ends)); !cell.empty()) {
      inverted = {load, cell};
      throw NoEquilibrium("a corner has no volume left");
    }
}

template <int dim>
void NonlinearSystem<dim>::set_state(const Vector &u, const double load)
{
  A.kernels.reset();
  state = {};
  state = evaluate_state(A.matrix_free, space.components, with_ghosts(u));
  state_load = load;
  A.kernels = on_levels<double>()(A.matrix_free, space.cells.cells, {});
}

// A lower degree has the same cells, and so takes the state at its own points. A coarser mesh takes the
// mean over each of its cells.
template <int dim>
State NonlinearSystem<dim>::state_on(const CellList<dim> &cells,
                                     const CellValues &from_finest) const
{
  const int n = space.components * (1 + dim);
  if (has_finest_mesh(nodes, cells) && cells.points == state.points)
    return state;
  if (levels_rest)
    return rest(cells);
  if (has_finest_mesh(nodes, cells))
    return interpolate_state(state, dim, n, cells.points);

  const std::vector<Cell<dim>> fine = owned_cells(nodes.dof_handler);
  std::vector<double> numbers(cells.size() * n),
      one(nodes.dof_handler.get_triangulation().n_active_cells());
  for (int i = 0; i < n; ++i) {
    for (std::size_t c = 0; c < fine.size(); ++c)
      one[fine[c]->active_cell_index()] = means[c * n + i];
    const std::vector<double> coarse = from_finest(one);
    for (std::size_t c = 0; c < cells.size(); ++c)
      numbers[c * n + i] = coarse[c];
  }
  return {std::make_shared<SolverVector<double>>(numbers), {0.5}};
}

template <int dim>
template <typename Number>
Factory<dim, Number> NonlinearSystem<dim>::on_levels() const
{
  return [this](const MatrixFree<dim, Number> &matrix_free, const CellList<dim> &cells,
                const CellValues &from_finest) {
    const Parameters parameters = model.parameters(matrix_free, cells, from_finest, state_load);
    return std::get<typename AnyLaw<dim>::template Jacobian<Number>>(model.law.jacobian)(
        matrix_free, parameters, state_on(cells, from_finest));
  };
}

template <int dim>
void NonlinearSystem<dim>::update_preconditioner()
{
  const Preconditioner choice = nodes.problem.options.preconditioner;
  if (choice ==
      Preconditioner::none) { // A factor changes nothing for CG, and gives errors their unit.
    const Vector ones = A.make_free_vector(std::vector<double>(A.matrix_free.n_dofs(), 1.));
    const double factor = inverse_diagonal * ones / std::max(1., ones * ones);
    M = {[factor](Vector &dst, const Vector &src) { dst.equ(factor, src); }};
  } else if (choice != Preconditioner::multigrid)
    M = make_preconditioner(A, inverse_diagonal, choice);
  else {
    means = cell_means_of_state(state, dim, space.components * (1 + dim), space.cells.cells.weights)
                .numbers->to_host();
    if (v_cycle)
      return v_cycle->update(inverse_diagonal);
    auto [settings, in_float] = model.cycle_settings();
    settings.keeps_cells = true;
    v_cycle = make_v_cycle(A, space.hierarchy(), inverse_diagonal, on_levels<double>(),
                           in_float ? on_levels<float>() : nullptr, settings);
    M = AnyPreconditioner<Vector>::from(v_cycle);
  }
}

template <int dim>
void NonlinearSystem<dim>::linearise(const Vector &u, const double load)
{
  show_status(printed("load %.4g: Newton's step %u", load, n_solves + 1));
  set_state(u, load);
  inverse_diagonal = A.diagonal();
  if (!std::isfinite(inverse_diagonal.l1_norm(inverse_diagonal)))
    throw NoEquilibrium("the law has no finite value");
  if (inverse_diagonal.invert() > 0)
    throw NoEquilibrium(not_definite);
  try {
    update_preconditioner();
  } catch (const Failure &) {
    blame_levels();
  } catch (const dealii::ExceptionBase &error) {
    if (is_out_of_memory(error))
      throw;
    blame_levels();
  }
}

// The mean of a bent cell's gradient is a compression, under which a coarse level may buckle though the
// body does not. At rest none can. So the next attempt tells the two apart.
template <int dim>
void NonlinearSystem<dim>::blame_levels()
{
  levels_rest = !levels_rest;
  throw NoEquilibrium(not_definite);
}

template <int dim>
double NonlinearSystem<dim>::error(const Vector &r) const
{
  return error_for(A, M, inverse_diagonal, r);
}

template <int dim>
auto NonlinearSystem<dim>::solve(const Vector &r, const double share) -> Vector
{
  Vector b = make_vector(), x = make_vector();
  const double unit = error(r);
  if (unit == 0)
    return x;
  if (!std::isfinite(unit))
    throw NoEquilibrium("the law has no finite value");
  b.equ(1 / unit, r);
  const Positive<DistributedOperator<dim>, NoEquilibrium> jacobian{A, NoEquilibrium(not_definite)};
  const Positive<AnyPreconditioner<Vector>, BadPreconditioner> inverse{M, {}};
  Progress progress(nodes.problem, nodes.mapping, A.partitioner->size());
  progress.set_tolerance(share);
  ++n_solves;
  try {
    solve_definite(progress, jacobian, x, b, inverse);
  } catch (const BadPreconditioner &) {
    blame_levels();
  } catch (const NoEquilibrium &) {
    levels_rest = false;
    throw;
  } catch (const dealii::SolverControl::NoConvergence &) {
    throw NoEquilibrium("CG does not converge on the Jacobian");
  }
  n_iterations += progress.last_step();
  x.equ(unit, x);
  return x;
}

template <int dim>
void NonlinearSystem<dim>::move_boundary(Vector &u, const double from, const double to)
{
  if (!has_values)
    return;
  linearise(u, to);
  SolverVector<double> move = make_vector();
  move.equ(to - from, g);
  Vector r = residual(u, to);
  r.add(-1, A.right_hand_side(no_source(), move));
  u.add(-1, solve(r, 1e-4));
  exchange.clear_ghosts(move);
  u.add(1, move);
}

template <int dim>
void NonlinearSystem<dim>::enter(const Stopwatch &clock, Cycle &cycle) const
{
  fence();
  cycle.solve_seconds = clock.seconds() - cycle.setup_seconds;
  cycle.iterations = n_iterations;
  cycle.newton->steps = n_solves;
  if (!cycle.newton->cause.empty() && inverted.first > cycle.newton->load)
    cycle.newton->cause += printed(", and a step to %.4g of the load turns %s inside out",
                                   inverted.first, inverted.second.c_str());
}

template class NonlinearSystem<2>;
template class NonlinearSystem<3>;

} // namespace course
