#include "linear_system.h"
#include "krylov.h"

#include "step-01-tensor/runtime.h"
#include "step-05-helmholtz/chebyshev.h"
#include "step-07-multigrid/cell_values.h"
#include "step-07-multigrid/diagonal.h"
#include "step-07-multigrid/v_cycle.h"
#include "support/core/ranks.h"
#include "support/core/text.h"
#include "support/oracle/compare.h"

#include <cstdarg>
#include <cstdio>
#include <optional>

namespace course {

int run_on_ranks(int /*argc*/, char **argv, const std::function<void()> &body)
{
  int name_only = 1; // deal.II would hand the user's options to PETSc.
  const MpiSession mpi(name_only, argv);
  const dealii::Utilities::MPI::DuplicatedCommunicator ranks(MPI_COMM_WORLD);
  return run_together(*ranks, [&] {
    with_short_messages("Use a coarser mesh, a lower degree or more machines.", [&] {
      const Runtime runtime;
      body();
      flush_output();
    });
  });
}

void print(const char *format, ...)
{
  std::va_list arguments;
  va_start(arguments, format);
  if (is_first_rank())
    std::vprintf(format, arguments);
  va_end(arguments);
  std::fflush(stdout);
}

template <int dim>
struct LinearSystem<dim>::Parts {
  using Vector = DistributedVector<double>;

  AnyEquation<dim> equation;
  CellValues values;
  bool is_definite = true;
  double contrast = 1;
  typename AnyEquation<dim>::Factories on_levels;
  std::optional<DistributedSystem<dim>> A;
  Vector inverse_diagonal; // of the operator that the levels have
  std::shared_ptr<VCycle> cycle;

  Parts(const Space<dim> &space, const AnyEquation<dim> &given) : equation(given)
  {
    namespace MPI = dealii::Utilities::MPI;
    const dealii::Triangulation<dim> &mesh = space.dof_handler.get_triangulation();
    require(dynamic_cast<const dealii::parallel::distributed::Triangulation<dim> *>(&mesh) &&
                MPI::n_mpi_processes(communicator(mesh)) == MPI::n_mpi_processes(MPI_COMM_WORLD),
            "a LinearSystem needs a parallel::distributed::Triangulation on MPI_COMM_WORLD.");
    values = cell_values(mesh, mesh);

    std::shared_ptr<const Kernels<double>> whole;
    // The first operator's cells show us the form, before we choose its kernels.
    const auto choose = [&](const MatrixFree<dim> &cells, const CellList<dim> &list,
                            const CellValues &) {
      const Inspection found = equation.inspect(cells, values, false);
      is_definite = MPI::min(int(found.is_definite), MPI_COMM_WORLD) == 1;
      contrast =
          MPI::max(found.strongest, MPI_COMM_WORLD) / MPI::min(found.weakest, MPI_COMM_WORLD);
      const double most = is_definite ? 1e16 : 1e8;
      if (!(contrast <= most))
        throw InputError(printed("the coefficients differ by a factor of %.0e, and rounding allows "
                                 "%.0e for this kind of equation.",
                                 contrast, most));
      on_levels = is_definite && equation.own.in_double ? equation.own : equation.definite_part;
      if (!is_definite)
        whole = equation.whole(cells, list, values);
      return on_levels.in_double(cells, list, values);
    };
    A.emplace(space, choose);
    inverse_diagonal = Jacobi<DistributedSystem<dim>>(*A).inverse_diagonal;
    cycle = make_v_cycle(*A, inverse_diagonal, on_levels.in_double, on_levels.in_float);
    if (!is_definite)
      A->kernels = whole;
  }

  Vector load() const { return A->compressed(equation.load(A->matrix_free, values)); }

