// What a solver makes of its input: the problem, the oracle, the report and the exit status.
#include "helpers.h"

#include "support/core/program.h"
#include "support/core/text.h"
#include "support/oracle/assembled.h"
#include "support/output/json.h"
#include "support/output/report.h"
#include "support/output/result_files.h"
#include "support/output/vtu_file.h"
#include "support/problem/progress.h"

#include <deal.II/dofs/dof_tools.h>
#include <deal.II/fe/fe_q.h>
#include <deal.II/fe/mapping_q.h>
#include <deal.II/grid/grid_generator.h>
#include <deal.II/lac/affine_constraints.h>

#include <numeric>

namespace course::testing {
namespace {

using namespace dealii;
using Words = std::vector<std::string>;

/// A problem with its mesh, its DoFs and its hanging nodes.
template <int dim>
struct Discretisation {
  Triangulation<dim> mesh;
  Problem<dim> problem;
  MappingQ<dim> mapping{unsigned(problem.mapping_degree())};
  DoFHandler<dim> dofs{mesh};
  AffineConstraints<double> constraints;

  explicit Discretisation(const Words &words) : problem(parse_options(step_5(), words), mesh)
  {
    number();
  }

  void number()
  {
    dofs.distribute_dofs(FE_Q<dim>(problem.options.degree));
    constraints.clear();
    DoFTools::make_hanging_node_constraints(dofs, constraints);
    constraints.close();
  }

  void refine(const typename Problem<dim>::Estimator &estimate = nullptr)
  {
    problem.refine(estimate);
    number();
  }

  /// The form of the function `u` with itself, by the assembled matrix.
  double energy(const Form<dim> &form, const std::function<double(const Point<dim> &)> &u) const
  {
    std::vector<Point<dim>> points(dofs.n_dofs());
    DoFTools::map_dofs_to_support_points(mapping, dofs, points);
    std::vector<double> x(points.size());
    for (unsigned i = 0; i < x.size(); ++i)
      x[i] = constraints.is_constrained(i) ? 0 : u(points[i]);
    const auto y = assembled_product(mapping, dofs, constraints, 4, form, x);
    return std::inner_product(x.begin(), x.end(), y.begin(), 0.);
  }

