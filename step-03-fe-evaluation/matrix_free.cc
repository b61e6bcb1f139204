//: ## Setting up
//:
//: `reinit` copies the list to the device, in the order of the schedule.
#include "cell_loop.h"

#include <algorithm>
#include <limits>

namespace course {
namespace {

/// Sorts the indices and masks of `list` into the batches of `schedule`.
template <int dim, typename Number>
CellData<dim, Number> arrange(const CellList<dim> &list, const Schedule &schedule,
                              const int batch_size)
{
  std::vector<Mask> masks(schedule.cells.size()), batch_masks(masks.size() / batch_size);
  for (std::size_t c = 0; c < masks.size(); ++c)
    if (const Index cell = schedule.cells[c]; cell >= 0) {
      masks[c] = list.masks[cell];
      batch_masks[c / batch_size] |= masks[c];
    }

  CellData<dim, Number> cells;
  cells.dof_indices =
      interleave<Number>(list.dof_indices, power(int(list.nodes.size()), dim), schedule);
  cells.masks = DeviceVector<Mask>(masks);
  cells.batch_masks = DeviceVector<Mask>(batch_masks);

  const DeviceVector<int> indices = cells.dof_indices;
  const Offset per_batch = Offset(batch_size) * power(int(list.nodes.size()), dim);
  cells.all_free = DeviceVector<bool>(Offset(batch_masks.size()));
  cells.all_free.set(KOKKOS_LAMBDA(const Offset batch) {
    int signs = 0;
    for (Offset i = 0; i < per_batch; ++i)
      signs |= indices[batch * per_batch + i];
    return signs >= 0;
  });
  return cells;
}

/// The support points of `list` on the device, in the order of `schedule` and with the cells of a
/// pack side by side.
template <int dim>
DeviceVector<double> arrange_support_points(const CellList<dim> &list, const Schedule &schedule)
{
  const Offset n = dim * power(int(list.mapping_nodes.size()), dim);
  const DeviceVector<double> points(Offset(schedule.cells.size()) * n);
  const auto mirror = Kokkos::create_mirror_view(points.view());
  for (Offset c = 0; c < Offset(schedule.cells.size()); ++c) {
    const Index cell = schedule.cells[c] >= 0 ? schedule.cells[c] : ~schedule.cells[c];
    for (Offset i = 0; i < n; ++i)
      mirror(interleaved<double>(c, i, n)) = list.support_points[cell * n + i];
  }
  Kokkos::deep_copy(points.view(), mirror);
  return points;
}

//: The mapping needs an $S$ and a $G$ of its own, because its degree need not be the element's.

template <int dim>
Mapping<dim> make_mapping(const std::vector<double> &nodes, const std::vector<double> &points,
                          const std::vector<double> &weights,
                          const DeviceVector<double> &support_points)
{
  std::vector<double> S, G;
  for (const double x : points)
    for (std::size_t j = 0; j < nodes.size(); ++j) {
      S.push_back(lagrange(Shape::value, nodes, j, x));
      G.push_back(lagrange(Shape::derivative, nodes, j, x));
    }
  return {int(nodes.size()),
          int(points.size()),
          DeviceVector<double>(S),
          DeviceVector<double>(G),
          DeviceVector<double>(weights),
          support_points};
}

//: A cell is *affine* if it is a parallelogram or a parallelepiped. Then its first vertex and the
//: `dim` edges that leave it predict every other support point, up to rounding. Step 5 will store
//: less for such cells.

template <int dim>
bool all_affine(const CellList<dim> &list)
{
  const int m = int(list.mapping_nodes.size()), n = power(m, dim);
  for (std::size_t cell = 0; cell < list.size(); ++cell)
    for (int c = 0; c < dim; ++c) {
      const auto x = [&](const int i) { return list.support_points[(cell * n + i) * dim + c]; };
      for (int i = 0; i < n; ++i) {
        double predicted = x(0), size = std::abs(x(0));
        for (int stride = 1; stride < n; stride *= m) {
          const double edge = x((m - 1) * stride) - x(0);
          predicted += list.mapping_nodes[i / stride % m] * edge;
          size += std::abs(edge);
        }
        if (std::abs(x(i) - predicted) > 4e-15 * size)
          return false;
      }
    }
  return true;
}

//: An affine cell is *rectangular* if those edges meet at right angles. Here too we allow for
//: rounding. It grows with the coordinates, and does not shrink with the cell.

template <int dim>
bool all_right_angled(const CellList<dim> &list)
{
  const int m = int(list.mapping_nodes.size()), n = power(m, dim);
  for (std::size_t cell = 0; cell < list.size(); ++cell) {
    const auto x = [&](const int i) {
      Tensor<1, dim> point;
      for (int c = 0; c < dim; ++c)
        point[c] = list.support_points[(cell * n + i) * dim + c];
      return point;
    };
    const double rounding = 2e-15 * (x(0).norm() + x(n - 1).norm());
    for (int d = 1; d < dim; ++d)
      for (int e = 0; e < d; ++e) {
        const auto a = x((m - 1) * power(m, d)) - x(0), b = x((m - 1) * power(m, e)) - x(0);
        if (std::abs(a * b) > rounding * (a.norm() + b.norm()))
          return false;
      }
  }
  return true;
}

//: The geometry is only three more coefficients, stored by the same function as any of the user's.

template <int dim>
struct PositionOf {
  KOKKOS_FUNCTION Tensor<1, dim> operator()(const MappedPoint<dim> &p) const { return p.x; }
};

template <int dim>
struct WeightOf {
  KOKKOS_FUNCTION double operator()(const MappedPoint<dim> &p) const { return p.JxW(); }
};

template <int dim>
struct InverseJacobianOf {
  KOKKOS_FUNCTION Tensor<1, dim * dim> operator()(const MappedPoint<dim> &p) const
  {
    const Tensor<2, dim> inverse = invert(p.jacobian);
    Tensor<1, dim * dim> rows;
    for (int i = 0; i < dim * dim; ++i)
      rows[i] = inverse[i / dim][i % dim];
    return rows;
  }
};

} // namespace

//: Now `reinit` itself. It chooses between atomics and colours, makes the schedule, and fills the
//: arrays on the device. The geometry comes last, as a kernel computes it from those arrays.

template <int dim, typename Number>
void MatrixFree<dim, Number>::reinit(const CellList<dim> &list, const Settings &settings)
{
  require(list.n_dofs <= std::numeric_limits<int>::max(),
          "one process can hold 2,147,483,647 DoFs at most. Use a coarser mesh or more ranks.");
  require(list.points.size() >= list.nodes.size(),
          "the quadrature has too few points. Use degree + 1 a direction, or more.");
  require(list.mapping_nodes.size() <= Mapping<dim>::max_nodes,
          "the mapping's degree is too high. The limit is 10.");

  const bool automatic = settings.scatter == Scatter::automatic;
  const bool threads = Kokkos::DefaultExecutionSpace().concurrency() > 1;
  const bool atomic = settings.scatter == Scatter::atomics || (automatic && on_gpu);
  const bool colors = settings.scatter == Scatter::colors || (automatic && !on_gpu && threads);

  const int batch_size = slots_per_team(dim, int(list.points.size())) * n_lanes<Number>;
  const int block_size = on_gpu ? 1 : batch_size * batches_per_team;
  const Schedule schedule =
      make_schedule(list.dof_indices, list.parts, list.n_dofs, batch_size, colors ? block_size : 0);

  const auto device = std::make_shared<Device>();
  device->cells = arrange<dim, Number>(list, schedule, batch_size);
  device->cells.atomic = atomic;
  device->schedule = schedule;
  device->nodes = list.nodes;
  device->points = list.points;
  device->weights = list.weights;
  device->constrained_dofs = DeviceVector<int>(list.constrained_dofs);
  device->n_dofs = list.n_dofs;
  // A list may come without a mapping, if its kernels need no geometry.
  device->affine = !list.mapping_nodes.empty() && all_affine(list);
  device->rectangular = device->affine && all_right_angled(list);
  device->has_masks = std::any_of(list.masks.begin(), list.masks.end(), [](Mask m) { return m; });

  const DeviceVector<double> support_points = arrange_support_points(list, schedule);
  device->at_points =
      make_mapping<dim>(list.mapping_nodes, list.points, list.weights, support_points);
  device->at_centers = make_mapping<dim>(list.mapping_nodes, {0.5}, {1.}, support_points);
  data = device;

  if (settings.store_geometry) {
    device->cells.positions = evaluate_coefficients<dim>(PositionOf<dim>());
    device->cells.inverse_jacobians = evaluate_coefficients<dim * dim>(InverseJacobianOf<dim>());
    device->cells.JxW = evaluate_coefficients(WeightOf<dim>());
  }
}

//: The cell loop leaves the constrained entries of `dst` alone. Copying them from `src` afterwards
//: gives the operator the rows of the identity there, which keeps it invertible and symmetric.

template <int dim, typename Number>
void MatrixFree<dim, Number>::copy_constrained_values(const Vector &dst, const Vector &src) const
{
  dst.require_size(n_dofs());
  src.require_size(n_dofs());
  device().constrained_dofs.apply(KOKKOS_LAMBDA(const int i) { dst[i] = src[i]; });
}

template <int dim, typename Number>
void MatrixFree<dim, Number>::set_constrained_values(const Vector &dst, const Number value) const
{
  dst.require_size(n_dofs());
  device().constrained_dofs.apply(KOKKOS_LAMBDA(const int i) { dst[i] = value; });
}

//: Some coefficients cannot run on a device, such as a formula that the user types. For those we
//: bring the points to the host once. The rest of the file answers small questions.

template <int dim, typename Number>
std::vector<double> MatrixFree<dim, Number>::quadrature_points() const
{
  const Mapping<dim> &mapping = device().at_points;
  const DeviceVector<double> coordinates(mapping.n_cells() * power(mapping.n_points, dim) * dim);
  evaluate_coefficients(KOKKOS_LAMBDA(const MappedPoint<dim> &p) {
    for (int d = 0; d < dim; ++d)
      coordinates[p.index * dim + d] = p.x[d];
    return 0.;
  });
  return to_host<double>(coordinates.view());
}

template <int dim, typename Number>
const typename MatrixFree<dim, Number>::Device &MatrixFree<dim, Number>::device() const
{
  require(data != nullptr, "this MatrixFree is empty. Call reinit first.");
  return *data;
}

template <int dim, typename Number>
Index MatrixFree<dim, Number>::n_dofs() const
{
  return device().n_dofs;
}

template <int dim, typename Number>
int MatrixFree<dim, Number>::degree() const
{
  return int(device().nodes.size()) - 1;
}

template <int dim, typename Number>
int MatrixFree<dim, Number>::n_launches() const
{
  return int(device().schedule.launches.size());
}

template <int dim, typename Number>
bool MatrixFree<dim, Number>::is_affine() const
{
  return device().affine;
}

template <int dim, typename Number>
bool MatrixFree<dim, Number>::is_rectangular() const
{
  return device().rectangular;
}

template class MatrixFree<1, double>;
template class MatrixFree<2, double>;
template class MatrixFree<3, double>;
template class MatrixFree<1, float>;
template class MatrixFree<2, float>;
template class MatrixFree<3, float>;

} // namespace course
