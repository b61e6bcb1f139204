//: One function picks the precision, and hides the choice behind `VCycle`.
#include "multigrid.h"

namespace course {

template <int dim>
std::shared_ptr<VCycle>
make_v_cycle(const DistributedOperator<dim> &A, Hierarchy<dim> hierarchy,
             const SolverVector<double> &inverse_diagonal, const Factory<dim, double> &in_double,
             const Factory<dim, float> &in_float, const CycleSettings &settings)
{
  const Diagonal diagonal(A, inverse_diagonal);
  if (in_float && diagonal.fits_float())
    return std::make_shared<Multigrid<dim, float>>(A, std::move(hierarchy), diagonal, in_float,
                                                   in_double, settings);
  return std::make_shared<Multigrid<dim, double>>(A, std::move(hierarchy), diagonal, in_double,
                                                  in_double, settings);
}

//> For 2D and 3D
template <int dim>
using MakeCycle = std::shared_ptr<VCycle>(const DistributedOperator<dim> &, Hierarchy<dim>,
                                          const SolverVector<double> &, const Factory<dim> &,
                                          const Factory<dim, float> &, const CycleSettings &);
template MakeCycle<2> make_v_cycle;
template MakeCycle<3> make_v_cycle;
//<

} // namespace course
