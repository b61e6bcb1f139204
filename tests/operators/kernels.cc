#include "kernels.h"

#include "step-03-fe-evaluation/operators.h"
#include "step-04-hanging-nodes/hanging_nodes.h"

#include <algorithm>
#include <set>

namespace course::test {

template <int dim, int degree, int n_q, typename Number>
using Evaluator = std::conditional_t<dim == 1, FEEvaluation<dim, degree, n_q, Number>,
                                     FEEvaluation<dim, degree, n_q, Number, HangingNodes>>;

template <int dim, int degree, int n_q, typename Number>
std::vector<double> apply_terms(const CellList<dim> &cells, const Scatter scatter,
                                const Terms terms, const double curvature,
                                const std::vector<double> &src)
{
  MatrixFree<dim, Number> matrix_free;
  matrix_free.reinit(cells, {scatter});
  const Evaluate what[] = {Evaluate::values, Evaluate::gradients, Evaluate::both};
  return apply_operator<Evaluator<dim, degree, n_q, Number>>(matrix_free, what[int(terms)],
                                                             curvature, src);
}

template <int dim, int degree, int n_q, typename Number>
OperatorKernel<dim> describe()
{
  return {degree, n_q, std::is_same_v<Number, float>, apply_terms<dim, degree, n_q, Number>};
}

template <int dim>
std::vector<OperatorKernel<dim>> operator_kernels()
{
  if constexpr (dim == 1)
    return {describe<1, 1, 2, double>(), describe<1, 5, 7, float>()};
  else if constexpr (dim == 2)
    return {describe<2, 3, 5, double>(), describe<2, 4, 8, float>()};
  else
    return {describe<3, 2, 4, double>(), describe<3, 3, 4, float>()};
}

template std::vector<OperatorKernel<1>> operator_kernels<1>();
template std::vector<OperatorKernel<2>> operator_kernels<2>();
template std::vector<OperatorKernel<3>> operator_kernels<3>();

namespace {

/// The kernel of a cell loop, which a test may change before it launches it.
struct ByHand {
  using Evaluation = Evaluator<3, 2, 4, double>;
  using Array = Evaluation::Array;
  using Vector = DeviceVector<double>;
  using Kernel = CellKernel<MassAndLaplace<Evaluation, double>, Vector>;

  MatrixFree<3> matrix_free;

  explicit ByHand(const CellList<3> &cells) { matrix_free.reinit(cells, {Scatter::atomics}); }

  Kernel kernel(const Evaluate terms, const std::vector<double> &src) const
  {
    return {{terms, matrix_free.evaluate_coefficients(Paraboloid{0})},
            Evaluation::Data(matrix_free.device()),
            Vector(matrix_free.n_dofs()),
            Vector(src),
            matrix_free.device().schedule.launches.at(0)};
  }

  static int usual_team_size() { return Array::policy(1, 4).team_size(); }

  static std::vector<double> launch(const Kernel &kernel, const int team_size)
  {
    const int n_teams = (kernel.launch.end - kernel.launch.begin - 1) / batches_per_team + 1;
    Kokkos::TeamPolicy<> teams(n_teams, team_size);
    const std::size_t bytes = Array::policy(1, 4).scratch_size(scratch_level);
    teams.set_scratch_size(scratch_level, Kokkos::PerTeam(bytes));
    Kokkos::parallel_for("by hand", teams, kernel);
    return to_host<double>(kernel.dst.view());
  }
};

/// Makes `view` seem to have `n` more entries at its front, which must never be touched.
template <typename View>
void prepend_nothing(const View &view, const Offset n)
{
  using Entry = typename View::value_type;
  const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(view.data()) - n * sizeof(Entry);
  const_cast<View &>(view) = View(reinterpret_cast<Entry *>(address), n + view.extent(0));
}

} // namespace

std::vector<std::vector<double>> apply_at_team_sizes(const CellList<3> &cells,
                                                     const std::vector<double> &src)
{
  const ByHand loop(cells);
  std::vector<std::vector<double>> products;
  for (const int size : std::set<int>{1, 7, 32, 65, ByHand::usual_team_size()})
    if (size <= ByHand::usual_team_size())
      products.push_back(ByHand::launch(loop.kernel(Evaluate::both, src), size));
  return products;
}

std::vector<double> apply_far_into_the_arrays(const CellList<3> &cells,
                                              const std::vector<double> &src)
{
  using Evaluation = ByHand::Evaluation;
  constexpr int batches = 1 << 30;
  constexpr Offset n_cells = Offset(batches) * Evaluation::Array::n_cells;
  constexpr Offset n_points = n_cells / n_lanes<double> * Evaluation::n_q_points;

  const ByHand loop(cells);
  const ByHand::Kernel owner = loop.kernel(Evaluate::values, src);
  ByHand::Kernel kernel = owner;
  CellData<3, double> &data = kernel.data.cells;
  prepend_nothing(data.dof_indices.view(), n_cells * Evaluation::dofs_per_cell);
  prepend_nothing(data.masks.view(), n_cells);
  prepend_nothing(data.batch_masks.view(), batches);
  prepend_nothing(data.all_free.view(), batches);
  prepend_nothing(data.JxW.values, n_points);
  prepend_nothing(kernel.operation.a.values, n_points);
  kernel.launch.begin += batches;
  kernel.launch.end += batches;
  return ByHand::launch(kernel, ByHand::usual_team_size());
}

struct TwoFields {
  using Evaluation = FEEvaluation<2, 1>;
  static constexpr int n_evaluations = 2;
  static constexpr const char *label = "two fields";

