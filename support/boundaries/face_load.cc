// The load of what is given on faces, compiled once for all equations.
#include "step-09-boundaries/device.h"
#include "step-09-boundaries/face_kernels.h"
#include "support/equation/degrees.h"

namespace course {
namespace {

struct FaceTable {
  DeviceVector<double> values;

  KOKKOS_FUNCTION double operator()(const FacePoint &point) const { return values[point.index]; }
};

} // namespace

template <int dim>
void add_face_load(const FaceSamples<dim> &g, SolverVector<double> &load)
{
  if (g.values.empty())
    return;
  const BoundaryFaces<dim> faces(g.list);
  const auto at_points = faces.evaluate_coefficients(FaceTable{DeviceVector<double>(g.values)});
  with_degree<1, COURSE_MAX_DEGREE>(faces.flat.degree(), [&](const auto p) {
    faces.loop(FaceLoad<dim, decltype(p)::value>{at_points}, load.device(),
               DeviceVector<double>(faces.flat.n_dofs()));
  });
}

template decltype(add_face_load<2>) add_face_load<2>;
template decltype(add_face_load<3>) add_face_load<3>;

} // namespace course
