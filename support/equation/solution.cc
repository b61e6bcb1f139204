#include "solution.h"
#include "point_values.h"

#include "support/output/vtu_file.h"

#include <deal.II/base/mpi.h>
#include <deal.II/fe/fe_values.h>

namespace course {

template <int dim>
double Solution<dim>::l2_error(const Function &exact) const
{
  using namespace dealii;
  FEValues<dim> fe(space.mapping, space.dof_handler.get_fe(), QGauss<dim>(space.degree() + 2),
                   update_values | update_JxW_values | update_quadrature_points);
  std::vector<double> u(fe.n_quadrature_points);
  long double sum = 0; // It has the range for squares.
  for (const auto &cell : space.dof_handler.active_cell_iterators())
    if (cell->is_locally_owned()) {
      fe.reinit(cell);
      fe.get_function_values(values, u);
      for (const unsigned q : fe.quadrature_point_indices()) {
        const long double error = u[q] - exact(fe.quadrature_point(q));
        sum += error * error * fe.JxW(q);
      }
    }
  return double(std::sqrt(Utilities::MPI::sum(sum, MPI_COMM_WORLD)));
}

template <int dim>
double Solution<dim>::value(const dealii::Point<dim> &x) const
{
  return Probe<dim>(space.mapping, space.dof_handler, x).value(values);
}

template <int dim>
void Solution<dim>::write(const std::string &name) const
{
  const std::filesystem::path path = name;
  write_vtu<dim>(path.parent_path(), path.filename(), space.mapping, space.dof_handler,
                 [&](const dealii::types::global_dof_index i, int) { return values(i); });
}

template struct Solution<2>;
template struct Solution<3>;

} // namespace course
