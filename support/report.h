/// @file
/// What a solver tells its user: the table, the JSON and VTU files, and how a solve is going.
/// Link `driver`. With MPI all ranks make the same calls, and the first one prints.
#pragma once

#include "support/options.h"
#include "support/problem.h"
#include "support/timing.h"

#include <deal.II/dofs/dof_handler.h>
#include <deal.II/lac/solver_control.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace course {

/// The results on one mesh, counted over all ranks. The names are those of the JSON file.
struct Cycle {
  std::uint64_t cells = 0;
  std::uint64_t dofs = 0;
  std::uint64_t hanging_dofs = 0;
  double setup_seconds = 0;

  std::optional<unsigned> iterations;
  std::optional<double> solve_seconds;
  std::optional<double> norm;     ///< The solution's L2 norm.
  std::optional<double> error;    ///< With `--exact`: the L2 norm of the error.
  std::optional<double> h1_error; ///< With `--exact`: the L2 norm of the error's gradient.

  std::optional<double> operator_error;  ///< With `--verify`: relative to the assembled matrix.
  std::optional<double> diagonal_error;  ///< With `--verify`: likewise.
  std::optional<double> dofs_per_second; ///< With `--time-operator`.
};

/// Prints a table with a row for each cycle, and writes the files that the options ask for. They
/// are kept apart from those of an earlier run until `run_solver` has seen this one succeed.
class Report {
public:
  /// `backend` is the name of the Kokkos back end, for the JSON file. Prints nothing yet.
  Report(Options options, std::string backend);

  /// Prints the row of a finished cycle, with a column for each field that is set. Then throws a
  /// Failure if an error of `--verify` is above 1e-10, or if the norm is not finite.
  void add(const Cycle &cycle);

  /// With `--output`, writes solution-`cycle`.vtu, or a .pvtu and its pieces on a distributed mesh.
  /// `solution` is a `dealii::Vector<double>`, or a `LinearAlgebra::distributed::Vector<double>`
  /// with the locally relevant ghost values. Its constraints must have been distributed.
  template <int dim, typename Vector>
  void write_solution(const dealii::Mapping<dim> &mapping,
                      const dealii::DoFHandler<dim> &dof_handler, const Vector &solution,
                      int cycle) const;

private:
  Options options;
  std::string backend;
  std::vector<Cycle> cycles;
};

/// One line that says what is solved, such as "Q3 elements in 3D on the mesh cube".
std::string describe_problem(const Options &options);

/// Tells a deal.II solver when to stop. On a terminal it shows how a long solve is going.
///
///     Progress progress(problem, dof_handler.n_dofs(), rhs.l2_norm());
///     progress.watch([&] { run_cg(progress, A, u, rhs, preconditioner); });
///     cycle.iterations = progress.last_step();
class Progress : public dealii::SolverControl {
public:
  /// The goal is a residual of `--tolerance` times `rhs_norm`. The solver is stopped early if the
  /// residual is not finite, explodes, or stalls for longer than `n_dofs` unknowns can explain.
  template <int dim>
  Progress(const Problem<dim> &problem, std::uint64_t n_dofs, double rhs_norm);

  /// Runs `solve`, which may also set up the preconditioner. If the solver gives up, or a Failure
  /// is thrown, throws a Failure with the residual and the likely cause.
  void watch(const std::function<void()> &solve);

  /// The solver calls this after each iteration.
  State check(unsigned step, double residual) override;

private:
  void clear_line();

  std::function<std::string()> likely_cause;
  double rhs_norm;
  unsigned patience;
  unsigned best_step = 0;
  double best_residual = 0;
  bool has_started = false;
  Stopwatch stopwatch;
  double next_display = 1;
  bool is_displayed = false;
};

} // namespace course
