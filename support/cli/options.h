/// @file
/// The options that steps 5, 6 and 7 share, and the frame of their `main`. Link `driver`.
#pragma once

#include "support/errors.h"

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace course {

struct MeshFile;

/// The coefficient a without `--coefficient`: that of deal.II's step-64.
inline constexpr const char *default_coefficient = "10/(0.05+2*(x^2+y^2+z^2))";

/// What CG is preconditioned with.
enum class Preconditioner { none, jacobi, chebyshev, multigrid };

/// What the user asked for. doc/options.md describes each field.
struct Options {
  int step = 5; ///< The step that runs. It decides which options exist.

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

  Preconditioner preconditioner = Preconditioner::chebyshev;
  double tolerance = 1e-12; ///< Of the residual, relative to the right-hand side.
  bool verify = false;
  bool time_operator = false;

  std::string output; ///< A folder for VTU files, or empty.
  std::string json;   ///< A file for the results, or empty.

  std::vector<std::string> parameter_files;  ///< Those that were read, with what they include.
  std::shared_ptr<const MeshFile> mesh_file; ///< What `mesh` holds, if it is a file.

  bool overlap = true;         ///< Steps 6 and 7: compute while messages travel.
  std::string timeline;        ///< Steps 6 and 7: a file for the cell loop's phases, or empty.
  bool mixed_precision = true; ///< Step 7: the V-cycle works in float.

  /// Whether `mesh` names a file.
  bool mesh_is_file() const
  {
    return mesh != "cube" && mesh != "corner" && mesh != "ball" && mesh != "shell";
  }

  /// Whether the refinement between two cycles splits every cell.
  bool refines_globally() const { return !adaptive && refine_where.empty(); }
};

/// The options of `step` from the words of a command line, and from the parameter files that it
/// names. Checks the expressions and reads the mesh file, which sets `dim`. Throws an InputError.
Options parse_options(int step, const std::vector<std::string> &words);

/// The list of the options of `step`, as `--help` prints it.
std::string describe_options(int step);

/// The whole of a solver's `main`: answers `--help` with `summary`, parses and checks the options,
/// makes sure that the results can be written, and calls `body`. If that succeeds, the files of its
/// Report replace those of an earlier run. Returns the exit status, as `run_guarded` does.
int run_solver(int argc, char **argv, int step, const std::string &summary,
               const std::function<void(const Options &)> &body);

/// The same with MPI, which it starts with one thread a rank, and stops. An error on any rank, at
/// any time, ends all ranks with one message and that error's status.
int run_parallel_solver(int argc, char **argv, int step, const std::string &summary,
                        const std::function<void(const Options &)> &body);

} // namespace course
