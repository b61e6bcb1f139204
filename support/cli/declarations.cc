// The options that several steps share.
#include "support/cli/options.h"
#include "support/cli/setters.h"
#include "support/core/dispatch.h"
#include "support/core/text.h"

#include <algorithm>
#include <cstdlib>

namespace course {
namespace {

/// Takes the preconditioners up to `last`.
Declaration::Setter preconditioner_up_to(const Preconditioner last, const std::string &wanted)
{
  return [=](Options &options, const std::string &value) {
    const std::vector<std::string> names{"none", "jacobi", "chebyshev", "multigrid"};
    const auto found = std::find(names.begin(), names.end(), lower_case(value)) - names.begin();
    if (found > static_cast<int>(last))
      return wanted;
    options.preconditioner = static_cast<Preconditioner>(found);
    return std::string();
  };
}

std::string set_tolerance(Options &options, const std::string &value)
{
  char *end = nullptr;
  options.tolerance = std::strtod(value.c_str(), &end);
  const bool is_fine = *end == '\0' && options.tolerance >= 1e-16 && options.tolerance < 1;
  return is_fine ? "" : "a number below 1 and no less than 1e-16, such as 1e-8";
}

} // namespace

Command helmholtz_command(std::string name, std::string summary)
{
  using namespace setters;
  using O = Options;
  Command command{std::move(name), std::move(summary)};
  command.declarations = {
      {"dim", "2|3", "a mesh file brings its own [3]", integer(&O::dim, 2, 3)},
      {"degree", printed("1..%d", max_degree), "of the elements [3]",
       integer(&O::degree, 1, max_degree)},
      {"mesh", "NAME|FILE", "cube, corner, ball, shell, or a mesh file [cube]", text(&O::mesh)},
      {"slits", "", "parts of that file that touch without sharing nodes are meant to be apart",
       choice(&O::slits, "true", "false")},
      {"refinements", "N", "global, before the first solve [1]", integer(&O::refinements, 0, 100)},
      {"cycles", "N", "solves, with one refinement between two [4]", integer(&O::cycles, 1, 100)},
      {"refine", "global|adaptive", "adaptive: by Kelly's indicator [global]",
       choice(&O::adaptive, "adaptive", "global"), false, "refine-where"},
      {"refine-where", "EXPR", "instead: the cells at whose centre EXPR > 0",
       text(&O::refine_where)},
      {"coefficient", "EXPR", printed("a in -Laplace u + a u = f [%s]", default_coefficient),
       text(&O::coefficient)},
      {"rhs", "EXPR", "f [1]", text(&O::rhs)},
      {"boundary", "EXPR", "u on the whole boundary [0]", text(&O::boundary)},
      {"exact", "EXPR", "the exact solution: adds errors and their rates", text(&O::exact)},
      {"preconditioner", "NAME", "none, jacobi or chebyshev [chebyshev]",
       preconditioner_up_to(Preconditioner::chebyshev,
                            "none, jacobi or chebyshev; multigrid comes with step 7")},
      {"tolerance", "T", "residual, relative to the right-hand side [1e-12]", set_tolerance},
      {"verify", "", "compare operator and diagonal with an assembled matrix",
       choice(&O::verify, "true", "false")},
      {"time-operator", "", "time the operator instead of solving",
       choice(&O::time_operator, "true", "false")},
  };
  command.advice = {{"overlap", "It comes with step 6."},
                    {"timeline", "It comes with step 6."},
                    {"precision", "It comes with step 7."}};
  return command;
}

void add_mpi_options(Command &command)
{
  command.declare({"overlap", "on|off", "work on cells while messages travel [on]",
                   setters::choice(&Options::overlap, "on", "off")});
  command.declare({"timeline", "FILE", "write when each phase of one product ran",
                   setters::text(&Options::timeline)});
}

void add_multigrid_options(Command &command)
{
  const std::string names = "none, jacobi, chebyshev or multigrid";
  command.defaults.preconditioner = Preconditioner::multigrid;
  command.declare({"preconditioner", "NAME", names + " [multigrid]",
                   preconditioner_up_to(Preconditioner::multigrid, names)});
  command.declare({"precision", "mixed|double", "mixed: the V-cycle works in float [mixed]",
                   setters::choice(&Options::mixed_precision, "mixed", "double")});
}

} // namespace course
