// The load of a force on the volume, compiled once for all equations of a vector.
#include "step-10-elasticity/device.h"
#include "step-10-elasticity/vector_kernels.h"

namespace course {

template <int dim, typename Number>
void add_force(const MatrixFree<dim, Number> &cells, const std::vector<Table> &force,
               SolverVector<Number> &dst)
{
  with_degree<1, highest_vector_degree<dim>>(cells.degree(), [&](const auto p) {
    ForceKernel<dim, decltype(p)::value, Number> kernel;
    for (int c = 0; c < dim; ++c)
      kernel.force[c] = cells.evaluate_coefficients(force[c]);
    cells.cell_loop(kernel, dst.device(), DeviceVector<Number>(cells.n_dofs()));
  });
}

template <int dim>
SolverVector<double> force_load(const MatrixFree<dim> &cells, const std::vector<Samples> &force)
{
  std::vector<Table> tables;
  for (const Samples &component : force)
    tables.push_back(table_of(component, cells));
  SolverVector<double> load(cells.n_dofs());
  add_force(cells, tables, load);
  return load;
}

template decltype(add_force<2, double>) add_force<2, double>;
template decltype(add_force<3, double>) add_force<3, double>;
template decltype(add_force<2, float>) add_force<2, float>;
template decltype(add_force<3, float>) add_force<3, float>;
template decltype(force_load<2>) force_load<2>;
template decltype(force_load<3>) force_load<3>;

} // namespace course
