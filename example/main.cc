//: The deal.II side makes a mesh with hanging nodes, gives the boundary values, and solves.
#include "fibres.h"

#include "support/equation/linear_system.h"

#include <deal.II/grid/grid_generator.h>

using namespace course;

/// Solves on a hollow ball that is refined `refinements` times, and once more where x > 0.4.
void solve(const int refinements)
{
  dealii::parallel::distributed::Triangulation<3> mesh(MPI_COMM_WORLD);
  dealii::GridGenerator::hyper_shell(mesh, dealii::Point<3>(), 0.5, 1);
  mesh.refine_global(refinements);
  for (const auto &cell : mesh.active_cell_iterators())
    if (cell->is_locally_owned() && cell->center()[0] > 0.4)
      cell->set_refine_flag();
  mesh.execute_coarsening_and_refinement();

  const auto exact = [](const dealii::Point<3> &x) { return std::exp(x[0]); };
  const Space<3> space(mesh, /* degree: */ 3, {dirichlet<3>(exact)});
  const Solution<3> u = LinearSystem<3>(space, fibres()).solve();

  print("%zu DoFs, %u iterations, L2 error %.2e\n", std::size_t(u.values.size()), u.iterations,
        u.l2_error(exact));
  u.write("fibres");
}

int main(int argc, char **argv)
{
  return run_on_ranks(argc, argv, [] {
    for (int refinements = 1; refinements <= 2; ++refinements)
      solve(refinements);
  });
}
