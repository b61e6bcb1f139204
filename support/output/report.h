/// @file
/// What a solver tells its user: the heading, the table, and the JSON and VTU files.
/// Link `driver`. With MPI all ranks make the same calls, and the first one prints.
#pragma once

#include "support/cli/options.h"
#include "support/output/vtu_file.h"
#include "support/problem/problem_size.h"

#include <deal.II/dofs/dof_handler.h>
#include <deal.II/fe/mapping.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace course {

/// What a probe has found.
struct ProbeValue {
  std::vector<double> value;           ///< one number for each component
  std::vector<double> stress = {};     ///< of a solid: 3 x 3, row by row
  std::optional<double> pressure = {}; ///< of a fluid
};

/// The forces on a solid. Each has a number for each component.
struct Forces {
  using Named = std::vector<std::pair<std::string, std::vector<double>>>; ///< forces by name

  Named reactions;               ///< of each support
  std::vector<double> load;      ///< all that is given, on faces and in cells
  std::vector<double> imbalance; ///< the sum of both, which should be zero
  double noise = 0;              ///< a force that the solver's tolerance explains
};

/// How a nonlinear solve went.
struct NewtonRecord {
  unsigned steps = 0;            ///< of Newton's method, with those of load steps that failed
  unsigned load_steps = 0;       ///< that succeeded
  double load = 0;               ///< the share of the load that it reached
  std::vector<double> residuals; ///< in the last of those, relative to the solution
  std::string cause;             ///< of stopping short of the whole load
};

/// How a run through time went.
struct TimeRecord {
  std::uint64_t steps = 0; ///< that it has taken
  double time = 0;         ///< that it has reached
  double mass = 0;         ///< the integral of the first component, then
  double mass_change = 0;  ///< since the start
  std::string cause;       ///< of stopping short of the end
};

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
  double round_off = 0;           ///< The error that rounding alone explains. Not in the file.
  double h1_round_off = 0;        ///< Likewise for the gradient.
  double diameter = 1;            ///< Of the domain. Not in the file.

  std::vector<ProbeValue> probes;                     ///< The solution at each `--probe`.
  std::vector<std::pair<std::string, double>> fluxes; ///< What enters at each named boundary.
  std::optional<double> source;                       ///< What is made inside.
  std::optional<double> imbalance;  ///< The sum of all heat, which should be zero.
  std::optional<double> evened_out; ///< What the solver added so that insulated pieces balance.
  std::vector<std::string> remarks; ///< For the user, below the fluxes. Not in the file.
  double flux_noise = 0;      ///< A flux that the solver's tolerance explains. Not in the file.
  double least_diffusion = 1; ///< The smallest conductivity. Not in the file.

  std::optional<double> pressure_error; ///< With `--exact-pressure`: the L2 norm of its error.
  double pressure_noise = 0; ///< What the solver's tolerance explains of that. Not in the file.
  std::optional<TimeRecord> time;     ///< Of step 13.
  std::optional<Forces> forces;       ///< Of a solid.
  std::optional<NewtonRecord> newton; ///< Of a nonlinear equation.

  Footprint footprint; ///< In the file: `estimated_bytes` and `estimated_gpu_bytes`, unless zero.

  std::optional<double> operator_error;   ///< With `--verify`: relative to the assembled matrix.
  std::optional<double> diagonal_error;   ///< With `--verify`: likewise.
  std::optional<double> load_error;       ///< With `--verify`: likewise.
  std::optional<double> lift_error;       ///< With `--verify`: likewise.
  std::optional<double> derivative_error; ///< With `--verify`: of a Jacobian, against differences.
  std::vector<std::pair<std::string, double>>
      other_rates;                       ///< With `--time-operator`: of other forms.
  std::optional<double> dofs_per_second; ///< With `--time-operator`.
  std::optional<double> product_norm;    ///< Likewise: of the product that was timed.
};

/// Prints a table with a row for each cycle, and writes the files that the options ask for. They
/// are kept apart from those of an earlier run until `run_solver` has seen this one succeed.
class Report {
public:
  /// `backend` is the name of the Kokkos back end, for the JSON file. Prints nothing yet.
  Report(Options options, std::string backend);

  /// Prints the row of a finished cycle, with a column for each field that is set, and after the last
  /// one its fluxes or forces. Then throws a Failure if an error of `--verify` is above 1e-10, or if the norm is not finite.
  void add(const Cycle &cycle);

  /// With `--output`, writes solution-`cycle`.vtu, or a .pvtu and its pieces on a distributed mesh.
  /// `solution` is a `dealii::Vector<double>`, or a `LinearAlgebra::distributed::Vector<double>`
  /// with the locally relevant ghost values. Its constraints must have been distributed. A vector
  /// is a `std::vector` of the latter.
  template <int dim, typename Vector>
  void write_solution(const dealii::Mapping<dim> &mapping,
                      const dealii::DoFHandler<dim> &dof_handler, const Vector &solution, int cycle,
                      const VtuFields<dim> &fields = {}) const;

  /// With `--output`, writes solution.pvd, which lists the solutions from 0 on as those at the `times`.
  void write_times(const std::vector<double> &times) const;

private:
  Options options;
  std::string backend;
  std::vector<Cycle> cycles;
};

/// Prints the heading of a run, on the first rank: the program, the elements, `machine` in brackets,
/// and the equation with its data.
void print_heading(const Options &options, const std::string &machine);

} // namespace course