  Solution<dim> solve(Vector b, const double tolerance) const
  {
    require(tolerance >= 1e-16 && tolerance < 1, "the tolerance must lie between 1e-16 and 1.");
    // The solver sees a solution of about the size 1, whatever the user's units.
    const double unit = b.l1_norm(inverse_diagonal) / double(A->space.dof_handler.n_dofs());
    require(std::isfinite(unit), "the source or the boundary values are not finite.");
    Vector u = A->make_vector(), z = A->make_vector();
    if (unit == 0)
      return {A->space, A->to_host(u), 0};
    b.equ(1 / unit, b);
    const auto error_for = [&](const Vector &residual) {
      cycle->vmult(z, residual);
      return z.l2_norm();
    };
    const double whole = error_for(b);

    // Where coarse levels miss a jump, the cycle may underrate an error by as much as the contrast.
    // GMRES works with the true residual, which rounding holds up.
    const double goal = std::max(tolerance / std::max(1., contrast / 100), is_definite ? 0 : 1e-13);
    dealii::SolverControl control(2000, goal * whole, false, false);
    try {
      is_definite ? solve_definite(control, *A, u, b, *cycle)
                  : solve_general(control, *A, u, b, *cycle);
    } catch (const dealii::SolverControl::NoConvergence &) {
      throw Failure(
          printed("the solver gave up after %u iterations, with an error of about %.0e. %s",
                  control.last_step(), control.last_value() / whole,
                  is_definite ? "The unrefined mesh may be too coarse to see the data."
                              : "Multigrid needs diffusion to be the strongest term."));
    }

    // CG's own residual goes on falling where rounding holds up the true one.
    Vector residual = A->make_vector();
    A->vmult(residual, u);
    residual.sadd(-1, 1, b);
    if (const double left = error_for(residual) / whole; !(left <= std::max(10 * tolerance, 1e-6)))
      throw Failure(printed("rounding leaves an error of about %.0e in the solution. The "
                            "coefficients differ too much for double precision.",
                            left));
    u.equ(unit, u);
    return {A->space, A->to_host(u), control.last_step()};
  }

  /// How far the product in float is from that in double, for the operator that the levels have.
  double float_difference() const
  {
    const Diagonal diagonal(*A, inverse_diagonal);
    if (!diagonal.fits_float())
      return 0;
    const LocalCells<dim> cells = diagonal.scaled(A->take_cells());
    const auto product = [&](const auto &of) {
      auto dst = of.make_vector();
      of.vmult(dst, of.make_free_vector(random_numbers(cells.cells.n_dofs)));
      return dst.to_host();
    };
    const double difference = relative_error(
        product(DistributedOperator<dim, float>(cells, on_levels.in_float, values, true)),
        product(DistributedOperator<dim, double>(cells, on_levels.in_double, values, true)));
    return dealii::Utilities::MPI::max(difference, MPI_COMM_WORLD);
  }
};

template <int dim>
LinearSystem<dim>::LinearSystem(const Space<dim> &space, const AnyEquation<dim> &equation)
    : parts(std::make_shared<Parts>(space, equation))
{
}

template <int dim>
Solution<dim> LinearSystem<dim>::solve() const
{
  auto b = parts->A->right_hand_side({[](const double *) { return 0.; }, true}, parts->A->lift());
  b.add(1, parts->load());
  return parts->solve(std::move(b), tolerance);
}

template <int dim>
Solution<dim> LinearSystem<dim>::solve(const typename Solution<dim>::Function &f) const
{
  const auto at = [&](const double *x) {
    dealii::Point<dim> point;
    for (int d = 0; d < dim; ++d)
      point[d] = x[d];
    return f(point);
  };
  return parts->solve(parts->A->right_hand_side({at}, parts->A->lift()), tolerance);
}

template <int dim>
void LinearSystem<dim>::verify() const
{
  const DistributedSystem<dim> &A = *parts->A;
  Inspection tables = parts->equation.inspect(A.matrix_free, parts->values, true);
  Form<dim> form, source;
  form.matrices = std::move(tables.matrices);
  for (const double f : tables.sources) {
    source.matrices.resize(source.matrices.size() + std::size_t((dim + 1) * (dim + 1)));
    source.matrices.back() = f;
  }
  const Differences found = compare_with_assembled(A.space, A, form, parts->load(), source);

  const auto report = [](const char *what, const double difference, const double rounding) {
    print("  %-16s differs by %.0e\n", what, difference);
    if (!(difference <= rounding))
      throw Failure(
          printed("the %s is not that of the weak form. If you wrote `store` and `apply`, "
                  "look for the fault there.",
                  what));
  };
  report("product", found.product, 1e-10);
  report("diagonal", found.diagonal, 1e-10);
  report("load", found.load, 1e-10);
  report("lift", found.lift, 1e-10);
  report("product in float", parts->float_difference(), 1e-4);
}

template class LinearSystem<2>;
template class LinearSystem<3>;

} // namespace course
