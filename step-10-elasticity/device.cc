//> The three functions, for 2D and 3D, and in both precisions
#include "device.h"
#include "hooke.h"
#include "vector_kernels.h"

#include "support/vectors/host_matrices.h"

namespace course {

template <int dim, typename Number>
std::shared_ptr<const Kernels<Number>> elasticity(const MatrixFree<dim, Number> &cells,
                                                  const Material &material)
{
  require_vector_degree<dim>(cells.degree());
  const Hooke<dim> hooke{table_of(material.young, cells), table_of(material.poisson, cells)};
  const bool by_cell = hooke.young.per == Table::Per::cell && hooke.poisson.per == Table::Per::cell;
  return std::make_shared<VectorKernels<Hooke<dim>, dim, Number>>(
      cells, hooke, by_cell ? Where::centers : Where::points);
}

Matrix3 hooke_stress(const double young, const double poisson, const Matrix3 &gradient)
{
  return to_numbers(Hooke<3>::apply(Hooke<3>::lame(young, poisson), to_tensor(gradient)));
}

template decltype(elasticity<2, double>) elasticity<2, double>;
template decltype(elasticity<3, double>) elasticity<3, double>;
template decltype(elasticity<2, float>) elasticity<2, float>;
template decltype(elasticity<3, float>) elasticity<3, float>;

} // namespace course
