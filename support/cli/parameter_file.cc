#include "support/cli/parameter_file.h"

#include "support/core/explanation.h"
#include "support/core/text.h"
#include "support/errors.h"

#include <deal.II/base/parameter_handler.h>

#include <algorithm>
#include <sstream>

namespace course {
namespace {

/// deal.II takes a value with a brace for a list of variants, and calls no action for it. So it gets
/// this character instead.
constexpr char hidden_brace = '\x01';

std::string hide_braces(const std::string &text)
{
  std::istringstream in(text);
  std::string hidden;
  for (std::string line; std::getline(in, line); hidden += line + '\n')
    if (lower_case(one_line(line)).rfind("include ", 0) != 0)
      std::replace(line.begin(), line.end(), '{', hidden_brace);
  return hidden;
}

std::string show_braces(std::string text)
{
  std::replace(text.begin(), text.end(), hidden_brace, '{');
  return text;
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
    const std::string text =
        depth == 1 ? read_file("parameter file", path) : read_text("parameter file", path);
    if (contains(text, {'\0'}))
      throw InputError("the parameter file '" + path + "' is not plain text. Save it as UTF-8.");
    read.push_back(path);
    std::istringstream in(hide_braces(text));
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

} // namespace

std::vector<Setting> read_parameter_file(const std::string &path,
                                         const std::vector<std::string> &names,
                                         const Advice &advice, std::vector<std::string> &read)
{
  std::vector<Setting> settings;
  ParameterFiles handler(read);
  for (const std::string &name : names) {
    handler.declare_entry(name, "");
    handler.add_action(name, [&settings, name](const std::string &value) {
      settings.push_back({name, show_braces(value)});
    });
  }
  settings.clear(); // deal.II has tried each action on its default.

  try {
    handler.parse(path);
  } catch (const dealii::ExceptionBase &error) {
    const std::string said = show_braces(explanation(error));
    const std::string marker = "No entry with name <";
    const std::size_t at = said.find(marker);
    if (at == std::string::npos)
      throw InputError("the parameter file does not parse. " + said +
                       "\nWrite each line like 'set degree = 4', with no subsections.");
    const std::size_t start = at + marker.size();
    const std::string name = said.substr(start, said.find('>', start) - start);
    throw InputError(said.substr(0, at) + "unknown parameter '" + name + "'. " + advice(name));
  }
  return settings;
}

} // namespace course
