//: The operator is step 3's, without a change. One template argument is all that it learns of
//: hanging nodes. `vmult` is deal.II's name for a product with a vector. The 0 is the curvature, so
//: $a = 1$.
#include "device.h"
#include "hanging_nodes.h"

#include "step-03-fe-evaluation/operators.h"

namespace course::step04 {

template <int dim, int degree>
using Hanging = FEEvaluation<dim, degree, degree + 1, double, HangingNodes>;

template <int dim, int degree>
std::vector<double> Kernels<dim, degree>::vmult(const std::vector<double> &src) const
{
  return apply_operator<Hanging<dim, degree>>(matrix_free, Evaluate::both, 0, src);
}

//: `gather` and `scatter` are the first and the last factor of that operator, with nothing between.
//: One calls `read_dof_values`, and copies the cells' DoF values to a plain array. The other fills
//: the cells from such an array, and calls `distribute_local_to_global`.

//> The copies between scratch and a plain array, and the instantiations

/// Gathers into `values`, or scatters from there.
template <int dim, int degree>
struct Exchange {
  using Evaluation = Hanging<dim, degree>;
  static constexpr const char *label = "exchange";

  bool gathers;
  DeviceVector<double> values;

  KOKKOS_FUNCTION void operator()(const typename Evaluation::Batch &batch,
                                  const DeviceVector<double> &dst,
                                  const DeviceVector<double> &src) const
  {
    const auto entry = [&](const int i, const int l) -> double & {
      constexpr int n = Evaluation::dofs_per_cell;
      const Offset cell =
          Offset(batch.index) * Evaluation::Array::n_cells + i / n * n_lanes<double> + l;
      return values[cell * n + i % n];
    };
    const Evaluation phi(batch);
    if (gathers) {
      phi.read_dof_values(src);
      phi.apply_for_each_dof([&](const int i) {
        const Pack<double> value = phi.get_dof_value(i);
        for (int l = 0; l < n_lanes<double>; ++l)
          entry(i, l) = lane(value, l);
      });
    } else {
      phi.apply_for_each_dof([&](const int i) {
        phi.submit_dof_value(make_pack<double>([&](const int l) { return entry(i, l); }), i);
      });
      phi.distribute_local_to_global(dst);
    }
  }
};

template <int dim, int degree>
std::vector<double> Kernels<dim, degree>::gather(const std::vector<double> &src) const
{
  const DeviceVector<double> values(matrix_free.device().cells.dof_indices.size());
  matrix_free.cell_loop(Exchange<dim, degree>{true, values},
                        DeviceVector<double>(matrix_free.n_dofs()), DeviceVector<double>(src));
  return to_host<double>(values.view());
}

template <int dim, int degree>
std::vector<double> Kernels<dim, degree>::scatter(std::vector<double> values) const
{
  values.resize(matrix_free.device().cells.dof_indices.size());
  const DeviceVector<double> dst(matrix_free.n_dofs()), unused(matrix_free.n_dofs());
  matrix_free.cell_loop(Exchange<dim, degree>{false, DeviceVector<double>(values)}, dst, unused);
  return to_host<double>(dst.view());
}

template struct Kernels<2, 1>;
template struct Kernels<2, 4>;
template struct Kernels<3, 2>;
template struct Kernels<3, 3>;

//<

} // namespace course::step04
