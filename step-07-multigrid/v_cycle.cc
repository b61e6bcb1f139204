//: One function picks the precision, and hides the choice behind `VCycle`.
#include "multigrid.h"

namespace course {

template <int dim>
std::shared_ptr<VCycle>
make_v_cycle(const DistributedSystem<dim> &A, const SolverVector<double> &inverse_diagonal,
             const Factory<dim, double> &in_double, const Factory<dim, float> &in_float,
             const CycleSettings &settings)
{
  const Diagonal diagonal(A, inverse_diagonal);
  if (in_float && diagonal.fits_float())
    return std::make_shared<Multigrid<dim, float>>(A, diagonal, in_float, in_double, settings);
  return std::make_shared<Multigrid<dim, double>>(A, diagonal, in_double, in_double, settings);
}

template decltype(make_v_cycle<2>) make_v_cycle<2>;
template decltype(make_v_cycle<3>) make_v_cycle<3>;

} // namespace course