  double volume() const
  {
    const auto one = [](const Point<dim> &) { return 1.; };
    return energy({one, 0}, one);
  }
};

TEST(Oracle, GivesTheKnownStiffnessIn1D)
{
  Triangulation<1> mesh;
  GridGenerator::subdivided_hyper_cube(mesh, 4);
  DoFHandler<1> dofs(mesh);
  dofs.distribute_dofs(FE_Q<1>(1));
  AffineConstraints<double> constraints;
  constraints.add_line(0);
  constraints.close();
  const AssembledMatrix matrix(MappingQ<1>(1), dofs, constraints, 2, Form<1>{nullptr, 1});
  const CsrArrays csr = matrix.csr();
  EXPECT_EQ(csr.row_starts, (std::vector<std::size_t>{0, 1, 3, 6, 9, 11}));
  EXPECT_EQ(csr.columns, (std::vector<int>{0, 1, 2, 1, 2, 3, 2, 3, 4, 3, 4}));
  EXPECT_LT(relative_error(csr.values, {1, 8, -4, -4, 8, -4, -4, 8, -4, -4, 4}), 1e-14);
  EXPECT_LT(relative_error(matrix.diagonal(), {1, 8, 8, 8, 4}), 1e-14);
  EXPECT_LT(relative_error(matrix.vmult({7, 1, 0, 0, 0}), {7, 8, -4, 0, 0}), 1e-14);
}

TEST(Problem, HasTheNamedMeshes)
{
  EXPECT_NEAR(Discretisation<3>({}).volume(), 1, 1e-13);
  EXPECT_NEAR(Discretisation<2>({"--mesh=corner"}).volume(), 3, 1e-13);
  EXPECT_NEAR(Discretisation<2>({"--mesh=ball"}).volume(), M_PI, 1e-4);
  EXPECT_NEAR(Discretisation<2>({"--mesh=shell"}).volume(), 0.75 * M_PI, 1e-4);
  const Discretisation<3> shell({"--mesh=shell", "--cycles=1"});
  EXPECT_EQ(shell.mesh.n_active_cells(), 48);
  EXPECT_NEAR(shell.volume(), 7 * M_PI / 6, 1e-3);
}

TEST(Problem, HasTheDefaultData)
{
  const Discretisation<3> d({});
  EXPECT_DOUBLE_EQ(d.problem.coefficient().value({1, 2, 3}), 10 / 28.05);
  EXPECT_EQ(d.problem.rhs().constant_value(), 1);
  EXPECT_EQ(d.problem.boundary().constant_value(), 0);
  EXPECT_FALSE(d.problem.has_exact());
}

TEST(Problem, RefinesByIndicatorsUpToALimit)
{
  Discretisation<2> d({"--refine=adaptive", "--degree=1"});
  const auto estimate = [](Vector<float> &indicators) {
    indicators[indicators.size() - 1] = 1;
    indicators[0] = 0.2;
  };
  d.refine(estimate);
  EXPECT_EQ(d.mesh.n_active_cells(), 7);
  EXPECT_TRUE(says({"29 times", "--cycles"}, [&] {
    for (int cycle = 0; cycle < 40; ++cycle)
      d.refine(estimate);
  }));
}

TEST(Problem, IsRefusedBeforeItIsRefinedIfTooLarge)
{
  for (const char *word : {"--refinements=12", "--cycles=12", "--refinements=100"}) {
    Triangulation<3> mesh;
    EXPECT_TRUE(
        says({"too large", "limit"}, [&] { Problem<3>(parse_options(step_5(), {word}), mesh); }));
    EXPECT_EQ(mesh.n_active_cells(), 1);
  }
}

#ifdef DEAL_II_WITH_MUPARSER

TEST(Problem, RefinesWhereItIsToldAndTheOracleStaysExact)
{
  Discretisation<3> d({"--refine-where", "0.5-sqrt(x^2+y^2+z^2)"});
  d.refine();
  d.refine();
  EXPECT_EQ(d.mesh.n_active_cells(), 64);
  EXPECT_EQ(d.dofs.n_dofs(), 2521);
  EXPECT_EQ(d.constraints.n_constraints(), 585);
  const auto u = [](const Point<3> &x) { return x[0] + 2 * x[1] + 3 * x[2]; };
  EXPECT_NEAR(d.energy({nullptr, 0.5}, u), 7, 1e-11);
  EXPECT_NEAR(d.energy({u, 0}, [](const Point<3> &) { return 1.; }), 3, 1e-13);
}

#endif

/// Shows `progress` the residuals of `history` until it stops, as a deal.II solver does.
void iterate(Progress &progress, const std::function<double(unsigned)> &history)
{
  progress.watch([&] {
    for (unsigned step = 0; progress.check(step, history(step)) == SolverControl::iterate;)
      ++step;
    if (progress.last_check() != SolverControl::success)
      throw SolverControl::NoConvergence(progress.last_step(), progress.last_value());
  });
}

TEST(Progress, StopsAtTheRelativeTolerance)
{
  const Discretisation<2> d({"--tolerance=1e-3"});
  Progress progress(d.problem, d.mapping, 100);
  iterate(progress, [](const unsigned step) { return std::pow(0.5, step); });
  EXPECT_EQ(progress.last_step(), 10);
  Progress nothing_to_do(d.problem, d.mapping, 100);
  iterate(nothing_to_do, [](unsigned) { return 0; });
  EXPECT_EQ(nothing_to_do.last_step(), 0);
}

TEST(Progress, ExplainsAFailure)
{
  const Discretisation<2> d({"--coefficient=-50"});
  const auto fails = [&](const char *part, const std::function<double(unsigned)> &history) {
    Progress progress(d.problem, d.mapping, 100);
    return says<Failure>({part, "negative, -50 at ("}, [&] { iterate(progress, history); });
  };
  EXPECT_TRUE(fails("residual is 1.0e+00", [](unsigned) { return 1; }));
  EXPECT_TRUE(fails("residual is NaN", [](const unsigned step) { return std::sqrt(2.5 - step); }));
  EXPECT_TRUE(fails("After 7 iterations", [](const unsigned step) { return std::pow(1e2, step); }));
  EXPECT_TRUE(fails("After 0 iterations", [](unsigned) { return HUGE_VAL; }));
  EXPECT_TRUE(says<Failure>({"no diagonal", "negative"}, [&] {
    Progress(d.problem, d.mapping, 100).watch([] { throw Failure("no diagonal"); });
  }));
}

/// What `run_solver` returned and printed.
struct Outcome {
  int status;
  std::string out, err;
};

Outcome run(Words words, const std::function<void(const Options &)> &body)
{
  words.insert(words.begin(), "step-05");
  std::vector<char *> argv;
  for (std::string &word : words)
    argv.push_back(word.data());
  ::testing::internal::CaptureStdout();
  ::testing::internal::CaptureStderr();
  const int status = run_solver(static_cast<int>(argv.size()), argv.data(), step_5(), body);
  return {status, ::testing::internal::GetCapturedStdout(),
          ::testing::internal::GetCapturedStderr()};
}

Cycle solved(const std::uint64_t dofs, const double error)
{
  Cycle cycle;
  cycle.dofs = dofs;
  cycle.norm = 0.5;
  cycle.error = error;
  return cycle;
}

TEST(Report, PrintsRatesAboveTheNoise)
{
  const auto body = [](const Options &options) {
    Report report(options, "Serial");
    for (const Cycle &cycle : {solved(100, 16e-4), solved(1600, 1e-4), solved(6400, 1e-13)})
      report.add(cycle);
  };
  const std::string table = run({"--dim=2"}, body).out;
  for (const char *part : {"0.500000000000  1.600e-03     -", "1.000e-04  4.00", "[1e-13]     -"})
    EXPECT_NE(table.find(part), std::string::npos) << table;
  EXPECT_NE(run({"--dim=2", "--refine=adaptive"}, body).out.find("1.000e-04  2.00"),
            std::string::npos);
}

TEST(Report, FailsAnOperatorThatIsWrong)
{
  for (const auto field :
       {&Cycle::operator_error, &Cycle::diagonal_error, &Cycle::load_error, &Cycle::lift_error})
    for (const double error : {1e-14, 1e-7, std::nan("")}) {
      Cycle cycle;
      cycle.*field = error;
      const auto body = [&](const Options &options) { Report(options, "Serial").add(cycle); };
      EXPECT_EQ(run({}, body).status, error == 1e-14 ? 0 : 1);
    }
}

TEST(Report, ReplacesEarlierResultsOnlyAfterASuccess)
{
  const Folder folder;
  const std::string json = folder.write("r.json", "old");
  const std::string old_vtu = solution_file_header("solution-0.vtu") + "old";
  const std::string vtu = folder.write("solution-0.vtu", old_vtu);
  const Discretisation<2> d({});
  for (const bool succeeds : {false, true}) {
    const Outcome outcome = run({"--json", json, "--output", folder.path}, [&](const Options &o) {
      Report report(o, "Serial");
      report.add(solved(49, 0.25));
      report.write_solution(d.mapping, d.dofs, Vector<double>(d.dofs.n_dofs()), 0);
      require(succeeds, "stop");
    });
    EXPECT_EQ(outcome.status, succeeds ? 0 : 2);
    EXPECT_EQ(contents(json) == "old", !succeeds);
    EXPECT_EQ(contents(vtu) == old_vtu, !succeeds);
  }
  EXPECT_EQ(contents(json), R"({
  "backend": "Serial",
  "cycles": [
    {
      "cells": 0,
      "dofs": 49,
      "hanging_dofs": 0,
      "setup_seconds": 0,
      "norm": 0.5,
      "error": 0.25
    }
  ]
}
)");
  EXPECT_NE(contents(vtu).find("NumberOfPoints=\"64\" NumberOfCells=\"4\""), std::string::npos);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path), {}), 2);
}

