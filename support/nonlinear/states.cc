#include "support/nonlinear/states.h"

#include "step-10-elasticity/fe_vector_evaluation.h"
#include "support/equation/degrees.h"

namespace course {
namespace {

/// Writes the value and the reference gradient in each slot into the numbers of a StateTable.
template <int dim, int degree, int components>
struct StateKernel {
  static constexpr int n = degree + 1, n_q = power(n, dim), lanes = n_lanes<double>;
  using Evaluation = FEEvaluation<dim, degree, n, double, HangingNodes,
                                  components * packs_per_team(dim, n, components)>;
  static constexpr const char *label = "state";

  DeviceVector<Index> cells; // as in the Schedule
  DeviceVector<double> numbers;

  KOKKOS_FUNCTION void operator()(const typename Evaluation::Batch &batch,
                                  const DeviceVector<double> &, const DeviceVector<double> &u) const
  {
    Evaluation phi(batch);
    phi.read_dof_values_plain(u);
    phi.evaluate(Evaluate::both);
    phi.apply_for_each_quad_point([&](const QuadPoint &q) {
      const Pack<double> value = phi.get_value(q);
      const typename Evaluation::Gradient gradient = phi.get_reference_gradient(q);
      for (int l = 0; l < lanes; ++l)
        if (const Index cell = cells[q.scheduled_pack / components * lanes + l]; cell >= 0) {
          const Offset first =
              ((cell * n_q + q.in_batch % n_q) * components + q.scheduled_pack % components) *
              (1 + dim);
          numbers[first] = lane(value, l);
          for (int d = 0; d < dim; ++d)
            numbers[first + 1 + d] = lane(gradient[d], l);
        }
    });
  }
};

/// Turns those gradients into true ones.
template <int dim>
struct MapGradients {
  DeviceVector<double> numbers;
  int components;

  KOKKOS_FUNCTION double operator()(const MappedPoint<dim> &point) const
  {
    const Tensor<2, dim> inverse = invert(point.jacobian);
    for (int c = 0; c < components; ++c) {
      const Offset first = (point.index * components + c) * (1 + dim) + 1;
      Tensor<1, dim> gradient;
      for (int d = 0; d < dim; ++d)
        gradient += numbers[first + d] * inverse[d];
      for (int d = 0; d < dim; ++d)
        numbers[first + d] = gradient[d];
    }
    return 0;
  }
};

} // namespace

/// Applies the 1D `matrix`, which has a row for each of the `points`, along all axes of `state`.
static State resample(State state, const int dim, const int per_point,
                      const std::vector<double> &matrix, const std::vector<double> &points)
{
  const DeviceVector<double> entries(matrix);
  const int from = int(state.points.size()), to = int(points.size());
  for (int axis = 0; axis < dim; ++axis) {
    const DeviceVector<double> in = state.numbers->device();
    const Offset stride = Offset(per_point) * power(to, axis);
    state.numbers = std::make_shared<SolverVector<double>>(in.size() / from * to);
    state.numbers->device().set(KOKKOS_LAMBDA(const Offset i) {
      double sum = 0;
      for (int j = 0; j < from; ++j)
        sum += entries[i / stride % to * from + j] *
               in[(i / stride / to * from + j) * stride + i % stride];
      return sum;
    });
  }
  return {state.numbers, points};
}

template <int dim>
State evaluate_state(const MatrixFree<dim> &cells, const int components,
                     const SolverVector<double> &u)
{
  const auto &device = cells.device();
  const auto numbers = std::make_shared<SolverVector<double>>(
      device.n_cells * power(cells.degree() + 1, dim) * components * (1 + dim));
  const DeviceVector<double> unused(cells.n_dofs());
  if (components == 1)
    with_degree<1, COURSE_MAX_DEGREE>(cells.degree(), [&](const auto p) {
      cells.cell_loop(
          StateKernel<dim, decltype(p)::value, 1>{device.at_points.cells, numbers->device()},
          unused, u.device());
    });
  else
    with_degree<1, highest_vector_degree<dim>>(cells.degree(), [&](const auto p) {
      cells.cell_loop(
          StateKernel<dim, decltype(p)::value, dim>{device.at_points.cells, numbers->device()},
          unused, u.device());
    });
  cells.evaluate_coefficients(MapGradients<dim>{numbers->device(), components});
  return {numbers, device.points};
}

State interpolate_state(const State &state, const int dim, const int per_point,
                        const std::vector<double> &points)
{
  std::vector<double> matrix;
  for (const double x : points)
    for (std::size_t j = 0; j < state.points.size(); ++j)
      matrix.push_back(lagrange(Shape::value, state.points, j, x));
  return resample(state, dim, per_point, matrix, points);
}

State cell_means_of_state(const State &state, const int dim, const int per_point,
                          const std::vector<double> &weights)
{
  return resample(state, dim, per_point, weights, {0.5});
}

template decltype(evaluate_state<2>) evaluate_state<2>;
template decltype(evaluate_state<3>) evaluate_state<3>;

} // namespace course
