#include "support/report.h"

#include "support/dealii_versions.h"
#include "support/result_files.h"
#include "support/text.h"

#include <deal.II/distributed/tria_base.h>
#include <deal.II/lac/la_parallel_vector.h>
#include <deal.II/numerics/data_out.h>

#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <fstream>

namespace course {
namespace {

/// A row of the table, and the headings that belong above it.
struct Row {
  std::string headings;
  std::string entries;

  void add(const int width, const char *heading, const std::string &entry)
  {
    headings += printed(" %*s", width, heading);
    entries += printed(" %*s", width, entry.c_str());
  }
};

/// Adds an error and its rate of convergence. An error below `noise` times the solution's norm is
/// made of round-off and of what the solver left, so it goes in brackets and has no rate.
void add_error(Row &row, const char *heading, std::optional<double> Cycle::*field,
               const double noise, const std::vector<Cycle> &cycles, const Options &options)
{
  const auto is_real = [&](const Cycle &cycle) {
    return (cycle.*field).value_or(0) > noise * cycle.norm.value_or(0);
  };
  const Cycle &now = cycles.back();
  if (!(now.*field))
    return;
  row.add(10, heading, printed(is_real(now) ? "%.3e" : "[%.0e]", *(now.*field)));

  const Cycle &before = cycles[cycles.size() > 1 ? cycles.size() - 2 : 0];
  // The factor by which the cells have shrunk. If only some have, DoFs^(-1/dim) stands for h.
  const double growth = static_cast<double>(now.dofs) / static_cast<double>(before.dofs);
  const double shrinking = options.refines_globally() ? 2 : std::pow(growth, 1. / options.dim);
  row.add(5, "rate",
          growth > 1 && is_real(now) && is_real(before)
              ? printed("%.2f", std::log(*(before.*field) / *(now.*field)) / std::log(shrinking))
              : "-");
}

/// The row of the last of `cycles`.
Row make_row(const std::vector<Cycle> &cycles, const Options &options)
{
  const Cycle &cycle = cycles.back();
  Row row;
  row.add(8, "cells", std::to_string(cycle.cells));
  row.add(9, "DoFs", std::to_string(cycle.dofs));
  row.add(8, "hanging", std::to_string(cycle.hanging_dofs));
  if (cycle.iterations)
    row.add(10, "iterations", std::to_string(*cycle.iterations));
  if (cycle.norm)
    row.add(16, "norm", printed("%#.12g", *cycle.norm));
  const double noise = std::max(100 * options.tolerance, 1e-13);
  add_error(row, "L2 error", &Cycle::error, noise, cycles, options);
  add_error(row, "H1 error", &Cycle::h1_error, std::max(noise, 1e-9), cycles, options);
  if (cycle.operator_error)
    row.add(9, "operator", printed("[%.0e]", *cycle.operator_error));
  if (cycle.diagonal_error)
    row.add(9, "diagonal", printed("[%.0e]", *cycle.diagonal_error));
  row.add(10, "set-up", printed("[%.2f s]", cycle.setup_seconds));
  if (cycle.solve_seconds)
    row.add(10, "solve", printed("[%.2f s]", *cycle.solve_seconds));
  if (cycle.dofs_per_second)
    row.add(15, "million DoFs/s", printed("[%.1f]", *cycle.dofs_per_second / 1e6));
  return row;
}

std::string to_json(const std::string &backend, const std::vector<Cycle> &cycles)
{
  std::string json = "{\n  \"backend\": \"" + backend + "\",\n  \"cycles\": [";
  const auto add = [&](const char *name, const std::optional<double> value) {
    if (value)
      json += std::isfinite(*value) ? printed(", \"%s\": %.17g", name, *value)
                                    : printed(", \"%s\": null", name);
  };
  for (const Cycle &cycle : cycles) {
    json += &cycle == cycles.data() ? "\n" : ",\n";
    json += "    {\"cells\": " + std::to_string(cycle.cells);
    add("dofs", cycle.dofs);
    add("hanging_dofs", cycle.hanging_dofs);
    add("setup_seconds", cycle.setup_seconds);
    add("iterations", cycle.iterations);
    add("solve_seconds", cycle.solve_seconds);
    add("norm", cycle.norm);
    add("error", cycle.error);
    add("h1_error", cycle.h1_error);
    add("operator_error", cycle.operator_error);
    add("diagonal_error", cycle.diagonal_error);
    add("dofs_per_second", cycle.dofs_per_second);
    json += "}";
  }
  return json + "\n  ]\n}\n";
}

void check_against_matrix(const char *what, const std::optional<double> error)
{
  if (error && !(*error <= 1e-10))
    throw Failure(printed("the matrix-free %s differs from the assembled matrix by %.1e, and "
                          "round-off explains 1e-10 at most. Look for a fault in its kernel.",
                          what, *error));
}

} // namespace

Report::Report(Options options, std::string backend)
    : options(std::move(options)), backend(std::move(backend))
{
}

void Report::add(const Cycle &cycle)
{
  cycles.push_back(cycle);
  if (is_first_rank()) {
    const Row row = make_row(cycles, options);
    if (cycles.size() == 1)
      std::printf("%s\n", row.headings.c_str());
    std::printf("%s\n", row.entries.c_str());
    std::fflush(stdout);
    const bool is_last = static_cast<int>(cycles.size()) >= options.cycles;
    if (!options.json.empty() && (is_last || !is_stream(options.json)))
      write_result(options.json, to_json(backend, cycles));
  }
  check_against_matrix("operator", cycle.operator_error);
  check_against_matrix("diagonal", cycle.diagonal_error);
  if (cycle.norm && !std::isfinite(*cycle.norm))
    throw Failure("the solution's norm is not finite. Scale --rhs and --boundary down.");
}

template <int dim, typename Vector>
void Report::write_solution(const dealii::Mapping<dim> &mapping,
                            const dealii::DoFHandler<dim> &dof_handler, const Vector &solution,
                            const int cycle) const
{
  if (options.output.empty())
    return;
  dealii::DataOut<dim> data;
  dealii::DataOutBase::VtkFlags flags;
  flags.write_higher_order_cells = dof_handler.get_fe().degree > 1;
  flags.print_date_and_time = false;
  compress_quickly(flags);
  data.set_flags(flags);
  data.attach_dof_handler(dof_handler);
  data.add_data_vector(solution, "solution", data.type_dof_data);

  const auto &mesh = dof_handler.get_triangulation();
  const bool in_pieces = dynamic_cast<const dealii::parallel::TriangulationBase<dim> *>(&mesh);
  const MPI_Comm ranks = communicator(mesh);
  const unsigned rank = in_pieces ? dealii::Utilities::MPI::this_mpi_process(ranks) : 0;
  dealii::Vector<float> owners(mesh.n_active_cells());
  owners = static_cast<float>(rank);
  if (in_pieces)
    data.add_data_vector(owners, "rank", data.type_cell_data);
  data.build_patches(mapping, dof_handler.get_fe().degree, data.curved_inner_cells);

  const std::filesystem::path folder = unfinished_folder(options);
  const auto write = [&](const std::string &name, const auto &contents) {
    std::error_code ignored; // Another rank may be making the folder too.
    std::filesystem::create_directories(folder, ignored);
    std::ofstream out(folder / name);
    try {
      contents(out);
    } catch (const dealii::ExcIO &) {
      out.setstate(std::ios::failbit);
    }
    if (!out.flush())
      throw Failure("'" + (folder / name).string() + "' could not be written. Is the disk full?");
  };
  const auto piece = [&](const unsigned r) { return printed("solution-%d.%u.vtu", cycle, r); };
  write(in_pieces ? piece(rank) : printed("solution-%d.vtu", cycle),
        [&](std::ostream &out) { data.write_vtu(out); });
  if (in_pieces && rank == 0) {
    std::vector<std::string> pieces(dealii::Utilities::MPI::n_mpi_processes(ranks));
    for (unsigned r = 0; r < pieces.size(); ++r)
      pieces[r] = piece(r);
    write(printed("solution-%d.pvtu", cycle),
          [&](std::ostream &out) { data.write_pvtu_record(out, pieces); });
  }
}

std::string describe_problem(const Options &options)
{
  return printed("Q%d elements in %dD on the mesh %s", options.degree, options.dim,
                 std::filesystem::path(options.mesh).filename().c_str());
}

template <int dim>
Progress::Progress(const Problem<dim> &problem, const std::uint64_t n_dofs, const double rhs_norm)
    : dealii::SolverControl(0, problem.options.tolerance * rhs_norm, false, false),
      likely_cause([&problem] { return problem.likely_cause_of_failure(); }), rhs_norm(rhs_norm),
      // CG's residual may rise for as long as news needs to cross the mesh, a few times over.
      patience(1000 + static_cast<unsigned>(20 * std::pow(n_dofs, 1. / dim)))
{
  problem.check_scale(rhs_norm);
  set_max_steps(50 * patience);
}

Progress::State Progress::check(const unsigned step, const double residual)
{
  SolverControl::check(step, residual);
  if (step == 0 || residual < best_residual) {
    best_step = step;
    best_residual = residual;
  }
  has_started = true;
  if (!std::isfinite(residual) || residual > 1e12 * initial_value() || step > best_step + patience)
    lcheck = failure;

  // mpirun gives each rank a terminal for its output, even when its own goes to a file.
  if (stopwatch.seconds() > next_display && isatty(STDOUT_FILENO) != 0 &&
      (!dealii::Utilities::MPI::job_supports_mpi() || isatty(STDERR_FILENO) != 0) &&
      is_first_rank()) {
    std::printf("\r  iteration %u: residual %.1e, goal %.0e\033[K", step, residual / rhs_norm,
                tolerance() / rhs_norm);
    std::fflush(stdout);
    next_display = stopwatch.seconds() + 0.2;
    is_displayed = true;
  }
  if (lcheck != iterate)
    clear_line();
  return lcheck;
}

void Progress::clear_line()
{
  if (is_displayed)
    std::printf("\r\033[K");
  is_displayed = false;
}

void Progress::watch(const std::function<void()> &solve)
{
  std::string what = "the solve failed";
  try {
    solve();
    if (!has_started || last_check() != failure) // SolverCG does not throw if it stops at step 0.
      return;
  } catch (const NoConvergence &stop) {
    if (!has_started) // It came from the solver that estimates the eigenvalues.
      what +=
          printed(" in the preconditioner's set-up, with the residual %.1e.", stop.last_residual);
  } catch (const Failure &error) {
    what += ": " + explanation(error);
  } catch (const dealii::ExceptionBase &error) {
    what += ": " + explanation(error);
  }
  clear_line();
  if (what.back() != '.')
    what += '.';
  if (has_started) {
    const double residual = last_value() / rhs_norm;
    what += printed(" After %u iterations the relative residual is %s.", last_step(),
                    std::isnan(residual) ? "NaN" : printed("%.1e", residual).c_str());
  } else
    what += " No iteration has lowered the residual yet.";
  throw Failure(what + "\n" + likely_cause());
}

#define COURSE_INSTANTIATE(dim)                                                                    \
  template Progress::Progress(const Problem<dim> &, std::uint64_t, double);                        \
  template void Report::write_solution(const dealii::Mapping<dim> &,                               \
                                       const dealii::DoFHandler<dim> &,                            \
                                       const dealii::Vector<double> &, int) const;                 \
  template void Report::write_solution(                                                            \
      const dealii::Mapping<dim> &, const dealii::DoFHandler<dim> &,                               \
      const dealii::LinearAlgebra::distributed::Vector<double> &, int) const;
COURSE_INSTANTIATE(2)
COURSE_INSTANTIATE(3)

} // namespace course
