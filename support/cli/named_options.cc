#include "support/cli/named_options.h"

#include "support/cli/setters.h"
#include "support/mesh/words.h"
#include "support/problem/expression.h"

#include <sstream>

namespace course {
namespace {

std::vector<std::string> split_at(const char separator, const std::string &text)
{
  std::vector<std::string> parts;
  std::istringstream in(text + separator);
  for (std::string part; std::getline(in, part, separator);)
    parts.push_back(one_line(part));
  return parts;
}

/// The colon after the name, if there is one. A name may hold colons, and so may `a ? b : c`.
std::size_t end_of_name(const std::string &value)
{
  std::size_t end = std::string::npos;
  int questions = 0;
  for (std::size_t i = 0; i < value.size(); ++i)
    if (value[i] == '?')
      ++questions;
    else if (value[i] == ':' && questions > 0)
      --questions;
    else if (value[i] == ':')
      end = i;
  return end;
}

/// Stores 'NAME: formulas', or returns `wanted`. A region's name may be left out. With no number of
/// formulas, check_vectors() counts them.
Declaration::Setter named_setter(const std::string &option, const std::size_t n_formulas,
                                 const Applies where, const std::string &wanted,
                                 const bool may_be_free = false)
{
  return [=](Options &options, const std::string &value) {
    const bool is_boundary = where == Applies::on_boundary;
    const std::size_t end = end_of_name(value);
    const bool has_name = end != std::string::npos;
    NamedValue given{option, has_name ? one_line(value.substr(0, end)) : "all",
                     split_at(';', has_name ? value.substr(end + 1) : value)};
    if (given.name.size() > 2 && given.name.front() == '"' && given.name.back() == '"')
      given.name = given.name.substr(1, given.name.size() - 2);
    if ((is_boundary && !has_name) || (where >= Applies::everywhere && has_name) ||
        given.name.empty() || (n_formulas > 0 && given.formulas.size() != n_formulas) ||
        std::count(given.formulas.begin(), given.formulas.end(), "") > 0)
      return wanted;
    for (std::string &formula : given.formulas)
      if (may_be_free && lower_case(formula) == "free")
        formula = "free";
      else
        const Expression<3> parsed("--" + option, formula, 1,
                                   is_boundary                 ? Knows::normal
                                   : where == Applies::in_time ? Knows::time
                                                               : Knows::place);
    options.named.push_back(std::move(given));
    return std::string();
  };
}

std::string set_probe(Options &options, const std::string &value)
{
  std::vector<double> place;
  for (const std::string &part : split_at(',', value))
    place.push_back(to_real(part).value_or(HUGE_VAL));
  if (place.size() < 2 || place.size() > 3 || std::count(place.begin(), place.end(), HUGE_VAL) > 0)
    return "two or three numbers with commas between them, such as 0.6,0.2";
  options.probes.push_back(place);
  return "";
}

} // namespace

Command named_command(std::string name, std::string summary)
{
  using setters::integer;
  Command command = helmholtz_command(std::move(name), std::move(summary));
  add_mpi_options(command);
  add_multigrid_options(command);
  command.defaults.degree = 2;
  command.defaults.refinements = 0;
  command.defaults.cycles = 1;
  command.defaults.coefficient = command.defaults.rhs = "0";
  for (Declaration &option : command.declarations)
    if (const std::map<std::string, std::string> helps{
            {"degree", "of the elements; past 4 needs -DCOURSE_MAX_DEGREE [2]"},
            {"refinements", "global, before the first solve [0]"},
            {"cycles", "solves, with one refinement between two [1]"},
            {"tolerance", "error, relative to the solution [1e-12]"}};
        helps.count(option.name) > 0)
      option.help = helps.at(option.name);

  const auto everywhere = named_setter("dirichlet", 1, Applies::on_boundary, "one formula");
  command.declare({"boundary", "G", "short for --dirichlet 'all: G'",
                   [=](Options &options, const std::string &value) {
                     return end_of_name(value) == std::string::npos
                                ? everywhere(options, "all: " + value)
                                : "a formula alone, or else use --dirichlet";
                   }});
  command.declare(
      {"probe", "X,Y[,Z]", "print the solution there; may be repeated", set_probe, true});
  return command;
}

Declaration by_region(const std::string &name, const std::string &help)
{
  return {name, "'[REGION:] EXPR'", help,
          named_setter(name, 1, Applies::by_region, "a formula, or 'REGION: formula'"), true};
}

Declaration on_boundary(const std::string &name, const std::string &formulas,
                        const std::string &help)
{
  const std::string value = "'NAME: " + formulas + "'";
  return {name, value, help,
          named_setter(name, split_at(';', formulas).size(), Applies::on_boundary,
                       value + ", with the name of a boundary, or all"),
          true};
}

Declaration of_vector(const std::string &name, const Applies where, const std::string &help,
                      const bool may_be_free)
{
  const std::string value = where == Applies::on_boundary ? "'NAME: E; E[; E]'"
                            : where == Applies::by_region ? "'[REGION:] E; E[; E]'"
                                                          : "'E; E[; E]'";
  return {name, value, help,
          named_setter(name, 0, where, value + ", with a formula for each component", may_be_free),
          where < Applies::everywhere};
}

void check_vectors(Options &options, const std::vector<std::string> &vectors, const int n)
{
  for (auto &[option, name, formulas] : options.named) {
    if (std::count(vectors.begin(), vectors.end(), option) == 0)
      continue;
    if (n == 2 && formulas.size() == 3 && (formulas[2] == "0" || formulas[2] == "free"))
      formulas.pop_back();
    if (int(formulas.size()) != n)
      throw InputError(printed("--%s has %zu component%s, and needs %d here%s.", option.c_str(),
                               formulas.size(), formulas.size() == 1 ? "" : "s", n,
                               n == 1                   ? ""
                               : options.mesh_is_file() ? ", with ';' between them"
                                                        : ", with ';' between them. Or set --dim"));
  }
}

Command solid_command(std::string name, std::string summary)
{
  Command command = named_command(std::move(name), std::move(summary));
  command.withdraw({"coefficient"}, "A solid has --young and --poisson.");
  command.withdraw({"rhs"}, "A solid has --force.");
  command.withdraw({"boundary", "dirichlet"}, "A solid has --fix 'NAME: E; E[; E]'.");
  command.withdraw({"neumann"}, "A solid has --traction and --pressure.");
  command.declare(
      of_vector("exact", Applies::everywhere, "the exact solution: adds errors and their rates"));
  command.declare(by_region("young", "Young's modulus [1]"));
  command.declare(by_region("poisson", "Poisson's ratio [0.3]"));
  command.declare(of_vector("fix", Applies::on_boundary,
                            "the displacement, or 'free'; also of a curve or a point", true));
  command.declare(of_vector("traction", Applies::on_boundary, "the force on a unit of area"));
  command.declare(on_boundary("pressure", "EXPR", "the same along the normal; positive pushes"));
  command.declare(of_vector("force", Applies::by_region, "the force on a unit of volume"));
  command.declare({"degree", "1..8",
                   "of the elements; past 4 needs -DCOURSE_MAX_DEGREE; a solid in 3D ends at 5 [2]",
                   setters::integer(&Options::degree, 1, 8)});
  command.defaults.is_vector = true;
  command.finish = [](Options &options) {
    check_vectors(options, {"fix", "traction", "force", "exact"}, options.dim);
  };
  return command;
}

} // namespace course
