#include "equations.h"

#include "step-05-helmholtz/helmholtz.h"
#include "step-05-helmholtz/kernels.h"
#include "support/tuning/shortcuts.h"

namespace course::test {
namespace {

struct Edited {
  Edit edit;
  double unit;

  template <typename Value>
  struct Stored {
    Tensor<1, 3, Value> K;
    Value mu, advection, transposed, skew, square, cube, constant;
  };

  KOKKOS_FUNCTION Stored<double> store(const MappedPoint<2> &point) const
  {
    const auto is = [&](const Edit that) { return edit == that ? 1. : 0.; };
    const double volume = unit * point.JxW();
    Tensor<1, 3> K = unit * Metric()(point);
    K *= 1 + is(Edit::k_by_cell) * double(point.cell) + is(Edit::k_by_point) * point.x[0] +
         is(Edit::k_at_one_point) * (point.index == 5 ? 1e-9 : 0);
    K[1] += is(Edit::constant_tensor) * K[0] / 8;
    return {K,
            (1 + is(Edit::twice_the_mass)) * DefaultCoefficient()(point) * volume,
            is(Edit::advection) * volume,
            is(Edit::transposed_advection) * volume,
            is(Edit::unsymmetric) * volume,
            is(Edit::squared_value) * volume,
            is(Edit::cubed_gradient) * volume,
            is(Edit::constant_term) * volume};
  }

  template <typename Value>
  KOKKOS_FUNCTION static Terms<2, Value> apply(const Stored<Value> &s, const Terms<2, Value> &u)
  {
    const Value dx = u.gradient[0], dy = u.gradient[1];
    Terms<2, Value> w{(s.mu + s.square * u.value) * u.value + s.advection * dy + s.constant,
                      symmetric_times(s.K, u.gradient)};
    w.gradient[1] += s.transposed * u.value + s.skew * dx + s.cube * dy * dy * dy;
    return w;
  }
};

template <typename Matrix>
std::vector<double> product(const MatrixFree<2> &matrix_free, const Matrix &matrix,
                            const std::vector<double> &src)
{
  const DeviceVector<double> dst(matrix_free.n_dofs());
  matrix_free.cell_loop(ProductKernel<Matrix>{matrix, false}, dst, DeviceVector<double>(src));
  return to_host<double>(dst.view());
}

} // namespace

Products edited_products(const Edit edit, const double unit, const CellList<2> &cells,
                         const std::vector<double> &src)
{
  MatrixFree<2> matrix_free;
  matrix_free.reinit(cells);
  const Edited equation{edit, unit};
  const auto general =
      product(matrix_free, CellMatrix<Edited, 2, 2, double>{{matrix_free, equation}}, src);
  const auto shortcut = find_shortcut(matrix_free, equation);
  if (!shortcut)
    return {Way::general, general, general};
  return {shortcut->rectangular ? Way::rectangular : Way::affine,
          product(matrix_free, ShortcutMatrix<2, 2, double>(matrix_free, *shortcut), src), general};
}

} // namespace course::test
