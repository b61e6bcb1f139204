//: The deal.II side makes a mesh with hanging nodes, solves, and measures the error.
#include "conduction.h"

#include "step-01-tensor/runtime.h"
#include "step-04-hanging-nodes/constraints.h"
#include "step-04-hanging-nodes/find_masks.h"
#include "step-05-helmholtz/chebyshev.h"

#include <deal.II/base/quadrature_lib.h>
#include <deal.II/fe/fe_q.h>
#include <deal.II/grid/grid_generator.h>
#include <deal.II/numerics/vector_tools.h>

#include <cstdio>

using Vector = course::SolverVector<double>;

/// No preconditioner. deal.II's own would assign one vector to another, which ours forbid.
struct Identity {
  /// Copies `src` to `dst`.
  void vmult(Vector &dst, const Vector &src) const { dst.equ(1, src); }
};

/// Solves on a ball that is refined `refinements` times, and once more away from its surface.
void solve(const int refinements)
{
  using namespace course::fibres;
  dealii::Triangulation<dim> mesh;
  dealii::GridGenerator::hyper_ball(mesh);
  mesh.refine_global(refinements);
  for (const auto &cell : mesh.active_cell_iterators())
    if (!cell->at_boundary()) // Hanging faces that reach the surface leave gaps: see doc/meshes.md.
      cell->set_refine_flag();
  mesh.execute_coarsening_and_refinement();

  const dealii::MappingQ<dim> mapping(degree);
  dealii::DoFHandler<dim> dofs(mesh);
  dofs.distribute_dofs(dealii::FE_Q<dim>(degree));
  course::renumber_for_cell_loop(dofs);
  dealii::AffineConstraints<double> constraints;
  course::make_constraints(mapping, dofs, dealii::Functions::ZeroFunction<dim>(), constraints);

  Conduction A;
  const dealii::QGauss<1> points(degree + 1);
  A.matrix_free.reinit(course::list_cells_with_masks(mapping, dofs, constraints, points));
  const Vector b = A.load();
  Vector u(dofs.n_dofs());
  dealii::SolverControl control(2000, 1e-10 * b.l2_norm());
  course::run_cg(control, A, u, b, Identity());

  const std::vector<double> entries = u.to_host();
  dealii::Vector<double> solution(entries.begin(), entries.end()), errors;
  constraints.distribute(solution);
  const dealii::ScalarFunctionFromFunctionObject<dim> exact([](auto x) { return 1 - x.square(); });
  dealii::VectorTools::integrate_difference(mapping, dofs, solution, exact, errors,
                                            dealii::QGauss<dim>(degree + 2),
                                            dealii::VectorTools::L2_norm);
  std::printf("[%s] %zu DoFs, %u iterations, L2 error %.2e\n", course::backend_name().c_str(),
              entries.size(), control.last_step(), errors.l2_norm());
}

int main()
{
  const course::Runtime runtime;
  for (int refinements = 1; refinements <= 2; ++refinements)
    solve(refinements);
}
