//> Its functions, norms and indicators
//: An `Expression` is a formula that the user has typed, and we wrap
//: it so that the Kokkos side can call it without knowing deal.II.
#include "discretization.h"

#include "support/dealii_versions.h"

#include <deal.II/fe/fe_values.h>
#include <deal.II/lac/la_parallel_vector.h>
#include <deal.II/numerics/error_estimator.h>

namespace course {

template <int dim>
Discretization<dim>::Discretization(const Problem<dim> &problem,
                                    const dealii::Triangulation<dim> &mesh, const int degree)
    : Discretization(problem, mesh, degree, {on_whole_boundary(problem.boundary())})
{
}

template <int dim>
Discretization<dim>::Discretization(const Problem<dim> &problem,
                                    const dealii::Triangulation<dim> &mesh, const int degree,
                                    std::vector<Dirichlet<dim>> fixed)
    : Space<dim>(mesh, degree, std::move(fixed), problem.mapping_degree()), problem(problem)
{
}

template <int dim>
Cycle Discretization<dim>::sizes() const
{
  Cycle cycle;
  cycle.cells = this->dof_handler.get_triangulation().n_global_active_cells();
  cycle.dofs = this->dof_handler.n_dofs();
  cycle.footprint = problem.footprint();
  cycle.hanging_dofs =
      dealii::Utilities::MPI::sum(std::uint64_t(this->n_hanging), communicator(this->dof_handler));
  return cycle;
}

namespace {

template <int dim>
HostFunction host_function(const Expression<dim> &f)
{
  const auto at = [&f](const double *x) {
    dealii::Point<dim> point;
    for (int d = 0; d < dim; ++d)
      point[d] = x[d];
    return f.value(point);
  };
  return {at, f.is_constant()};
}

} // namespace

template <int dim>
HostFunction Discretization<dim>::coefficient() const
{
  return problem.options.coefficient.empty() ? HostFunction()
                                             : host_function(problem.coefficient());
}

template <int dim>
HostFunction Discretization<dim>::rhs() const
{
  return host_function(problem.rhs());
}

//: We measure with $p + 2$ points a direction. With the $p + 1$ of the operator, the error would be
//: sampled at points where it happens to be small, and would look better than it is.
//:
//: We also measure what rounding alone would do, so that the table can tell it from a real error. A
//: value is uncertain in its last digit, and so is the place where it is taken: far from the origin,
//: that matters more. Squares need twice the range of the numbers, and `long double` has it.

template <int dim>
template <typename HostVector>
void Discretization<dim>::measure(const HostVector &solution, Cycle &cycle) const
{
  using namespace dealii;
  const DoFHandler<dim> &dof_handler = this->dof_handler;
  const int degree = this->degree();
  const bool needs_slopes = problem.has_exact() || problem.options.adaptive;
  FEValues<dim> fe(this->mapping, dof_handler.get_fe(), QGauss<dim>(degree + 2),
                   update_values | update_JxW_values | update_quadrature_points |
                       (needs_slopes ? update_gradients : update_default));
  std::vector<double> u(fe.n_quadrature_points);
  std::vector<Tensor<1, dim>> gradient(u.size());

  long double norm = 0, error = 0, h1_error = 0, blur = 0, h1_blur = 0;
  for (const auto &cell : dof_handler.active_cell_iterators()) {
    if (!cell->is_locally_owned())
      continue;
    fe.reinit(cell);
    fe.get_function_values(solution, u);
    if (needs_slopes)
      fe.get_function_gradients(solution, gradient);
    const double node_distance = cell->minimum_vertex_distance() / (degree * degree);
    for (const unsigned q : fe.quadrature_point_indices()) {
      const auto square = [&](const long double value) { return value * value * fe.JxW(q); };
      const Point<dim> &x = fe.quadrature_point(q);
      double rounding = 1e-15 * std::abs(u[q]);
      for (int d = 0; d < dim; ++d)
        rounding += 1e-15 * std::abs(x[d] * gradient[q][d]);
      norm += square(u[q]);
      blur += square(rounding);
      h1_blur += square(rounding / node_distance);
      if (problem.has_exact()) {
        error += square(u[q] - problem.exact().value(x));
        const Tensor<1, dim> slope = gradient[q] - problem.exact().gradient(x);
        for (int d = 0; d < dim; ++d)
          h1_error += square(slope[d]);
      }
    }
  }

  const auto root = [&](const long double sum) {
    return double(std::sqrt(Utilities::MPI::sum(sum, communicator(dof_handler))));
  };
  cycle.norm = root(norm);
  cycle.round_off = root(blur);
  cycle.h1_round_off = root(h1_blur);
  cycle.diameter = problem.diameter();
  if (problem.has_exact()) {
    cycle.error = root(error);
    cycle.h1_error = root(h1_error);
  }
}

//: The exact solution has a continuous gradient, and ours jumps from cell to cell. Kelly's
//: indicator takes the size of those jumps as a sign of where the error sits.
//:
//: deal.II keeps the indicators in `float`, whose range is small. So we count them in multiples of
//: the noise, which takes the user's units out. If together they do not rise above it, no cell is worse than
//: another.

template <int dim>
template <typename HostVector>
void Discretization<dim>::estimate(HostVector solution, const Cycle &cycle,
                                   dealii::Vector<float> &indicators) const
{
  const double noise = 1e-11 * *cycle.norm / cycle.diameter + cycle.h1_round_off;
  if (noise > 0)
    solution /= noise;
  solution.update_ghost_values();
  const dealii::QGauss<dim - 1> gauss(this->degree() + 1);
  dealii::KellyErrorEstimator<dim>::estimate(this->mapping, this->dof_handler, gauss, {}, solution,
                                             indicators);

  double squares = 0;
  for (const double indicator : indicators)
    squares += indicator * indicator;
  if (dealii::Utilities::MPI::sum(squares, communicator(this->dof_handler)) < 1)
    indicators = 0;
}

// deal.II has one type of vector for one process, and one for several.
using Serial = dealii::Vector<double>;
using Distributed = dealii::LinearAlgebra::distributed::Vector<double>;
template struct Discretization<2>;
template struct Discretization<3>;
template void Discretization<2>::measure(const Serial &, Cycle &) const;
template void Discretization<3>::measure(const Serial &, Cycle &) const;
template void Discretization<2>::measure(const Distributed &, Cycle &) const;
template void Discretization<3>::measure(const Distributed &, Cycle &) const;
template void Discretization<2>::estimate(Serial, const Cycle &, dealii::Vector<float> &) const;
template void Discretization<3>::estimate(Serial, const Cycle &, dealii::Vector<float> &) const;
template void Discretization<2>::estimate(Distributed, const Cycle &,
                                          dealii::Vector<float> &) const;
template void Discretization<3>::estimate(Distributed, const Cycle &,
                                          dealii::Vector<float> &) const;

} // namespace course
