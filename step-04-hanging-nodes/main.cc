//: ## The main file
//:
//: Our test meshes are small, and each has a name that counts its cells. M7 is a square of 2 x 2
//: cells with one refined, and M15 a cube of 2 x 2 x 2 with one refined. M57 has all but one
//: refined: six of its cells touch the coarse one along an edge only. `make_box(mesh, n)` makes
//: such a square or cube, with its first `n` cells refined. `refine_first(mesh, n)` does that
//: refining, on any mesh.
#include "constraints.h"
#include "device.h"
#include "find_masks.h"

#include "step-01-tensor/runtime.h"
#include "support/core/program.h"
#include "support/oracle/assembled.h"

#include <deal.II/base/quadrature_lib.h>
#include <deal.II/dofs/dof_tools.h>
#include <deal.II/fe/fe_q.h>
#include <deal.II/grid/grid_generator.h>

#include <cstdio>
#include <set>

namespace course::step04 {

//> The meshes: `refine_first` and `make_box`

/// Refines the first `n` cells of `mesh`.
template <int dim>
void refine_first(dealii::Triangulation<dim> &mesh, const unsigned n)
{
  for (const auto &cell : mesh.active_cell_iterators())
    if (cell->active_cell_index() < n)
      cell->set_refine_flag();
  mesh.execute_coarsening_and_refinement();
}

/// Makes `mesh` the unit square or cube, halved along each axis, with `n` cells refined again.
template <int dim>
void make_box(dealii::Triangulation<dim> &mesh, const unsigned n)
{
  dealii::GridGenerator::subdivided_hyper_cube(mesh, 2);
  refine_first(mesh, n);
}

//<

//: First the jump. We set each DoF of M7 to $16 y^2$ at its node, and look at the hanging node from
//: both sides. The coarse cell has no node there, so its value is the mean of its two ends. We ask
//: for atomics, because colours would change the order of the cells.

/// Shows the values on both sides of a hanging node, without and with the constraint.
void show_jump()
{
  dealii::Triangulation<2> mesh;
  make_box(mesh, 1);
  dealii::DoFHandler<2> dof_handler(mesh);
  dof_handler.distribute_dofs(dealii::FE_Q<2>(1));
  std::vector<double> u(dof_handler.n_dofs());
  for (const auto &cell : dof_handler.active_cell_iterators())
    for (const unsigned v : cell->vertex_indices())
      u[cell->vertex_dof_index(v, 0)] = 16 * std::pow(cell->vertex(v)[1], 2);

  const auto show = [&](const char *title, const CellList<2> &cells) {
    Kernels<2, 1> kernels;
    kernels.matrix_free.reinit(cells, {Scatter::atomics});
    const std::vector<double> values = kernels.gather(u);
    // Cell 0 is the coarse one on the right. Cell 4 is a small one, and its vertex 3 hangs.
    const double coarse = (values[0] + values[2]) / 2, fine = values[4 * 4 + 3];
    std::printf("  %-24s fine side %g, coarse side %g, jump %g\n", title, fine, coarse,
                coarse - fine);
  };

  const dealii::MappingQ<2> mapping(1);
  dealii::AffineConstraints<double> constraints;
  std::printf("u = 16 y^2 in Q1 on M7, at the hanging node (0.5, 0.25):\n");
  show("without the constraint:",
       list_cells(mapping, dof_handler, constraints, dealii::QGauss<1>(2)));
  dealii::DoFTools::make_hanging_node_constraints(dof_handler, constraints);
  constraints.close();
  show("with it:", list_cells_with_masks(mapping, dof_handler, constraints, dealii::QGauss<1>(2)));
}

//: Then three checks on each mesh. deal.II keeps the constraints as a sparse matrix $C$:
//: `distribute` multiplies by it, and `condense` by its transpose. Our gather must give the cells
//: their entries of $C u$, and our scatter must be the transpose of that. Last comes the whole
//: operator. The count of different masks leaves out the mask 0.

/// Checks gather, scatter and operator against deal.II.
template <int degree, int dim>
void check_mesh(const char *name, const dealii::Triangulation<dim> &mesh)
{
  const WatertightMapping<dim> mapping(mesh, degree);
  dealii::DoFHandler<dim> dof_handler(mesh);
  dof_handler.distribute_dofs(dealii::FE_Q<dim>(degree));
  dealii::AffineConstraints<double> constraints;
  const Index n_hanging =
      make_constraints(mapping, dof_handler, dealii::Functions::ZeroFunction<dim>(), constraints);

  const dealii::QGauss<1> gauss(degree + 1);
  const CellList<dim> cells = list_cells_with_masks(mapping, dof_handler, constraints, gauss);
  Kernels<dim, degree> kernels;
  kernels.matrix_free.reinit(cells, {Scatter::atomics});
  std::printf("\n%s, Q%d: %u DoFs, %ld of them hanging; %zu different masks\n", name, degree,
              dof_handler.n_dofs(), n_hanging,
              std::set<Mask>(cells.masks.begin(), cells.masks.end()).size() - 1);

  // The cells' own DoFs, before any substitution.
  const std::vector<Index> own =
      list_cells(mapping, dof_handler, dealii::AffineConstraints<double>(), gauss).dof_indices;
  const std::vector<double> u = random_numbers(dof_handler.n_dofs());
  const std::vector<double> v = random_numbers(own.size(), 2);

  dealii::Vector<double> Cu(u.begin(), u.end()), Ctv(u.size());
  constraints.distribute(Cu);
  std::vector<double> expected, gathered = kernels.gather(u);
  for (std::size_t i = 0; i < own.size(); ++i) {
    expected.push_back(Cu[own[i]]);
    Ctv[own[i]] += v[i];
  }
  constraints.condense(Ctv);
  gathered.resize(own.size());

  const Form<dim> form{[](const dealii::Point<dim> &) { return 1.; }, 1};
  const auto Au = assembled_product(mapping, dof_handler, constraints, degree + 1, form, u);
  check("the gather resolves the constraints", relative_error(gathered, expected), 1e-12);
  check("the scatter is its transpose",
        relative_error(kernels.scatter(v), {Ctv.begin(), Ctv.end()}), 1e-12);
  check("the operator equals the assembled matrix", relative_error(kernels.vmult(u), Au), 1e-12);
}

//: Four meshes follow, each with a case that those before it lack.

/// The whole of step 4.
void run()
{
  const Runtime runtime;
  std::printf("Step 4: hanging nodes [%s]\n\n", backend_name().c_str());
  show_jump();

  dealii::Triangulation<2> m7;
  make_box(m7, 1);
  check_mesh<4>("M7", m7);

  dealii::Triangulation<3> m15, m57, ball;
  make_box(m15, 1);
  check_mesh<2>("M15", m15);
  make_box(m57, 7);
  check_mesh<2>("M57", m57);

  // The seven cells of a ball cannot all have their axes aligned.
  dealii::GridGenerator::hyper_ball(ball);
  refine_first(ball, 3);
  refine_first(ball, 6);
  check_mesh<3>("A ball", ball);
}

} // namespace course::step04

int main(int argc, char **argv)
{
  return course::run_program(argc, argv,
                             "Resolves hanging nodes inside the cell loop, and checks the result "
                             "against deal.II's constraints.",
                             course::step04::run);
}
