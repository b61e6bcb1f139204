// A program in the frame of steps 6 and 7, for test_ranks.py. It compares the oracle on a
// distributed mesh with the assembled matrix on a serial one. The ranks whose digits are in the
// variables BAD_INPUT or FAILURE give up halfway, while the others wait for them.
#include "support/core/program.h"
#include "support/core/text.h"
#include "support/oracle/assembled.h"
#include "support/output/report.h"
#include "support/problem/problem.h"

#include <deal.II/distributed/tria.h>
#include <deal.II/dofs/dof_tools.h>
#include <deal.II/fe/fe_q.h>
#include <deal.II/fe/mapping_q.h>
#include <deal.II/lac/affine_constraints.h>
#include <deal.II/lac/la_parallel_vector.h>

#include <cstdlib>
#include <numeric>

namespace course {
namespace {

using namespace dealii;

bool is_chosen(const char *variable)
{
  const char *digits = std::getenv(variable);
  return digits != nullptr &&
         contains(digits, std::to_string(Utilities::MPI::this_mpi_process(MPI_COMM_WORLD)));
}

/// Sums of the product and the diagonal that do not depend on the numbering of the DoFs. They are
/// over this process's DoFs. With `report`, also writes the product.
std::vector<double> sums(const Problem<2> &problem, const Triangulation<2> &mesh,
                         const Report *report)
{
  const MappingQ<2> mapping(1);
  DoFHandler<2> dofs(mesh);
  dofs.distribute_dofs(FE_Q<2>(problem.options.degree));
  const IndexSet relevant = DoFTools::extract_locally_relevant_dofs(dofs);
  AffineConstraints<double> constraints;
  DoFTools::make_hanging_node_constraints(dofs, constraints);
  constraints.close();

  std::map<types::global_dof_index, Point<2>> points;
  std::vector<types::global_dof_index> indices(dofs.get_fe().dofs_per_cell);
  for (const auto &cell : dofs.active_cell_iterators())
    if (cell->is_locally_owned()) {
      cell->get_dof_indices(indices);
      for (unsigned i = 0; i < indices.size(); ++i)
        points[indices[i]] =
            mapping.transform_unit_to_real_cell(cell, dofs.get_fe().unit_support_point(i));
    }
  std::vector<double> x;
  for (const auto i : dofs.locally_owned_dofs())
    x.push_back(std::sin(3 * points[i][0]) + points[i][1]);
  const Form<2> form{[&](const Point<2> &p) { return problem.coefficient().value(p); }, 1};
  const auto y = assembled_product(mapping, dofs, constraints, 4, form, x);
  const auto diagonal = assembled_diagonal(mapping, dofs, constraints, 4, form);

  if (report != nullptr) {
    LinearAlgebra::distributed::Vector<double> v(dofs.locally_owned_dofs(), relevant,
                                                 MPI_COMM_WORLD);
    std::copy(y.begin(), y.end(), v.begin());
    v.update_ghost_values();
    report->write_solution(mapping, dofs, v, 0);
  }
  return {std::inner_product(x.begin(), x.end(), y.begin(), 0.),
          std::inner_product(x.begin(), x.end(), diagonal.begin(), 0.)};
}

void run(const Options &options)
{
  parallel::distributed::Triangulation<2> mesh(MPI_COMM_WORLD);
  Triangulation<2> whole(Triangulation<2>::limit_level_difference_at_vertices);
  Problem<2> problem(options, mesh);
  Problem<2> serial(options, whole);
  require(!is_chosen("BAD_INPUT"), "bad input halfway.");
  if (is_chosen("FAILURE"))
    throw Failure("a failure halfway.");
  for (int cycle = 1; cycle < options.cycles; ++cycle) {
    problem.refine([&](Vector<float> &indicators) {
      for (const auto &cell : mesh.active_cell_iterators())
        if (cell->is_locally_owned())
          indicators[cell->active_cell_index()] = cell->center().norm() < 0.5 ? 1 : 0.1;
    });
    serial.refine([&](Vector<float> &indicators) {
      for (const auto &cell : whole.active_cell_iterators())
        indicators[cell->active_cell_index()] = cell->center().norm() < 0.5 ? 1 : 0;
    });
  }

  Report report(options, "none");
  const std::vector<double> found = sums(problem, mesh, &report);
  const std::vector<double> expected = sums(serial, whole, nullptr);
  Cycle cycle;
  cycle.cells = mesh.n_global_active_cells();
  cycle.operator_error = std::abs(Utilities::MPI::sum(found[0], MPI_COMM_WORLD) / expected[0] - 1);
  cycle.diagonal_error = std::abs(Utilities::MPI::sum(found[1], MPI_COMM_WORLD) / expected[1] - 1);
  report.add(cycle);
}

} // namespace
} // namespace course

int main(int argc, char **argv)
{
  course::Command command = course::helmholtz_command("Ranks", "Tests the frame.");
  course::add_mpi_options(command);
  return course::run_parallel_solver(argc, argv, command, course::run);
}
