//: The other meshes come from deal.II, the same way as in step 5.
#include "meshes.h"
#include "device.h"

#include "step-01-tensor/runtime.h"
#include "step-04-hanging-nodes/constraints.h"
#include "step-04-hanging-nodes/find_masks.h"
#include "step-05-helmholtz/helmholtz_operator.h"
#include "support/core/program.h"
#include "support/core/timing.h"
#include "support/oracle/assembled.h"

#include <deal.II/base/multithread_info.h>
#include <deal.II/base/quadrature_lib.h>
#include <deal.II/fe/fe_q.h>
#include <deal.II/grid/grid_generator.h>

namespace course::step08 {
namespace {

/// Q4 on a mesh, with zero boundary values.
struct Space {
  dealii::MappingQ<3> mapping;
  dealii::DoFHandler<3> dof_handler;
  dealii::AffineConstraints<double> constraints;

  explicit Space(const dealii::Triangulation<3> &mesh, const int mapping_degree = 1)
      : mapping(mapping_degree), dof_handler(mesh)
  {
    dof_handler.distribute_dofs(dealii::FE_Q<3>(degree));
    renumber_for_cell_loop(dof_handler);
    make_constraints(mapping, dof_handler, dealii::Functions::ZeroFunction<3>(), constraints);
  }

  CellList<3> cells() const
  {
    return list_cells_with_masks(mapping, dof_handler, constraints, dealii::QGauss<1>(degree + 1));
  }
};

/// Refines as far as `n` allows, since refinement is what puts the cells on the Z curve.
void make_cube(dealii::Triangulation<3> &mesh, int n, const CellKind cells)
{
  int refinements = 0;
  for (; n % 2 == 0; n /= 2)
    ++refinements;
  dealii::GridGenerator::subdivided_hyper_cube(mesh, n);
  mesh.refine_global(refinements);

  std::vector<bool> moved(mesh.n_vertices());
  for (const auto &cell : mesh.active_cell_iterators())
    for (const unsigned v : cell->vertex_indices())
      if (!moved[cell->vertex_index(v)]) {
        moved[cell->vertex_index(v)] = true;
        cell->vertex(v) = move(cell->vertex(v), cells);
      }
}

} // namespace

//: Three experiments need such a mesh: the sparse matrix, the hanging nodes, and the time of the
//: set-up.

Assembled assemble(const int n, const CellKind cells)
{
  dealii::Triangulation<3> mesh;
  make_cube(mesh, n, cells);
  const Space space(mesh);
  const Form<3> form{[](const dealii::Point<3> &x) { return 10 / (0.05 + 2 * x.square()); }, 1};
  const AssembledMatrix matrix(space.mapping, space.dof_handler, space.constraints, degree + 1,
                               form);
  CsrArrays csr = matrix.csr();
  return {space.cells(), std::move(csr.row_starts), std::move(csr.columns), std::move(csr.values),
          matrix.vmult(random_numbers(matrix.size()))};
}

CellList<3> hanging_box(const int n, const CellKind cells)
{
  dealii::Triangulation<3> mesh;
  make_cube(mesh, n, cells);
  const std::vector<double> dice = random_numbers(mesh.n_active_cells());
  for (const auto &cell : mesh.active_cell_iterators())
    if (dice[cell->active_cell_index()] < 2 * 0.93 - 1)
      cell->set_refine_flag();
  mesh.execute_coarsening_and_refinement();
  return Space(mesh).cells();
}

double time_set_up(const bool shell, const int refinements)
{
  dealii::MultithreadInfo::set_thread_limit(1);
  dealii::Triangulation<3> mesh;
  if (shell)
    dealii::GridGenerator::hyper_shell(mesh, dealii::Point<3>(), 0.5, 1, 6);
  else
    dealii::GridGenerator::hyper_cube(mesh);
  mesh.refine_global(refinements);
  const Space space(mesh, shell ? degree : 1);
  return best_time(1, [&] {
    const HelmholtzOperator<3> A(space.cells(), {});
    fence();
  });
}

} // namespace course::step08
