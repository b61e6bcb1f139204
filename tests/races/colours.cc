// A product on M57 in colours, or with any argument in neither colours nor atomics. Cells there
// write to the DoFs of a coarse neighbour that they touch along an edge only.
#include "colours.h"

#include "step-01-tensor/runtime.h"
#include "step-04-hanging-nodes/constraints.h"
#include "step-04-hanging-nodes/find_masks.h"
#include "support/core/program.h"
#include "support/oracle/assembled.h"

#include <deal.II/base/quadrature_lib.h>
#include <deal.II/fe/fe_q.h>
#include <deal.II/grid/grid_generator.h>

using namespace course;

int main(const int argc, char **)
{
  return run_guarded([&] {
    const Runtime runtime;
    dealii::Triangulation<3> m57;
    dealii::GridGenerator::subdivided_hyper_cube(m57, 2);
    for (auto cell = ++m57.begin_active(); cell != m57.end(); ++cell)
      cell->set_refine_flag();
    m57.execute_coarsening_and_refinement();

    const dealii::MappingQ<3> mapping(1);
    dealii::DoFHandler<3> dofs(m57);
    dofs.distribute_dofs(dealii::FE_Q<3>(2));
    dealii::AffineConstraints<double> constraints;
    make_constraints(mapping, dofs, dealii::Functions::ZeroFunction<3>(), constraints);

    MatrixFree<3> matrix_free;
    matrix_free.reinit(list_cells_with_masks(mapping, dofs, constraints, dealii::QGauss<1>(3)),
                       {argc == 1 ? Scatter::colors : Scatter::atomics});
    drop_atomics(matrix_free);

    const std::vector<double> u = random_numbers(dofs.n_dofs());
    const Form<3> form{[](const dealii::Point<3> &) { return 1.; }, 1};
    const auto expected = assembled_product(mapping, dofs, constraints, 3, form, u);
    check("the product", relative_error(product(matrix_free, u), expected), 1e-12);
  });
}
