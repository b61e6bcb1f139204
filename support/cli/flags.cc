#include "support/cli/flags.h"

#include "support/errors.h"

#include <getopt.h>

#include <algorithm>
#include <cctype>

namespace course {
namespace {

/// What getopt_long returns for the first flag. All of its own answers are characters.
constexpr int first_code = 256;

std::vector<option> table_for_getopt(const std::vector<Flag> &flags)
{
  std::vector<option> table;
  for (const Flag &flag : flags)
    table.push_back({flag.name.c_str(), flag.value.empty() ? optional_argument : required_argument,
                     nullptr, first_code + static_cast<int>(table.size())});
  table.push_back({});
  return table;
}

/// The complaint about a `word` that stands where one of the `flags` should.
std::string no_flag(const std::string &word, const std::vector<Flag> &flags, const Advice &advice)
{
  const std::string typed = word.substr(0, word.find('='));
  const std::string name = typed.substr(std::min(typed.find_first_not_of('-'), typed.size()));
  if (flags.empty() || (name != typed && std::isalpha(static_cast<unsigned char>(name[0])) != 0))
    return "unknown option '" + typed + "'. " + advice(name);
  return "'" + word + "' belongs to no option. Options begin with --, as in --" +
         flags.back().name + " " + flags.back().value + ", and a value with spaces needs quotes.";
}

} // namespace

bool asks_for_help(const std::vector<std::string> &words)
{
  return std::any_of(words.begin(), words.end(),
                     [](const std::string &word) { return word == "--help" || word == "-h"; });
}

std::vector<Setting> parse_flags(const std::vector<std::string> &words,
                                 const std::vector<Flag> &flags, const Advice &advice)
{
  const std::vector<option> table = table_for_getopt(flags);
  std::vector<std::string> line{"program"};
  line.insert(line.end(), words.begin(), words.end());
  const int argc = static_cast<int>(line.size());
  std::vector<char *> argv(argc + 1);
  std::transform(line.begin(), line.end(), argv.begin(), [](std::string &s) { return s.data(); });

  std::vector<Setting> settings;
  optind = 0; // Starts afresh.
  for (int at = 1; at < argc; at = optind) {
    // The plus keeps the words in their order. The colon asks for silence, and marks a lost value.
    const int code = getopt_long(argc, argv.data(), "+:", table.data(), nullptr);
    const int index = (code == ':' ? optopt : code) - first_code;
    // getopt_long takes abbreviations too, whose meaning would change with each new flag.
    const std::string typed = line[at].substr(0, line[at].find('='));
    if (index < 0 || typed != "--" + flags[index].name)
      throw InputError(no_flag(line[at], flags, advice));

    const std::string value = code == ':' ? "" : optarg != nullptr ? optarg : "true";
    const bool is_next_flag = typed == line[at] && value.rfind("--", 0) == 0;
    if (is_next_flag || value.find_first_not_of(" \t\n\v\f\r") == std::string::npos)
      throw InputError(typed + " needs a value: " + typed + " " + flags[index].value + ".");
    settings.push_back({flags[index].name, value});
  }
  return settings;
}

} // namespace course
