#include "answer.h"

#include "homework/marking/boxes.h"
#include "homework/marking/editions.h"

namespace course::marking {

double k(const Point &x)
{
  return since_edition<2>(given::base, 1.) + given::gamma * (x * x);
}

double a(const Point &x)
{
  return 200 / (1 + 40 * (x * x));
}

CHECK(stored)
{
  for (const Numbers &x : {Numbers{0, 0, 0}, draw(3), draw(3)}) {
    const double volume = draw(1, 2, 3)[0], w = draw(1, 0.1, 0.5)[0];
    const MappedPoint<3> point{tensor<1, 3>(x), tensor<2, 3>({volume, 0, 0, 0, 1, 0, 0, 0, 1}), w};
    const double first = k(point.x) * w, second = a(point.x) * w * volume;
    expect(text("x = ", x, ", det J = ", volume, ", weight = ", w),
           on_device<Tensor<1, 2>>(KOKKOS_LAMBDA() { return answer::Factors()(point); }),
           {first, second}, "Each term needs its coefficient, the weight and det J exactly once.",
           {{{first * volume, second}, "The cell's metric already holds det J."},
            {{first / w, second}, "The cell's metric has no quadrature weight in it."}});
  }
}

template <int dim, int degree>
void expect_diffusion()
{
  const auto with_mass = [](const double share) -> Form {
    return [=](const Sample &u, const Sample &v, const Point &x) {
      return k(x) * (u.gradient * v.gradient) + share * a(x) * u.value * v.value;
    };
  };
  WeakForm weak_form{with_mass(1),
                     "Read the metric with of_cell, and the factors at the point.",
                     {{with_mass(0), "The term a u is missing."}},
                     Cells::sheared};
  weak_form.settings.store_geometry = false;
  expect_operation<dim, degree>(weak_form, [](const MatrixFree<dim> &mesh) {
    return answer::Diffusion<dim, degree>{
        mesh.template evaluate_coefficients<n_symmetric<dim>>(Metric(), Where::centers),
        mesh.template evaluate_coefficients<2>(answer::Factors())};
  });
}

CHECK(plane)
{
  expect_diffusion<2, 1>();
}

CHECK(solid)
{
  expect_diffusion<3, 2>();
}

} // namespace course::marking
