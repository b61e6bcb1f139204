//: ## The main file
//:
//: We begin with the example that we did by hand. The product with a unit vector is a column of the
//: matrix, so we can look at a matrix that does not exist. `distribute_dofs` numbers the DoFs, and
//: `QGauss<1>(2)` is the Gauss formula with two points.
#include "device.h"
#include "list_cells.h"

#include "step-01-tensor/runtime.h"
#include "support/core/program.h"
#include "support/oracle/assembled.h"

#include <deal.II/base/quadrature_lib.h>
#include <deal.II/dofs/dof_tools.h>
#include <deal.II/fe/fe_q.h>
#include <deal.II/grid/grid_generator.h>

#include <cstdio>
#include <numeric>

namespace course::step03 {

/// Prints the middle column of the Q1 Laplace matrix on four cells of [0, 1].
void show_column()
{
  dealii::Triangulation<1> mesh;
  dealii::GridGenerator::subdivided_hyper_cube(mesh, 4);
  dealii::DoFHandler<1> dof_handler(mesh);
  dof_handler.distribute_dofs(dealii::FE_Q<1>(1));

  Operators<1, 1, 2, double> operators;
  operators.matrix_free.reinit(dealii::MappingQ<1>(1), dof_handler,
                               dealii::AffineConstraints<double>(), dealii::QGauss<1>(2));
  std::printf("The middle column of the Laplace matrix on four Q1 cells:");
  for (const double entry : operators.laplace({0, 0, 1, 0, 0}))
    std::printf(" %g", entry);
  std::printf("\n\n");
}

//: Now a harder case: a ball with curved Q3 cells, half of them refined once more. Where small
//: cells meet large ones, we leave their DoFs independent for now. The oracle does the same, so the
//: comparison is fair, and step 4 will close the gap. deal.II's constraints must be closed, with
//: `close`, before they are used.

/// A locally refined ball, with the DoFs on its boundary constrained.
struct Ball {
  static constexpr int degree = 3;
  dealii::Triangulation<3> mesh;
  dealii::MappingQ<3> mapping{degree};
  dealii::DoFHandler<3> dof_handler{mesh};
  dealii::AffineConstraints<double> constraints;

  Ball()
  {
    dealii::GridGenerator::hyper_ball(mesh);
    mesh.refine_global(1);
    for (const auto &cell : mesh.active_cell_iterators())
      if (cell->center()[0] > 0)
        cell->set_refine_flag();
    mesh.execute_coarsening_and_refinement();
    dof_handler.distribute_dofs(dealii::FE_Q<3>(degree));
    dealii::DoFTools::make_zero_boundary_constraints(dof_handler, constraints);
    constraints.close();
  }
};

//: Two matrices that give the same product with a random vector are, in all likelihood, the same.
//: The oracle, `assembled_product`, lives in `support/`. It takes a `Form`: the coefficients of the
//: mass term and of the Laplace term. `{}` leaves the mass term out. The 2 in `mass(u, 2)` is the
//: curvature of our `Paraboloid`. deal.II calls each constraint a *line*.

/// Compares both operators with their assembled matrices.
template <int n_q, typename Number>
void compare(const Ball &ball, const char *title, const Scatter scatter, const double tolerance)
{
  Operators<3, Ball::degree, n_q, Number> operators;
  operators.matrix_free.reinit(ball.mapping, ball.dof_handler, ball.constraints,
                               dealii::QGauss<1>(n_q), {scatter});
  std::printf("%s [launches: %d]\n", title, operators.matrix_free.n_launches());

  const std::vector<double> deviations = operators.deviations_from_one();
  check("DoF values of one give value 1 and gradient 0",
        relative_error(deviations, std::vector<double>(deviations.size())), 100 * tolerance);

  // Constrained entries are copied, and would dwarf the small numbers that we want to compare.
  std::vector<double> u = random_numbers(ball.dof_handler.n_dofs());
  for (const auto &line : ball.constraints.get_lines())
    u[line.index] = 0;
  const auto assembled = [&](const Form<3> &form) {
    return assembled_product(ball.mapping, ball.dof_handler, ball.constraints, n_q, form, u);
  };
  const auto a = [](const dealii::Point<3> &x) { return 1 + 2 * x.square(); };
  check("the mass operator equals the assembled matrix",
        relative_error(operators.mass(u, 2), assembled({a, 0})), tolerance);
  check("the Laplace operator equals the assembled matrix",
        relative_error(operators.laplace(u), assembled({{}, 1})), tolerance);
}

//: One more check needs no matrix. Without constraints, the entries of the mass matrix add up to
//: $\int 1 \cdot 1$, the volume.

/// The whole of step 3.
void run()
{
  const Runtime runtime;
  std::printf("Step 3: the cell loop [%s]\n\n", backend_name().c_str());
  show_column();

  const Ball ball;
  const unsigned n_dofs = ball.dof_handler.n_dofs();
  std::printf("A ball of %u Q3 cells, with %u DoFs.\n", ball.mesh.n_active_cells(), n_dofs);

  Operators<3, Ball::degree, 4, double> unconstrained;
  unconstrained.matrix_free.reinit(ball.mapping, ball.dof_handler,
                                   dealii::AffineConstraints<double>(), dealii::QGauss<1>(4));
  const std::vector<double> row_sums = unconstrained.mass(std::vector<double>(n_dofs, 1.));
  std::printf("Its volume is %.5f; that of a true ball is %.5f.\n\n",
              std::accumulate(row_sums.begin(), row_sums.end(), 0.), 4 * M_PI / 3);

  compare<4, double>(ball, "With atomics:", Scatter::atomics, 1e-12);
  compare<4, double>(ball, "With colours:", Scatter::colors, 1e-12);
  compare<5, double>(ball, "With 5 points a direction:", Scatter::automatic, 1e-12);
  compare<4, float>(ball, "In float:", Scatter::automatic, 1e-5);
}

} // namespace course::step03

int main(int argc, char **argv)
{
  return course::run_program(argc, argv,
                             "Applies the mass and Laplace operators without a matrix, and checks "
                             "them against assembled ones.",
                             course::step03::run);
}
