//> `Operators`, defined for four sizes
#include "device.h"
#include "operators.h"

namespace course::step03 {

/// Evaluates the function whose DoF values are all one.
template <typename FEEvaluationType, typename Number>
struct EvaluateOnes {
  using Evaluation = FEEvaluationType;
  static constexpr const char *label = "evaluate ones";

  DeviceVector<Number> deviations;

  KOKKOS_FUNCTION void operator()(const typename Evaluation::Batch &batch,
                                  const DeviceVector<Number> &, const DeviceVector<Number> &) const
  {
    const Evaluation phi(batch);
    phi.apply_for_each_dof([&](const int i) { phi.submit_dof_value(1, i); });
    phi.evaluate(Evaluate::both);
    phi.apply_for_each_quad_point([&](const QuadPoint &q) {
      using std::abs;
      const Pack<Number> deviation = abs(phi.get_value(q) - 1) + phi.get_gradient(q).norm();
      for (int l = 0; l < n_lanes<Number>; ++l)
        deviations[q.scheduled_point * n_lanes<Number> + l] = lane(deviation, l);
    });
  }
};

template <int dim, int degree, int n_q, typename Number>
std::vector<double> Operators<dim, degree, n_q, Number>::deviations_from_one() const
{
  using Vector = DeviceVector<Number>;
  const Vector deviations(matrix_free.device().at_points.n_cells() * power(n_q, dim));
  matrix_free.cell_loop(EvaluateOnes<FEEvaluation<dim, degree, n_q, Number>, Number>{deviations},
                        Vector(matrix_free.n_dofs()), Vector(matrix_free.n_dofs()));
  return to_host<double>(deviations.view());
}

//: The mass and the Laplace operator are one kernel, asked for different terms.

template <int dim, int degree, int n_q, typename Number>
std::vector<double> Operators<dim, degree, n_q, Number>::mass(const std::vector<double> &src,
                                                              const double curvature) const
{
  using Evaluation = FEEvaluation<dim, degree, n_q, Number>;
  return apply_operator<Evaluation>(matrix_free, Evaluate::values, curvature, src);
}

template <int dim, int degree, int n_q, typename Number>
std::vector<double>
Operators<dim, degree, n_q, Number>::laplace(const std::vector<double> &src) const
{
  using Evaluation = FEEvaluation<dim, degree, n_q, Number>;
  return apply_operator<Evaluation>(matrix_free, Evaluate::gradients, 0, src);
}

template struct Operators<1, 1, 2, double>;
template struct Operators<3, 3, 4, double>;
template struct Operators<3, 3, 5, double>;
template struct Operators<3, 3, 4, float>;

} // namespace course::step03
