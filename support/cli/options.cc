#include "support/cli/options.h"

#include "support/cli/flags.h"
#include "support/cli/parameter_file.h"
#include "support/cli/setters.h"
#include "support/core/text.h"
#include "support/mesh/mesh_file.h"
#include "support/problem/expression.h"

#include <algorithm>
#include <filesystem>

namespace course {
namespace {

using Declarations = std::vector<Declaration>;

/// Those of the command, and those that every solver has.
Declarations all_declarations(Command command)
{
  command.declare({"output", "DIR", "write the solutions there, for ParaView",
                   setters::text(&Options::output)});
  command.declare({"json", "FILE", "write the results there", setters::text(&Options::json)});
  command.declare({"prm", "FILE",
                   "read options from lines like 'set degree = 4'; later files and flags win",
                   nullptr});
  return command.declarations;
}

/// What to tell a user who asked for `typed`, which is not among the `names` of the command.
std::string advise(const Command &command, const std::vector<std::string> &names,
                   const std::string &typed, const std::string &prefix)
{
  const std::string guess = closest(typed, names);
  if (guess != typed && command.advice.count(typed) > 0)
    return command.advice.at(typed);
  return guess.empty() ? "--help lists them all." : "Did you mean '" + prefix + guess + "'?";
}

/// A value that the user has given to an option.
struct Choice {
  const Declaration *option;
  std::string value;
  std::string file; ///< The parameter file that holds it. Empty for a flag.
};

/// Appends the settings of one file, or the flags, and drops the choices that they replace.
void choose(std::vector<Choice> &choices, const Declarations &declarations,
            const std::vector<Setting> &settings, const std::string &file)
{
  const auto declaration_of = [&](const Setting &setting) {
    return &*std::find_if(declarations.begin(), declarations.end(),
                          [&](const Declaration &option) { return option.name == setting.name; });
  };
  const auto drop = [&](const std::string &name) {
    const auto is_named = [&](const Choice &choice) { return choice.option->name == name; };
    choices.erase(std::remove_if(choices.begin(), choices.end(), is_named), choices.end());
  };
  for (const Setting &setting : settings)
    drop(declaration_of(setting)->overrides);
  for (const Setting &setting : settings) {
    const Declaration *option = declaration_of(setting);
    if (!option->repeats)
      drop(option->name);
    if (option->set)
      choices.push_back({option, setting.value, file});
  }
  for (const Choice &choice : choices)
    if (choice.value.empty())
      throw InputError(printed("in '%s', %s has no value. Give one, or delete the line.",
                               choice.file.c_str(), choice.option->name.c_str()));
}

void store(const Choice &choice, Options &options)
{
  const auto &[option, value, file] = choice;
  const std::string name = (file.empty() ? "--" : "in '" + file + "', ") + option->name;
  if (const std::string wanted = option->set(options, value); !wanted.empty())
    throw InputError(
        printed("%s cannot be '%s'. Give %s.", name.c_str(), value.c_str(), wanted.c_str()));
  if (option->value == "EXPR")
    const Expression<3> parsed(name, value);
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

/// In 2D, a third coordinate may be given if it is zero.
void check_probes(Options &options)
{
  for (std::vector<double> &place : options.probes) {
    if (options.dim == 2 && place.size() == 3 && place[2] == 0)
      place.pop_back();
    if (int(place.size()) != options.dim)
      throw InputError(printed("--probe has %zu coordinates, and the mesh is %dD. Give %s%s.",
                               place.size(), options.dim, options.dim == 2 ? "X,Y" : "X,Y,Z",
                               options.mesh_is_file() ? "" : ", or set --dim"));
  }
}

} // namespace

void Command::declare(Declaration option)
{
  const auto old = std::find_if(declarations.begin(), declarations.end(),
                                [&](const Declaration &d) { return d.name == option.name; });
  (old == declarations.end() ? declarations.emplace_back() : *old) = std::move(option);
}

void Command::withdraw(const std::vector<std::string> &names, const std::string &text)
{
  for (const std::string &name : names) {
    const auto is_named = [&](const Declaration &option) { return option.name == name; };
    declarations.erase(std::remove_if(declarations.begin(), declarations.end(), is_named),
                       declarations.end());
    advice[name] = text;
  }
}

Options parse_options(const Command &command, const std::vector<std::string> &words)
{
  const Declarations declarations = all_declarations(command);
  std::vector<Flag> flags;
  std::vector<std::string> names, entries;
  for (const Declaration &option : declarations) {
    flags.push_back({option.name, option.value});
    names.push_back(option.name);
    if (option.set)
      entries.push_back(option.name);
  }
  const Advice for_flags = [&](const std::string &typed) {
    return advise(command, names, typed, "--");
  };
  const Advice for_files = [&](const std::string &typed) {
    return typed == "prm" ? "Write 'include FILE'." : advise(command, names, typed, "");
  };

  Options options = command.defaults;
  options.program = command.name;
  const std::vector<Setting> given = parse_flags(words, flags, for_flags);
  std::vector<Choice> choices;
  for (const auto &[name, path] : given)
    if (name == "prm")
      choose(choices, declarations,
             read_parameter_file(path, entries, for_files, options.parameter_files), path);
  choose(choices, declarations, given, "");
  for (const Choice &choice : choices)
    store(choice, options);

  options.adaptive = options.adaptive && options.refine_where.empty();
  require(!options.time_operator || !options.adaptive || options.cycles == 1,
          "--refine adaptive needs a solution, and --time-operator computes none. "
          "Use --refine-where instead.");
  require(!options.time_operator || options.output.empty(),
          "--output needs a solution, and --time-operator computes none. Leave one of them out.");
  require(!options.time_operator || options.probes.empty(),
          "--probe needs a solution, and --time-operator computes none. Leave one of them out.");
  check_mesh(options);
  check_probes(options);
  if (command.finish)
    command.finish(options);
  return options;
}

std::string describe_options(const Command &command)
{
  std::string help = "options, with their [defaults]:\n";
  const bool has_names = !command.defaults.equation.empty();
  for (const Declaration &option : all_declarations(command))
    help += printed("  --%-*s %s\n", has_names ? 28 : 23,
                    (option.name + " " + option.value).c_str(), option.help.c_str());
  return help + "\nAn EXPR is a formula in x, y, z and pi, such as 'sin(pi*x)*y^2'.\n" +
         (command.defaults.method == Method::time_steps
              ? "Data of the solution also know the time t.\n"
          : has_names
              ? "On a boundary it also knows the normal: nx, ny and nz. './course mesh FILE' "
                "lists the\n"
                "names of a mesh, and 'all' is one too. Where two options overlap, the later "
                "wins.\n"
              : "") +
         "Exit status: 0 done, 1 a check or the solver failed, 2 bad input.\n";
}

} // namespace course
