#include "support/cli/options.h"

#include "support/core/dispatch.h"
#include "support/core/explanation.h"
#include "support/core/text.h"
#include "support/mesh/mesh_file.h"
#include "support/problem/expression.h"

#include <deal.II/base/parameter_handler.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <numeric>
#include <sstream>

namespace course {
namespace {

/// Stores a value in the options. Returns what is wanted instead, or "" if the value is fine.
using Setter = std::function<std::string(Options &, const std::string &)>;

/// An option of the command line, and the entry of a parameter file with the same name.
struct Declaration {
  std::string name;
  std::string value; ///< What stands for the value in the help. Empty for a switch.
  std::string help;
  Setter set;
  int first_step = 5;
};

Setter integer(int Options::*field, const int lowest, const int highest)
{
  return [=](Options &options, const std::string &value) {
    char *end = nullptr;
    const long number = std::strtol(value.c_str(), &end, 10);
    if (value.empty() || *end != '\0' || number < lowest || number > highest)
      return printed("a whole number from %d to %d", lowest, highest);
    options.*field = static_cast<int>(number);
    return std::string();
  };
}

Setter text(std::string Options::*field)
{
  return [=](Options &options, const std::string &value) {
    options.*field = value;
    return "";
  };
}

Setter choice(bool Options::*field, const std::string &yes, const std::string &no)
{
  return [=](Options &options, const std::string &value) {
    options.*field = lower_case(value) == yes;
    return options.*field || lower_case(value) == no ? "" : yes + " or " + no;
  };
}

std::string set_preconditioner(Options &options, const std::string &value)
{
  const std::vector<std::string> names{"none", "jacobi", "chebyshev", "multigrid"};
  const auto end = names.end() - (options.step < 7 ? 1 : 0);
  const auto found = std::find(names.begin(), end, lower_case(value));
  if (found == end)
    return options.step < 7 ? "none, jacobi or chebyshev; multigrid comes with step 7"
                            : "none, jacobi, chebyshev or multigrid";
  options.preconditioner = static_cast<Preconditioner>(found - names.begin());
  return "";
}

std::string set_tolerance(Options &options, const std::string &value)
{
  char *end = nullptr;
  options.tolerance = std::strtod(value.c_str(), &end);
  const bool is_fine = *end == '\0' && options.tolerance >= 1e-16 && options.tolerance < 1;
  return is_fine ? "" : "a number below 1 and no less than 1e-16, such as 1e-8";
}

/// All options. The help shows the defaults of `step`.
std::vector<Declaration> declarations(const int step)
{
  using O = Options;
  return {
      {"dim", "2|3", "a mesh file brings its own [3]", integer(&O::dim, 2, 3)},
      {"degree", printed("1..%d", max_degree), "of the elements [3]",
       integer(&O::degree, 1, max_degree)},
      {"mesh", "NAME|FILE", "cube, corner, ball, shell, or a mesh file [cube]", text(&O::mesh)},
      {"slits", "", "parts of that file that touch without sharing nodes are meant to be apart",
       choice(&O::slits, "true", "false")},
      {"refinements", "N", "global, before the first solve [1]", integer(&O::refinements, 0, 100)},
      {"cycles", "N", "solves, with one refinement between two [4]", integer(&O::cycles, 1, 100)},
      {"refine", "global|adaptive", "adaptive: by Kelly's indicator [global]",
       choice(&O::adaptive, "adaptive", "global")},
      {"refine-where", "EXPR", "instead: the cells at whose centre EXPR > 0",
       text(&O::refine_where)},
      {"coefficient", "EXPR", printed("a in -Laplace u + a u = f [%s]", default_coefficient),
       text(&O::coefficient)},
      {"rhs", "EXPR", "f [1]", text(&O::rhs)},
      {"boundary", "EXPR", "u on the whole boundary [0]", text(&O::boundary)},
      {"exact", "EXPR", "the exact solution: adds errors and their rates", text(&O::exact)},
      {"preconditioner", "NAME",
       step < 7 ? "none, jacobi or chebyshev [chebyshev]"
                : "none, jacobi, chebyshev or multigrid [multigrid]",
       set_preconditioner},
      {"tolerance", "T", "residual, relative to the right-hand side [1e-12]", set_tolerance},
      {"verify", "", "compare operator and diagonal with an assembled matrix",
       choice(&O::verify, "true", "false")},
      {"time-operator", "", "time the operator instead of solving",
       choice(&O::time_operator, "true", "false")},
      {"overlap", "on|off", "work on cells while messages travel [on]",
       choice(&O::overlap, "on", "off"), 6},
      {"timeline", "FILE", "write when each phase of one product ran", text(&O::timeline), 6},
      {"precision", "mixed|double", "mixed: the V-cycle works in float [mixed]",
       choice(&O::mixed_precision, "mixed", "double"), 7},
      {"output", "DIR", "write the solutions there, for ParaView", text(&O::output)},
      {"json", "FILE", "write the results there", text(&O::json)},
      {"prm", "FILE", "read options from lines like 'set degree = 4'; later files and flags win",
       nullptr},
  };
}

/// The number of letters to add, drop or change to turn `a` into `b`.
std::size_t edit_distance(const std::string &a, const std::string &b)
{
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t changed = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({changed, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

/// The one of `names` that `typed` is a misspelling or the beginning of, or "".
std::string closest(const std::string &typed, const std::vector<std::string> &names)
{
  std::string best;
  std::size_t best_distance = typed.size() < 4 ? 2 : 3;
  for (const std::string &name : names) {
    const bool is_start = typed.size() > 2 && name.rfind(lower_case(typed), 0) == 0;
    const std::size_t distance = edit_distance(lower_case(typed), name);
    if (distance < best_distance || (is_start && best.empty())) {
      best = name;
      best_distance = std::min(distance, best_distance);
    }
  }
  return best;
}

/// What to tell a user who asked for `typed`, which `step` does not have.
std::string advice(const int step, const std::string &typed, const std::string &prefix)
{
  std::vector<std::string> names;
  for (const Declaration &option : declarations(step))
    if (option.first_step <= step)
      names.push_back(option.name);
    else if (option.name == typed)
      return printed("It comes with step %d.", option.first_step);
  const std::string guess = closest(typed, names);
  return guess.empty() ? "--help lists them all." : "Did you mean '" + prefix + guess + "'?";
}

/// The values by the names of their options.
using Values = std::map<std::string, std::string>;

/// Also lists the values of `--prm` in `files`.
Values read_command_line(const int step, const std::vector<std::string> &words,
                         std::vector<std::string> &files)
{
  const std::vector<Declaration> options = declarations(step);
  Values values;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string flag = words[i].substr(0, words[i].find('='));
    const std::string name = flag.substr(std::min(flag.find_first_not_of('-'), flag.size()));
    if (name == flag || name.empty() || std::isalpha(static_cast<unsigned char>(name[0])) == 0)
      throw InputError("'" + words[i] + "' belongs to no option. Options begin with --, as in " +
                       "--prm FILE, and a value with spaces needs quotes.");
    const auto option = std::find_if(options.begin(), options.end(), [&](const Declaration &o) {
      return "--" + o.name == flag && o.first_step <= step;
    });
    if (option == options.end())
      throw InputError("unknown option '" + flag + "'. " + advice(step, name, "--"));

    std::string value;
    if (flag != words[i])
      value = words[i].substr(flag.size() + 1);
    else if (option->value.empty())
      value = "true";
    else if (i + 1 < words.size() && words[i + 1].rfind("--", 0) != 0)
      value = words[++i];
    if (one_line(value).empty())
      throw InputError(flag + " needs a value: " + flag + " " + option->value + ".");
    if (name == "prm")
      files.push_back(value);
    else
      values[name] = value;
  }
  return values;
}

/// Reads the files that a parameter file includes as it reads that file, and up to a depth.
class ParameterFiles : public dealii::ParameterHandler {
public:
  /// Notes the names of all files in `read`.
  explicit ParameterFiles(std::vector<std::string> &read) : read(read) {}

  void parse(const std::string &path)
  {
    if (++depth > 10 || read.size() >= 1000)
      throw InputError("the parameter file '" + path + "' lies past the limit of 10 levels of " +
                       "includes, or of 1000 files. Does a file include itself?");
    std::istringstream in(depth == 1 ? read_file("parameter file", path)
                                     : read_text("parameter file", path));
    if (contains(in.str(), {'\0'}))
      throw InputError("the parameter file '" + path + "' is not plain text. Save it as UTF-8.");
    read.push_back(path);
    ParameterHandler::parse_input(in, path);
    --depth;
  }

private:
  void parse_input(std::istream &, const std::string &path, const std::string &, bool) override
  {
    parse(path);
  }

  std::vector<std::string> &read;
  int depth = 0;
};

/// The values that a parameter file sets.
Values read_parameter_file(const int step, const std::string &path, std::vector<std::string> &read)
{
  const std::string not_set = "#"; // It begins a comment, so no file can give this value.
  ParameterFiles handler(read);
  std::vector<std::string> names;
  for (const Declaration &option : declarations(step))
    if (option.set && option.first_step <= step)
      handler.declare_entry(names.emplace_back(option.name), not_set);
  try {
    handler.parse(path);
  } catch (const dealii::ExceptionBase &error) {
    const std::string said = explanation(error);
    const std::string marker = "No entry with name <";
    const std::size_t at = said.find(marker);
    if (at == std::string::npos)
      throw InputError("the parameter file does not parse. " + said +
                       "\nWrite each line like 'set degree = 4', with no subsections.");
    const std::size_t start = at + marker.size();
    const std::string name = said.substr(start, said.find('>', start) - start);
    throw InputError(said.substr(0, at) + "unknown parameter '" + name + "'. " +
                     (name == "prm" ? "Write 'include FILE'." : advice(step, name, "")));
  }
  Values values;
  for (const std::string &name : names)
    if (handler.get(name).empty())
      throw InputError(printed("in '%s', %s has no value. Give one, or delete the line.",
                               path.c_str(), name.c_str()));
    else if (handler.get(name) != not_set)
      values[name] = handler.get(name);
  return values;
}

/// Reads the mesh file, if there is one, and takes its dimension.
void check_mesh(Options &options)
{
  if (!options.mesh_is_file())
    return;
  const std::filesystem::path path = options.mesh;
  std::error_code ignored;
  if (!path.has_extension() && !path.has_parent_path() && !exists(path, ignored)) {
    const std::string guess = closest(options.mesh, {"cube", "corner", "ball", "shell"});
    throw InputError("there is no mesh or file '" + options.mesh + "'. " +
                     (guess.empty() ? "Give cube, corner, ball, shell or a file's path."
                                    : "Did you mean '" + guess + "'?"));
  }
  options.mesh_file = std::make_shared<MeshFile>(options.mesh, options.slits);
  options.dim = options.mesh_file->dim();
}

} // namespace

Options parse_options(const int step, const std::vector<std::string> &words)
{
  Options options;
  options.step = step;
  if (step >= 7)
    options.preconditioner = Preconditioner::multigrid;

  // The files in their order, and then the flags. Each value keeps the name that messages give it.
  std::vector<std::string> files;
  const Values flags = read_command_line(step, words, files);
  std::map<std::string, std::pair<std::string, std::string>> chosen;
  const auto choose = [&](const Values &values, const std::string &prefix) {
    if (values.count("refine") > 0) // It also wins over an earlier choice of the other way.
      chosen.erase("refine-where");
    for (const auto &[name, value] : values)
      chosen[name] = {prefix + name, value};
  };
  for (const std::string &file : files)
    choose(read_parameter_file(step, file, options.parameter_files), "in '" + file + "', ");
  choose(flags, "--");

  for (const Declaration &option : declarations(step)) {
    if (chosen.count(option.name) == 0)
      continue;
    const auto &[name, value] = chosen[option.name];
    if (const std::string wanted = option.set(options, value); !wanted.empty())
      throw InputError(
          printed("%s cannot be '%s'. Give %s.", name.c_str(), value.c_str(), wanted.c_str()));
    if (option.value == "EXPR")
      const Expression<3> parsed(name, value);
  }

  options.adaptive = options.adaptive && options.refine_where.empty();
  require(!options.time_operator || !options.adaptive || options.cycles == 1,
          "--refine adaptive needs a solution, and --time-operator computes none. "
          "Use --refine-where instead.");
  require(!options.time_operator || options.output.empty(),
          "--output needs a solution, and --time-operator computes none. Leave one of them out.");
  check_mesh(options);
  return options;
}

std::string describe_options(const int step)
{
  std::string help = "options, with their [defaults]:\n";
  for (const Declaration &option : declarations(step))
    if (option.first_step <= step)
      help += printed("  --%-23s %s\n", (option.name + " " + option.value).c_str(),
                      option.help.c_str());
  return help + "\nAn EXPR is a formula in x, y, z and pi, such as 'sin(pi*x)*y^2'.\n"
                "Exit status: 0 done, 1 a check or the solver failed, 2 bad input.\n";
}

} // namespace course
