//: The third job is `reinit`'s. It chooses between atomics and colours, makes the schedule, and
//: copies the list to the device in that order. The geometry comes last: to it, $J^{-1}$ is only one
//: more coefficient, stored by the same function as any of yours.
//> From a `CellList` to the device
#include "cell_loop.h"

#include "support/tuning/cell_shapes.h"

#include <algorithm>
#include <limits>
#include <numeric>

namespace course {
namespace {

/// `schedule`, with each pack of cells once for each of its `components`.
template <typename Number>
Schedule with_components(const Schedule &schedule, const int components)
{
  Schedule slots;
  slots.cells.reserve(schedule.cells.size() * components);
  for (std::size_t first = 0; first < schedule.cells.size(); first += n_lanes<Number>)
    for (int c = 0; c < components; ++c)
      for (std::size_t place = first; place < first + n_lanes<Number>; ++place)
        slots.cells.push_back(schedule.cells[place] < 0 ? -1
                                                        : schedule.cells[place] * components + c);
  return slots;
}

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

/// A Mapping with the cells of `list`, in the order of `schedule`, and as yet no points.
template <int dim>
Mapping<dim> arrange_mapping(const CellList<dim> &list, const Schedule &schedule,
                             const bool is_affine)
{
  const int m = int(list.mapping_nodes.size());
  const Offset n = Offset(dim) * power(m, dim);
  Mapping<dim> mapping;
  mapping.cells = DeviceVector<Index>(schedule.cells);
  mapping.origins = DeviceVector<double>(Offset(list.size()) * dim);
  if (m == 0)
    return mapping;
  const auto x = lend_to_device(list.support_points);
  mapping.origins.set(KOKKOS_LAMBDA(const Offset i) { return x(i / dim * n + i % dim); });
  if (is_affine) {
    mapping.edges = DeviceVector<double>(mapping.origins.size() * dim);
    mapping.edges.set(KOKKOS_LAMBDA(const Offset i) {
      const Offset start = i / Offset(dim * dim) * n + i % dim;
      return x(start + Offset(dim) * (m - 1) * power(m, int(i / dim % dim))) - x(start);
    });
    Kokkos::fence();
    return mapping;
  }
  mapping.support_points = DeviceVector<double>(mapping.cells.size() * n);
  fill_interleaved<double>(
      mapping.support_points, mapping.cells, n, KOKKOS_LAMBDA(const Index cell, const Offset i) {
        return cell >= 0 ? x(cell * n + i) - x(cell * n + i % dim) : 0;
      });
  return mapping;
}

//: The mapping needs an $S$ and a $G$ of its own, because its degree need not be the element's.

template <int dim>
Mapping<dim> at(Mapping<dim> mapping, const std::vector<double> &nodes,
                const std::vector<double> &points, const std::vector<double> &weights)
{
  std::vector<double> S, G;
  for (const double x : points)
    for (std::size_t j = 0; j < nodes.size(); ++j) {
      S.push_back(lagrange(Shape::value, nodes, j, x));
      G.push_back(lagrange(Shape::derivative, nodes, j, x));
    }
  mapping.n_nodes = int(nodes.size());
  mapping.n_points = int(points.size());
  mapping.S = DeviceVector<double>(S);
  mapping.G = DeviceVector<double>(G);
  mapping.points = DeviceVector<double>(points);
  mapping.weights = DeviceVector<double>(weights);
  return mapping;
}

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

  const int batch_size =
      packs_per_team(dim, int(list.points.size()), list.components) * n_lanes<Number>;
  const int block_size = on_gpu ? 1 : batch_size * batches_per_team;
  const Schedule schedule =
      make_schedule(list.dof_indices, list.parts, list.n_dofs, batch_size, colors ? block_size : 0);

  const auto device = std::make_shared<Device>();
  device->cells = arrange<dim, Number>(list, with_components<Number>(schedule, list.components),
                                       batch_size * list.components);
  device->cells.atomic = atomic;
  device->schedule = schedule;
  device->nodes = list.nodes;
  device->points = list.points;
  device->weights = list.weights;
  device->constrained_dofs = DeviceVector<int>(list.constrained_dofs);
  device->n_dofs = list.n_dofs;
  const CellShape worst = worst_shape(list);
  device->affine = worst != CellShape::general;
  device->rectangular = worst == CellShape::rectangular;
  device->n_cells = Index(list.size());
  device->has_masks = std::any_of(list.masks.begin(), list.masks.end(), [](Mask m) { return m; });

  const Mapping<dim> mapping =
      arrange_mapping(list, schedule, uses<Trick::affine> && device->affine);
  device->at_points = at(mapping, list.mapping_nodes, list.points, list.weights);
  const double whole_weight = std::accumulate(list.weights.begin(), list.weights.end(), 0.);
  device->at_centers = at(mapping, list.mapping_nodes, {0.5}, {whole_weight});
  data = device;

  if (settings.store_geometry)
    device->cells.positions = evaluate_coefficients<dim>(PositionOf<dim>());
  // A vector's equation is too large to merge with the mapping. Its affine cells keep one Jacobian.
  if (settings.store_geometry || (list.components > 1 && !list.mapping_nodes.empty())) {
    const bool once = list.components > 1 && uses<Trick::affine> && device->affine;
    device->cells.inverse_jacobians = evaluate_coefficients<dim * dim>(
        InverseJacobianOf<dim>(), once ? Where::centers : Where::points);
    device->cells.JxW = evaluate_coefficients(WeightOf<dim>());
  }
}

//: Two small kernels deal with the constrained entries.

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
DeviceVector<double> MatrixFree<dim, Number>::Device::coordinates() const
{
  const DeviceVector<double> result(n_cells * power(at_points.n_points, dim) * dim);
  const auto keep = KOKKOS_LAMBDA(const MappedPoint<dim> &p)
  {
    for (int d = 0; d < dim; ++d)
      result[p.index * dim + d] = p.x[d];
    return 0.;
  };
  store_at_points<Number, 1>(at_points, keep, Where::points);
  return result;
}

template <int dim, typename Number>
std::vector<double> MatrixFree<dim, Number>::quadrature_points() const
{
  return to_host<double>(device().coordinates().view());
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
