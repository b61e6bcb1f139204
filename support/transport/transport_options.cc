// The options of step 13, and which of them go with which model.
#include "support/cli/named_options.h"
#include "support/cli/setters.h"
#include "support/mesh/words.h"
#include "support/transport/transport.h"

namespace course {
namespace {

std::string set_law(Options &options, const std::string &value)
{
  options.model = lower_case(value);
  return options.model == "advection" || options.model == "euler" ? "" : "advection or euler";
}

std::string set_end_time(Options &options, const std::string &value)
{
  options.end_time = to_real(value).value_or(-1);
  return options.end_time >= 0 && std::isfinite(options.end_time) ? "" : "a number, 0 or more";
}

std::string set_courant(Options &options, const std::string &value)
{
  options.courant = to_real(value).value_or(0);
  return options.courant > 0 && std::isfinite(options.courant) ? "" : "a number above 0";
}

std::string add_periodic(Options &options, const std::string &value)
{
  const std::size_t split = value.find(';');
  const auto name = [](const std::string &text) {
    const std::string word = one_line(text);
    const bool is_quoted = word.size() > 2 && word.front() == '"' && word.back() == '"';
    return is_quoted ? word.substr(1, word.size() - 2) : word;
  };
  const std::pair pair(name(value.substr(0, split)), name(value.substr(split + 1)));
  if (std::count(value.begin(), value.end(), ';') != 1 || pair.first.empty() || pair.second.empty())
    return "the names of two boundaries, such as 'xmin; xmax'";
  if (std::count(options.periodic.begin(), options.periodic.end(), pair) == 0)
    options.periodic.push_back(pair);
  return "";
}

void finish_transport(Options &options)
{
  const auto is_velocity = [](const NamedValue &given) { return given.option == "velocity"; };
  const auto n_velocities = std::count_if(options.named.begin(), options.named.end(), is_velocity);
  require(!options.adaptive, "step 13 has no error indicator, and keeps one mesh for all times. "
                             "Use --refine-where in place of --refine adaptive.");
  require(options.frames == 0 || !options.output.empty(), "--frames needs --output, a folder.");
  if (options.frames == 0 && !options.output.empty())
    options.frames = 20;

  if (options.model == "advection") {
    check_vectors(options, {"velocity"}, options.dim);
    check_vectors(options, {"exact", "initial", "inflow"}, 1);
    return;
  }
  require(n_velocities == 0,
          "--velocity is for --model advection. A gas starts with that of --initial.");
  for (const auto &[option, name, formulas] : options.named)
    if (int(formulas.size()) != options.dim + 2)
      throw InputError(
          printed("--%s has %zu component%s, and a gas in %dD needs %d, with ';' between "
                  "them: its density, %d of velocity, and its pressure.%s",
                  option.c_str(), formulas.size(), formulas.size() == 1 ? "" : "s", options.dim,
                  options.dim + 2, options.dim, options.mesh_is_file() ? "" : " Or set --dim."));
  options.equation = is_vortex(options)
                         ? "Euler's equations of an ideal gas, for a vortex that drifts along x."
                         : "Euler's equations of an ideal gas: density; velocity; pressure.";
}

} // namespace

Command transport_command(std::string name, std::string summary)
{
  Command command = named_command(std::move(name), std::move(summary));
  command.withdraw({"coefficient", "rhs", "force"}, "A conservation law has no sources here.");
  command.withdraw({"boundary", "dirichlet"}, "The state outside the boundary is --inflow.");
  command.withdraw({"preconditioner", "tolerance", "precision"},
                   "Step 13 solves no system. It has --courant.");
  command.withdraw({"timeline"}, "Step 6 shows the phases of a product.");
  const auto state = [&](const char *option, const char *help) {
    Declaration declaration = of_vector(option, Applies::in_time, help);
    declaration.value = "STATE";
    declaration.set = [set = declaration.set](Options &options, const std::string &value) {
      return set(options, value).empty() ? ""
                                         : "a formula, or a gas's 'RHO; VX; VY[; VZ]; P', with no "
                                           "name: it holds everywhere";
    };
    command.declare(declaration);
  };
  command.declare({"degree", "1..8",
                   "of the elements; past 4 needs -DCOURSE_MAX_DEGREE, and 2D [2]",
                   setters::integer(&Options::degree, 1, 8)});
  command.declare({"refine", "global", "between two cycles, unless there is a --refine-where",
                   setters::choice(&Options::adaptive, "adaptive", "global"), false,
                   "refine-where"});
  command.declare({"verify", "", "compare the operator with deal.II's shape functions",
                   setters::choice(&Options::verify, "true", "false")});
  command.declare({"time-operator", "", "time the stages of a step instead of solving",
                   setters::choice(&Options::time_operator, "true", "false")});
  command.declare({"model", "advection|euler", "the law [advection]", set_law});
  command.declare(of_vector("velocity", Applies::everywhere, "of advection"));
  state("exact", "EXPR, or a gas's 'RHO; VX; VY[; VZ]; P': start, inflow and error");
  state("initial", "at the time 0 [0; for a gas, a vortex]");
  state("inflow", "outside the boundary [0; for a gas, the initial state]");
  command.declare({"periodic", "'NAME; NAME'", "two boundaries that differ by a translation",
                   add_periodic, true});
  command.declare({"end-time", "T", "the last step lands on it [1]", set_end_time});
  command.declare({"courant", "C", "the time step, over one that is safe [1]", set_courant});
  command.declare({"frames", "N", "with --output: how many solutions follow the first [20]",
                   setters::integer(&Options::frames, 1, 9999)});

  command.defaults.method = Method::time_steps;
  command.defaults.model = "advection";
  command.defaults.equation = "du/dt + div(velocity u) = 0.";
  command.finish = finish_transport;
  return command;
}

} // namespace course
