//> Its functions, norms and indicators
//: An `Expression` is a formula that the user has typed, and we wrap
//: it so that the Kokkos side can call it without knowing deal.II.
#include "discretization.h"

#include "support/core/threads.h"
#include "support/dealii_versions.h"
#include "support/output/status.h"
#include "support/problem/cell_samples.h"

#include <deal.II/lac/la_parallel_vector.h>
#include <deal.II/numerics/error_estimator.h>

namespace course {

/// `mesh`, once the terminal shows what comes next.
template <int dim>
static const auto &announced(const dealii::Triangulation<dim> &mesh, const int degree)
{
  show_stage("numbering the DoFs", double(mesh.n_global_active_cells()) * std::pow(degree, dim));
  return mesh;
}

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
    : Space<dim>(announced(mesh, degree), degree, std::move(fixed), problem.mapping_degree()),
      problem(problem)
{
  show_stage("setting up the operator", double(this->dof_handler.n_dofs()));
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
  return {at, f.is_constant(),
          [&f](const double *x, std::size_t n, double *values) { f.values_at(x, n, values); }};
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
//:
//: `CellSamples` gives what deal.II's `FEValues` would, by step 2's sum factorisation. The host's
//: threads share the cells, in pieces that each have sums of their own.

namespace {

enum Square { of_u, of_error, of_slope_error, of_blur, of_slope_blur, n_squares };
using Squares = std::array<long double, n_squares>;

template <int dim, typename HostVector>
Squares integrate_squares(const Discretization<dim> &space, const HostVector &solution,
                          const Expression<dim> *known, const Cell<dim> *first,
                          const Cell<dim> *last)
{
  const Problem<dim> &problem = space.problem;
  const bool needs_slopes = known != nullptr || problem.options.adaptive;
  const auto exact = known ? std::optional(known->twin()) : std::nullopt;
  CellSamples<dim> at(space.mapping, space.dof_handler, space.degree() + 2, needs_slopes);
  Squares sums{};
  for (const Cell<dim> *cell = first; cell != last; ++cell) {
    at.reinit(*cell, solution);
    for (std::size_t q = 0; q < at.u.size(); ++q)
      sums[of_u] += static_cast<long double>(at.u[q]) * at.u[q] * at.JxW[q];
    if (!needs_slopes)
      continue;

    const double node_distance = (*cell)->minimum_vertex_distance() / std::pow(space.degree(), 2);
    for (std::size_t q = 0; q < at.u.size(); ++q) {
      const auto square = [&](const long double value) { return value * value * at.JxW[q]; };
      double rounding = 1e-15 * std::abs(at.u[q]);
      for (int d = 0; d < dim; ++d)
        rounding += 1e-15 * std::abs(at.x[q][d] * at.gradient[q][d]);
      sums[of_blur] += square(rounding);
      sums[of_slope_blur] += square(rounding / node_distance);
      if (exact) {
        sums[of_error] += square(at.u[q] - exact->value(at.x[q]));
        const dealii::Tensor<1, dim> slope = at.gradient[q] - exact->gradient(at.x[q]);
        for (int d = 0; d < dim; ++d)
          sums[of_slope_error] += square(slope[d]);
      }
    }
  }
  return sums;
}

} // namespace

template <int dim>
template <typename HostVector>
void Discretization<dim>::measure(const HostVector &solution, Cycle &cycle,
                                  const Expression<dim> *exact) const
{
  if (exact == nullptr && problem.has_exact())
    exact = &problem.exact();
  show_stage("measuring the solution", double(cycle.dofs));
  const std::vector<Cell<dim>> cells = owned_cells(this->dof_handler);
  constexpr std::size_t length = 256;
  std::vector<Squares> pieces(cells.size() / length + 1);
  in_pieces(cells.size(), length, [&](const std::size_t begin, const std::size_t end) {
    pieces[begin / length] =
        integrate_squares(*this, solution, exact, cells.data() + begin, cells.data() + end);
  });

  const auto root = [&](const Square which) {
    long double sum = 0;
    for (const Squares &piece : pieces)
      sum += piece[which];
    return double(std::sqrt(dealii::Utilities::MPI::sum(sum, communicator(this->dof_handler))));
  };
  cycle.norm = root(of_u);
  cycle.round_off = root(of_blur);
  cycle.h1_round_off = root(of_slope_blur);
  cycle.diameter = problem.diameter();
  if (exact != nullptr) {
    cycle.error = root(of_error);
    cycle.h1_error = root(of_slope_error);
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
template void Discretization<2>::measure(const Serial &, Cycle &, const Expression<2> *) const;
template void Discretization<3>::measure(const Serial &, Cycle &, const Expression<3> *) const;
template void Discretization<2>::measure(const Distributed &, Cycle &, const Expression<2> *) const;
template void Discretization<3>::measure(const Distributed &, Cycle &, const Expression<3> *) const;
template void Discretization<2>::estimate(Serial, const Cycle &, dealii::Vector<float> &) const;
template void Discretization<3>::estimate(Serial, const Cycle &, dealii::Vector<float> &) const;
template void Discretization<2>::estimate(Distributed, const Cycle &,
                                          dealii::Vector<float> &) const;
template void Discretization<3>::estimate(Distributed, const Cycle &,
                                          dealii::Vector<float> &) const;

} // namespace course
