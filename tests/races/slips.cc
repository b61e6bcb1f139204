// An operator with each slip that support/core/kernel_checks.h catches. The argument picks one.
#include "step-03-fe-evaluation/fe_evaluation.h"

namespace course {

enum Slip {
  none,
  second_value,
  second_gradient,
  second_loop,
  no_value,
  no_gradient_at_one_point,
  read_after_submit,
  not_evaluated,
  cells_as_points,
  points_as_cells
};

struct Slipping {
  using Evaluation = FEEvaluation<2, 1>;
  static constexpr const char *label = "slipping";

  Slip slip;
  PointData<double> at_points, at_centers;

  void operator()(const Evaluation::Batch &batch, const DeviceVector<double> &dst,
                  const DeviceVector<double> &src) const
  {
    const Evaluation phi(batch);
    phi.read_dof_values(src);
    phi.evaluate(slip == not_evaluated ? Evaluate::values : Evaluate::both);
    phi.apply_for_each_quad_point([&](const QuadPoint &q) {
      const double a = (slip == cells_as_points ? at_centers : at_points)(q);
      const double k = (slip == points_as_cells ? at_points : at_centers).of_cell(q);
      const double u = phi.get_value(q);
      const auto gradient = phi.get_reference_gradient(q);
      for (int n = slip == second_value ? 2 : slip != no_value; n > 0; --n)
        phi.submit_reference_value(a * u, q);
      if (slip != no_gradient_at_one_point || q.in_batch != 1)
        phi.submit_reference_gradient(gradient * (slip == read_after_submit ? phi.get_value(q) : k),
                                      q);
      if (slip == second_gradient)
        phi.submit_reference_gradient(gradient, q);
    });
    if (slip == second_loop)
      phi.apply_for_each_quad_point([&](const QuadPoint &q) { phi.submit_reference_value(1, q); });
    phi.integrate(Evaluate::both);
    phi.distribute_local_to_global(dst);
  }
};

} // namespace course

int main(int, char **argv)
{
  using namespace course;
  CellList<2> square;
  square.nodes = square.mapping_nodes = {0, 1};
  square.points = {0.25, 0.75};
  square.weights = {0.5, 0.5};
  square.n_dofs = 4;
  square.dof_indices = {0, 1, 2, 3};
  square.support_points = {0, 0, 1, 0, 0, 1, 1, 1};
  square.masks = {0};
  square.parts = {0};
  MatrixFree<2> matrix_free;
  matrix_free.reinit(square);
  const auto one = [](const MappedPoint<2> &) { return 1.; };
  matrix_free.cell_loop(Slipping{Slip(std::stoi(argv[1])), matrix_free.evaluate_coefficients(one),
                                 matrix_free.evaluate_coefficients(one, Where::centers)},
                        DeviceVector<double>(4), DeviceVector<double>(4));
}
