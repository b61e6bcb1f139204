// deal.II's CPU MatrixFree on step 5's operator, vectorised for this CPU. Prints one line of JSON:
// the rate of the best of 15 products, the seconds that MatrixFree::reinit took, and the norm of
// the product that step 5 gives for `--time-operator`.
#include "forms.h"
#include "meshes.h"

#include <deal.II/base/quadrature_lib.h>
#include <deal.II/dofs/dof_renumbering.h>
#include <deal.II/dofs/dof_tools.h>
#include <deal.II/fe/fe_q.h>
#include <deal.II/fe/mapping_q.h>

#include "support/core/dispatch.h"
#include "support/core/timing.h"

#include <cstdio>

namespace {

using namespace dealii;

void fix_boundary(const DoFHandler<3> &dofs, AffineConstraints<double> &constraints)
{
  constraints.clear();
  DoFTools::make_zero_boundary_constraints(dofs, constraints);
  constraints.close();
}

/// deal.II's own numbering for its cell loop. Debian's library has it for one lane only.
void renumber(DoFHandler<3> &dofs, const AffineConstraints<double> &constraints)
{
  MatrixFree<3, double, VectorizedArray<double, 1>> data;
  decltype(data)::AdditionalData options;
  options.tasks_parallel_scheme = decltype(options)::none;
  options.initialize_mapping = false;
  data.reinit(MappingQ<3>(1), dofs, constraints, QGauss<1>(2), options);
  DoFRenumbering::matrix_free_data_locality(dofs, data);
}

/// The load vector of a rough function. It is the same in any numbering.
template <int degree>
Field rough_vector(const MatrixFree<3> &data)
{
  Field load;
  data.initialize_dof_vector(load);
  FEEvaluation<3, degree> phi(data);
  for (unsigned cell = 0; cell < data.n_cell_batches(); ++cell) {
    phi.reinit(cell);
    for (unsigned q = 0; q < phi.n_q_points; ++q) {
      const auto x = phi.quadrature_point(q);
      phi.submit_value(std::sin(30. * x[0] + 50. * x[1] + 70. * x[2]), q);
    }
    phi.integrate_scatter(EvaluationFlags::values, load);
  }
  return load;
}

/// The seconds of the best product, and the norm of its result.
template <typename Form>
std::pair<double, double> time_product(const MatrixFree<3> &data)
{
  const Form form(data);
  const Field src = rough_vector<Form::degree>(data);
  Field dst = src;
  const double seconds =
      course::best_time(15, [&] { data.cell_loop(&Form::apply, &form, dst, src, true); });
  return {seconds, dst.l2_norm()};
}

} // namespace

int main(int argc, char **argv)
{
  const std::string form = argc == 5 ? argv[1] : "", name = argc == 5 ? argv[2] : "";
  const int degree = argc == 5 ? std::atoi(argv[3]) : 0;
  if ((form != "usual" && form != "tuned") || (name != "cube" && name != "shell") || degree < 1 ||
      degree > course::max_degree) {
    std::fprintf(stderr, "usage: peer usual|tuned cube|shell DEGREE REFINEMENTS, with a degree "
                         "from 1 to 8\n");
    return 2;
  }
  const Utilities::MPI::MPI_InitFinalize mpi(argc, argv, 1);

  const Triangulation<3> mesh = mesh_named(name, std::atoi(argv[4]));
  DoFHandler<3> dofs(mesh);
  dofs.distribute_dofs(FE_Q<3>(degree));
  AffineConstraints<double> constraints;
  fix_boundary(dofs, constraints);
  if (form == "tuned") {
    renumber(dofs, constraints);
    fix_boundary(dofs, constraints);
  }

  MatrixFree<3>::AdditionalData options;
  options.tasks_parallel_scheme = MatrixFree<3>::AdditionalData::none;
  options.mapping_update_flags =
      update_values | update_gradients | update_JxW_values | update_quadrature_points;
  const MappingQ<3> mapping(name == "shell" ? degree : 1);
  MatrixFree<3> data;
  const double set_up = course::best_time(
      1, [&] { data.reinit(mapping, dofs, constraints, QGauss<1>(degree + 1), options); });

  const auto [seconds, norm] = course::with_degree(degree, [&](auto known) {
    constexpr int p = decltype(known)::value;
    return form == "usual"   ? time_product<Usual<p>>(data)
           : name == "shell" ? time_product<Merged<p>>(data)
                             : time_product<MergedOnBoxes<p>>(data);
  });
  std::printf(R"({"lanes": %zu, "dofs": %u, "dofs_per_second": %.4g, "setup_seconds": %.4g, )"
              R"("product_norm": %.17g})"
              "\n",
              VectorizedArray<double>::size(), dofs.n_dofs(), dofs.n_dofs() / seconds, set_up,
              norm);
}
