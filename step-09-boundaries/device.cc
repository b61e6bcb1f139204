//> The two functions, for 2D and 3D, and in both precisions
#include "device.h"
#include "conduction.h"
#include "face_kernels.h"

#include "support/equation/degrees.h"

namespace course {

template <int dim, typename Number>
std::shared_ptr<const Kernels<Number>> conduction(const MatrixFree<dim, Number> &cells,
                                                  const Samples &k, const Samples &a,
                                                  const FaceSamples<dim> &H)
{
  require_compiled_degree(cells.degree());
  using Made = KernelsWithFaces<Conduction<dim>, Cooling, dim, Number, COURSE_MAX_DEGREE>;
  const Conduction<dim> equation{table_of(k, cells), table_of(a, cells)};
  const auto made =
      std::make_shared<Made>(cells, equation, H.list, Cooling{DeviceVector<double>(H.values)});
  made->matrices.allow_for_contrast();
  return made;
}

template <int dim>
SolverVector<double> heat_load(const MatrixFree<dim> &cells, const Samples &f,
                               const FaceSamples<dim> &g)
{
  SolverVector<double> load(cells.n_dofs());
  const DeviceVector<double> unused(cells.n_dofs());
  const auto weighted_f = cells.evaluate_coefficients(Weighted<Table>{table_of(f, cells)});
  with_degree<1, COURSE_MAX_DEGREE>(cells.degree(), [&](const auto p) {
    constexpr int degree = decltype(p)::value;
    using Evaluation = FEEvaluation<dim, degree, degree + 1, double, HangingNodes>;
    cells.cell_loop(LoadKernel<Evaluation, double>{weighted_f}, load.device(), unused);
  });
  add_face_load(g, load);
  return load;
}

template decltype(conduction<2, double>) conduction<2, double>;
template decltype(conduction<3, double>) conduction<3, double>;
template decltype(conduction<2, float>) conduction<2, float>;
template decltype(conduction<3, float>) conduction<3, float>;
template decltype(heat_load<2>) heat_load<2>;
template decltype(heat_load<3>) heat_load<3>;

} // namespace course
