// deal.II's CPU MatrixFree on step 10's operator, vectorised for this CPU. Prints one line of JSON:
// the rate of the best of 15 products, and the norm of the product that step 10 gives for
// `--time-operator`.
#include "meshes.h"

#include <deal.II/base/quadrature_lib.h>
#include <deal.II/fe/fe_q.h>
#include <deal.II/fe/fe_system.h>
#include <deal.II/fe/mapping_q.h>
#include <deal.II/lac/la_parallel_vector.h>
#include <deal.II/matrix_free/fe_evaluation.h>

#include "support/core/dispatch.h"
#include "support/core/timing.h"

#include <cstdio>

namespace {

using namespace dealii;
using Field = LinearAlgebra::distributed::Vector<double>;

/// Hooke's law for E = 1 and nu = 0.3.
template <int degree>
struct Hooke {
  using Evaluation = FEEvaluation<3, degree, degree + 1, 3>;

  void apply(const MatrixFree<3> &data, Field &dst, const Field &src,
             const std::pair<unsigned, unsigned> &range) const
  {
    const VectorizedArray<double> lambda = 0.3 / (1.3 * 0.4), twice_mu = 1 / 1.3;
    Evaluation phi(data);
    for (unsigned cell = range.first; cell < range.second; ++cell) {
      phi.reinit(cell);
      phi.gather_evaluate(src, EvaluationFlags::gradients);
      for (unsigned q = 0; q < Evaluation::static_n_q_points; ++q) {
        const auto strain = phi.get_symmetric_gradient(q);
        auto stress = twice_mu * strain;
        for (int d = 0; d < 3; ++d)
          stress[d][d] += lambda * trace(strain);
        phi.submit_symmetric_gradient(stress, q);
      }
      phi.integrate_scatter(EvaluationFlags::gradients, dst);
    }
  }

  /// The load vector of a rough function in each component. It is the same in any numbering.
  static Field rough_vector(const MatrixFree<3> &data)
  {
    Field load;
    data.initialize_dof_vector(load);
    Evaluation phi(data);
    for (unsigned cell = 0; cell < data.n_cell_batches(); ++cell) {
      phi.reinit(cell);
      for (unsigned q = 0; q < phi.n_q_points; ++q) {
        const auto x = phi.quadrature_point(q);
        typename Evaluation::value_type f;
        f[0] = f[1] = f[2] = std::sin(30. * x[0] + 50. * x[1] + 70. * x[2]);
        phi.submit_value(f, q);
      }
      phi.integrate_scatter(EvaluationFlags::values, load);
    }
    return load;
  }
};

} // namespace

int main(int argc, char **argv)
{
  const std::string name = argc == 4 ? argv[1] : "";
  const int degree = argc == 4 ? std::atoi(argv[2]) : 0;
  if ((name != "cube" && name != "shell") || degree < 1 || degree > 4) {
    std::fprintf(stderr, "usage: solid cube|shell DEGREE REFINEMENTS, with a degree from 1 to 4\n");
    return 2;
  }
  const Utilities::MPI::MPI_InitFinalize mpi(argc, argv, 1);

  const Triangulation<3> mesh = mesh_named(name, std::atoi(argv[3]));
  DoFHandler<3> dofs(mesh);
  dofs.distribute_dofs(FESystem<3>(FE_Q<3>(degree), 3));
  AffineConstraints<double> none;
  none.close();

  MatrixFree<3>::AdditionalData options;
  options.tasks_parallel_scheme = MatrixFree<3>::AdditionalData::none;
  options.mapping_update_flags = update_gradients | update_JxW_values | update_quadrature_points;
  MatrixFree<3> data;
  data.reinit(MappingQ<3>(name == "shell" ? degree : 1), dofs, none, QGauss<1>(degree + 1),
              options);

  course::with_degree<1, 4>(degree, [&](auto known) {
    using Form = Hooke<decltype(known)::value>;
    const Form form;
    const Field src = Form::rough_vector(data);
    Field dst = src;
    const double seconds =
        course::best_time(15, [&] { data.cell_loop(&Form::apply, &form, dst, src, true); });
    std::printf(R"({"dofs": %u, "dofs_per_second": %.4g, "product_norm": %.17g})"
                "\n",
                dofs.n_dofs(), dofs.n_dofs() / seconds, dst.l2_norm());
  });
}