  DeviceVector<double> second;

  KOKKOS_FUNCTION void operator()(const Evaluation::Batch &batch, const DeviceVector<double> &dst,
                                  const DeviceVector<double> &src) const
  {
    const Evaluation u(batch), w(batch);
    u.read_dof_values(src);
    w.read_dof_values(second);
    u.evaluate(Evaluate::values);
    w.evaluate(Evaluate::gradients);
    u.apply_for_each_quad_point([&](const QuadPoint &q) {
      u.submit_value(u.get_value(q) * (u.quadrature_point(q) * w.get_gradient(q)), q);
    });
    u.integrate(Evaluate::values);
    u.distribute_local_to_global(dst);
  }
};

std::vector<double> couple_two_fields(const CellList<2> &cells, const std::vector<double> &u,
                                      const std::vector<double> &w)
{
  MatrixFree<2> matrix_free;
  matrix_free.reinit(cells);
  const DeviceVector<double> dst(cells.n_dofs);
  matrix_free.cell_loop(TwoFields{DeviceVector<double>(w)}, dst, DeviceVector<double>(u));
  return to_host<double>(dst.view());
}

void ignore_constraints(const CellList<2> &cells)
{
  MatrixFree<2> matrix_free;
  matrix_free.reinit(cells);
  static_cast<void>(NoConstraints<2, 1, double>(matrix_free.device()));
}

int count_mixed_batches(const MatrixFree<3> &matrix_free, const CellList<3> &list)
{
  const CellData<3, double> &cells = matrix_free.device().cells;
  const std::vector<Mask> masks = to_host<Mask>(cells.masks.view());
  const std::size_t batch_size = masks.size() / cells.batch_masks.size();
  int count = 0;
  for (std::size_t first = 0; first < list.size(); first += batch_size) {
    const std::size_t n_cells = std::min(batch_size, list.size() - first);
    const std::size_t n_free = std::count(&masks[first], &masks[first] + n_cells, 0);
    count += n_free > 0 && n_free < n_cells;
  }
  return count;
}

std::vector<double> centres_by_cell(const MatrixFree<2> &matrix_free)
{
  const DeviceVector<double> centres(2 * matrix_free.device().n_cells);
  matrix_free.evaluate_coefficients(
      KOKKOS_LAMBDA(const MappedPoint<2> &point) {
        for (int d = 0; d < 2; ++d)
          centres[2 * point.cell + d] += point.x[d];
        return 0.;
      },
      Where::centers);
  return to_host<double>(centres.view());
}

std::vector<int> free_batches(const MatrixFree<2> &matrix_free)
{
  return to_host<int>(matrix_free.device().cells.all_free.view());
}

int count_collisions(const MatrixFree<3> &matrix_free)
{
  const MatrixFree<3>::Device &device = matrix_free.device();
  const std::vector<int> indices = to_host<int>(device.cells.dof_indices.view());
  const Offset per_batch = Offset(indices.size()) / device.cells.batch_masks.size();
  // A CPU thread does all batches of its team. On a GPU any two cells have different threads.
  const Offset per_thread =
      on_gpu ? power(matrix_free.degree() + 1, 3) : per_batch * batches_per_team;

  int count = 0;
  for (const Launch &launch : device.schedule.launches) {
    std::vector<Offset> writer(device.n_dofs, -1);
    for (Offset i = 0; i < (launch.end - launch.begin) * per_batch; ++i)
      if (const int dof = indices[launch.begin * per_batch + i]; dof >= 0) {
        count += writer[dof] >= 0 && writer[dof] != i / per_thread;
        writer[dof] = i / per_thread;
      }
  }
  return count;
}

namespace {

Allocations watched;

template <int change>
void note_vector(Kokkos::Tools::SpaceHandle, const char *label, const void *, std::uint64_t)
{
  if (std::string(label) == "vector") {
    watched.made += change > 0;
    watched.left += change;
  }
}

} // namespace

Allocations watch_vectors(const std::function<void()> &action)
{
  watched = {};
  Kokkos::Tools::Experimental::set_allocate_data_callback(note_vector<1>);
  Kokkos::Tools::Experimental::set_deallocate_data_callback(note_vector<-1>);
  action();
  Kokkos::Tools::Experimental::set_allocate_data_callback(nullptr);
  Kokkos::Tools::Experimental::set_deallocate_data_callback(nullptr);
  return watched;
}

} // namespace course::test
