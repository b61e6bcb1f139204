/// @file
/// A solver's options, how a step declares them, and the frame of its `main`. Link `driver`.
#pragma once

#include "support/errors.h"

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace course {

struct MeshFile;

/// The coefficient a without `--coefficient`: that of deal.II's step-64.
inline constexpr const char *default_coefficient = "10/(0.05+2*(x^2+y^2+z^2))";

/// What CG is preconditioned with.
enum class Preconditioner { none, jacobi, chebyshev, multigrid };

/// How a step solves its equation.
enum class Method { definite, newton, saddle_point, time_steps };

/// One use of an option such as `--robin 'fins: 750; 20'`.
struct NamedValue {
  std::string option;                ///< Without its dashes.
  std::string name;                  ///< Of a boundary or a region, or `all`.
  std::vector<std::string> formulas; ///< What stands between the semicolons.
};

/// What the user asked for. doc/options.md describes each field.
struct Options {
  std::string program; ///< The name of the Command, for the heading.

  int dim = 3;
  int degree = 3;
  std::string mesh = "cube"; ///< cube, corner, ball, shell, or the name of a file.
  bool slits = false;        ///< Whether its parts may touch without sharing nodes.
  int refinements = 1;       ///< Global, before the first solve.
  int cycles = 4;            ///< Solves, with one refinement between two.
  bool adaptive = false;     ///< Refine by error indicators. False if `refine_where` is given.
  std::string refine_where;

  std::string coefficient; ///< Empty unless given: then it is `default_coefficient`.
  std::string rhs = "1";
  std::string boundary = "0";
  std::string exact; ///< Empty unless given.

  std::string equation;          ///< For the heading, if the data are `named`.
  std::vector<NamedValue> named; ///< From step 9 on, the data and the conditions. In order.
  std::vector<std::vector<double>> probes; ///< Places, with `dim` coordinates each.
  bool is_vector = false;                  ///< Whether the solution has `dim` components.

  Method method = Method::definite;
  std::string model;            ///< The law of step 11 or 13.
  std::optional<double> lambda; ///< Gelfand's factor, if it was given.
  int load_steps = 1;           ///< The least number of steps in which a nonlinear load is applied.
  bool equal_degrees = false;   ///< Step 12: whether the pressure has the velocity's degree.
  double end_time = 1;          ///< Step 13's.
  double courant = 1;           ///< Its time step, over the longest that is safe.
  int frames = 0;               ///< How many solutions it writes after the first.
  std::vector<std::pair<std::string, std::string>> periodic; ///< Its pairs of boundaries.

  Preconditioner preconditioner = Preconditioner::chebyshev;
  double tolerance = 1e-12; ///< Of the residual, relative to the right-hand side.
  bool verify = false;
  bool time_operator = false;

  std::string output; ///< A folder for VTU files, or empty.
  std::string json;   ///< A file for the results, or empty.

  std::vector<std::string> parameter_files;  ///< Those that were read, with what they include.
  std::shared_ptr<const MeshFile> mesh_file; ///< What `mesh` holds, if it is a file.

  bool overlap = true;         ///< With MPI: compute while messages travel.
  std::string timeline;        ///< With MPI: a file for the cell loop's phases, or empty.
  bool mixed_precision = true; ///< With multigrid: the V-cycle works in float.

  /// Whether `mesh` names a file.
  bool mesh_is_file() const
  {
    return mesh != "cube" && mesh != "corner" && mesh != "ball" && mesh != "shell";
  }

  /// Whether the refinement between two cycles splits every cell.
  bool refines_globally() const { return !adaptive && refine_where.empty(); }
};

/// An option of the command line, and the entry of a parameter file with the same name.
struct Declaration {
  /// Stores a value, in the options or in a variable of the step's own. Returns what is wanted
  /// instead, such as "a number above 0", or "" if the value is fine.
  using Setter = std::function<std::string(Options &, const std::string &)>;

  std::string name;
  std::string value; ///< What stands for the value in the help: none for a switch. EXPR is checked.
  std::string help;
  Setter set;
  bool repeats = false;       ///< Whether `set` gets each value in turn, and not just the last.
  std::string overrides = {}; ///< Another option, whose value from an earlier file this one drops.
};

/// A solver, as its user sees it. Every one also takes `--output`, `--json` and `--prm`.
struct Command {
  std::string name;    ///< For the heading: "Step 5".
  std::string summary; ///< For `--help`.
  Options defaults = {};
  std::vector<Declaration> declarations = {};
  std::map<std::string, std::string> advice = {}; ///< For those who try an option that it lacks.
  /// If given, sees the options when all are known. It may complete them, or throw an InputError.
  std::function<void(Options &)> finish = {};

  /// Adds an option, or replaces the one of that name.
  void declare(Declaration option);
  /// Takes those options away. A user who tries one is given the `advice`.
  void withdraw(const std::vector<std::string> &names, const std::string &advice);
};

/// A Failure after which the results so far count, and are kept. All ranks must throw it.
struct Stopped : Failure {
  using Failure::Failure;
};

/// A solver of -Laplace u + a u = f, with options for the mesh, the data and CG.
Command helmholtz_command(std::string name, std::string summary);

/// Adds `--overlap` and `--timeline`.
void add_mpi_options(Command &command);

/// Adds `--precision`, and makes multigrid a preconditioner and the default.
void add_multigrid_options(Command &command);

/// The options from the words of a command line. The parameter files that it names come first, and
/// then its flags, all in their order. Checks the expressions and reads the mesh file, which sets
/// `dim`. Throws an InputError.
Options parse_options(const Command &command, const std::vector<std::string> &words);

/// The list of a command's options, as `--help` prints it.
std::string describe_options(const Command &command);

/// The whole of a solver's `main`: answers `--help`, parses and checks the options, makes sure that
/// the results can be written, and calls `body`. If that succeeds or is Stopped, the files of its
/// Report replace those of an earlier run. Returns the exit status, as `run_guarded` does.
int run_solver(int argc, char **argv, const Command &command,
               const std::function<void(const Options &)> &body);

/// The same with MPI, which it starts and stops. Each rank gets a share of the cores. An error on any
/// rank, at any time, ends all ranks with one message and that error's status.
int run_parallel_solver(int argc, char **argv, const Command &command,
                        const std::function<void(const Options &)> &body);

} // namespace course
