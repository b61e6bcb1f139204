// deal.II's CPU MatrixFree on step 5's operator, vectorised for this CPU. Prints one line of JSON:
// the rate of the best of 15 products, and the seconds that MatrixFree::reinit took.
#include <deal.II/base/quadrature_lib.h>
#include <deal.II/dofs/dof_tools.h>
#include <deal.II/fe/fe_q.h>
#include <deal.II/fe/mapping_q.h>
#include <deal.II/grid/grid_generator.h>
#include <deal.II/matrix_free/fe_evaluation.h>

#include "support/core/dispatch.h"
#include "support/core/timing.h"

#include <cstdio>

using namespace dealii;
using Field = LinearAlgebra::distributed::Vector<double>;

template <int degree>
double time_product(const MatrixFree<3> &data)
{
  using Evaluation = FEEvaluation<3, degree>;
  Evaluation points(data);
  Table<2, VectorizedArray<double>> a(data.n_cell_batches(), points.n_q_points);
  for (unsigned cell = 0; cell < data.n_cell_batches(); ++cell) {
    points.reinit(cell);
    for (unsigned q = 0; q < points.n_q_points; ++q)
      a(cell, q) = 10. / (0.05 + 2. * points.quadrature_point(q).square());
  }

  const auto on_cells = [&](const auto &, Field &out, const Field &in, const auto &range) {
    const auto both = EvaluationFlags::values | EvaluationFlags::gradients;
    Evaluation phi(data);
    for (unsigned cell = range.first; cell < range.second; ++cell) {
      phi.reinit(cell);
      phi.gather_evaluate(in, both);
      for (unsigned q = 0; q < phi.n_q_points; ++q) {
        phi.submit_value(a(cell, q) * phi.get_value(q), q);
        phi.submit_gradient(phi.get_gradient(q), q);
      }
      phi.integrate_scatter(both, out);
    }
  };
  Field src, dst;
  data.initialize_dof_vector(src);
  data.initialize_dof_vector(dst);
  src = 1.;
  return course::best_time(15, [&] { data.cell_loop<Field, Field>(on_cells, dst, src, true); });
}

int main(int argc, char **argv)
{
  const std::string name = argc == 4 ? argv[1] : "";
  const int degree = argc == 4 ? std::atoi(argv[2]) : 0;
  if ((name != "cube" && name != "shell") || degree < 1 || degree > course::max_degree) {
    std::fprintf(stderr, "usage: peer cube|shell DEGREE REFINEMENTS, with a degree from 1 to 8\n");
    return 2;
  }
  const Utilities::MPI::MPI_InitFinalize mpi(argc, argv, 1);

  Triangulation<3> mesh;
  if (name == "shell")
    GridGenerator::hyper_shell(mesh, Point<3>(), 0.5, 1., 6);
  else
    GridGenerator::hyper_cube(mesh);
  mesh.refine_global(std::atoi(argv[3]));
  DoFHandler<3> dofs(mesh);
  dofs.distribute_dofs(FE_Q<3>(degree));
  AffineConstraints<double> constraints;
  DoFTools::make_zero_boundary_constraints(dofs, constraints);
  constraints.close();

  MatrixFree<3>::AdditionalData options;
  options.tasks_parallel_scheme = MatrixFree<3>::AdditionalData::none;
  options.mapping_update_flags =
      update_values | update_gradients | update_JxW_values | update_quadrature_points;
  const MappingQ<3> mapping(name == "shell" ? degree : 1);
  MatrixFree<3> data;
  const double set_up = course::best_time(
      1, [&] { data.reinit(mapping, dofs, constraints, QGauss<1>(degree + 1), options); });

  const double seconds =
      course::with_degree(degree, [&](auto p) { return time_product<decltype(p)::value>(data); });
  std::printf(R"({"lanes": %zu, "dofs": %u, "dofs_per_second": %.4g, "setup_seconds": %.4g})"
              "\n",
              VectorizedArray<double>::size(), dofs.n_dofs(), dofs.n_dofs() / seconds, set_up);
}
