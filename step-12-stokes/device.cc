//> Both, for 2D and 3D
#include "device.h"
#include "stokes_kernel.h"

#include "support/equation/system_degrees.h"

namespace course {

template <int dim>
StokesProduct stokes(const MatrixFree<dim> &cells, const CellList<dim> &pressure,
                     const Samples &viscosity)
{
  constexpr int highest = highest_system_degree<dim>;
  require_system_degree<dim>(cells.degree());
  const Stokes<dim> equation{table_of(viscosity, cells)};
  const StoredData<Stokes<dim>, double> data(
      cells, equation, equation.viscosity.per == Table::Per::cell ? Where::centers : Where::points);

  return with_degree<1, highest>(cells.degree(), [&](const auto known) -> StokesProduct {
    constexpr int degree = decltype(known)::value;
    using Kernel = StokesKernel<dim, degree, degree == 1 ? 1 : degree - 1>;
    const typename Kernel::Pressure::Data second(second_field(cells, pressure));
    return [=](auto &dst_u, auto &dst_p, const auto &u, const auto &p, const int part,
               const bool reads_fixed) {
      cells.cell_loop(Kernel{data, second, dst_p.device(), p.device(), reads_fixed}, dst_u.device(),
                      u.device(), part);
    };
  });
}

void copy_block(SolverVector<double> &dst, const Index to, const SolverVector<double> &src,
                const Index from, const Index n)
{
  const DeviceVector<double> out = dst.device(), in = src.device();
  Kokkos::parallel_for(
      "copy block", Range(0, n), KOKKOS_LAMBDA(const Offset i) { out[to + i] = in[from + i]; });
}

template decltype(stokes<2>) stokes<2>;
template decltype(stokes<3>) stokes<3>;

} // namespace course