TEST(Report, IsHeadedByTheNameOfTheCommand)
{
  const Outcome outcome = run({"--dim=2"}, [](const Options &o) { print_heading(o, "Serial"); });
  EXPECT_EQ(outcome.out.substr(0, outcome.out.find('\n')),
            "Step 5: Q3 elements in 2D on the mesh cube [Serial]");
}

TEST(Json, KeepsIntegersAndDigitsAndHasNoInfinity)
{
  const JsonRow row{{"name", "a \"b\""}, {"dofs", 5e9},         {"third", 1. / 3},
                    {"huge", 1e300},     {"nan", std::nan("")}, {"inf", -HUGE_VAL}};
  EXPECT_EQ(one_line(json_text("Serial", {{"rows", {row}}})),
            R"({ "backend": "Serial", "rows": [ { "name": "a \"b\"", "dofs": 5000000000, )"
            R"("third": 0.3333333333333333, "huge": 1e+300, "nan": null, "inf": null } ] })");
}

TEST(RunSolver, RefusesPathsBeforeTheSolve)
{
  const Folder folder;
  const std::string file = folder.write("a.prm", "set degree = 2");
  for (const Words &words : {Words{"--json", folder.path}, Words{"--json", folder.path + "/a/b"},
                             Words{"--json", file + "/b"}, Words{"--json", file, "--prm", file},
                             Words{"--output", file}, Words{"--output", file + "/b"}}) {
    const Outcome outcome = run(words, [](const Options &) { ADD_FAILURE(); });
    EXPECT_EQ(outcome.status, 2);
    EXPECT_NE(outcome.err.find(words[1] + "' cannot be written"), std::string::npos) << outcome.err;
  }
}

TEST(RunSolver, RefusesAFileThatAnotherRunIsWriting)
{
  const Folder folder;
  const Words words{"--json", folder.path + "/r.json"};
  const ResultFiles first(parse_options(step_5(), words));
  const Outcome second = run(words, [](const Options &) { ADD_FAILURE(); });
  EXPECT_EQ(second.status, 2);
  EXPECT_NE(second.err.find("another run"), std::string::npos) << second.err;
}

TEST(RunSolver, AnswersHelpAndShortensExceptions)
{
  const Outcome help = run({"--degre", "--help"}, [](const Options &) { ADD_FAILURE(); });
  EXPECT_EQ(std::tie(help.status, help.err), std::tuple(0, ""));
  EXPECT_NE(help.out.find("--degree"), std::string::npos);
  EXPECT_EQ(help.out.find("--overlap"), std::string::npos);

  const Outcome thrown = run({}, [](const Options &) { AssertThrow(false, ExcMessage("a\n b")); });
  EXPECT_EQ(std::tie(thrown.status, thrown.err), std::tuple(1, "error: a b\n"));
  EXPECT_EQ(run({}, [](const Options &) { throw std::bad_alloc(); }).status, 1);
  EXPECT_EQ(run({}, [](const Options &) { throw 1; }).status, 1);
  EXPECT_FALSE(Utilities::MPI::job_supports_mpi());
}

} // namespace
} // namespace course::testing
