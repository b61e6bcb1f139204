#include "support/mesh/abaqus_deck.h"

#include "support/core/text.h"
#include "support/mesh/words.h"

#include <algorithm>
#include <filesystem>
#include <utility>

namespace course::abaqus {
namespace {

std::string_view trimmed(const std::string_view text)
{
  const char *const spaces = " \t\r\f\x1a"; // Old Windows programs end a file with the last.
  const std::size_t first = text.find_first_not_of(spaces);
  return first == text.npos ? "" : text.substr(first, text.find_last_not_of(spaces) + 1 - first);
}

std::string without(std::string text, const std::string_view letters)
{
  const auto is_one = [&](const char c) { return letters.find(c) != letters.npos; };
  text.erase(std::remove_if(text.begin(), text.end(), is_one), text.end());
  return text;
}

/// Cuts a line at the commas that stand outside quotes.
Fields split(const std::string_view line)
{
  Fields fields;
  bool in_quotes = false;
  for (std::size_t start = 0, i = 0; i <= line.size(); ++i)
    if (i == line.size() || (line[i] == ',' && !in_quotes)) {
      fields.values.push_back(without(std::string(trimmed(line.substr(start, i - start))), "\""));
      start = i + 1;
    } else if (line[i] == '"')
      in_quotes = !in_quotes;
  while (!fields.values.empty() && fields.values.back().empty()) {
    fields.values.pop_back();
    fields.ends_with_comma = true;
  }
  return fields;
}

} // namespace

std::string Keyword::operator[](const std::string &parameter) const
{
  const auto found = parameters.find(parameter);
  return found == parameters.end() ? "" : found->second;
}

Deck::Deck(const std::string &path) : files{{path, read_file("mesh file", path)}} {}

/// The next line of the innermost file that is no remark, or nothing at its end.
std::string_view Deck::peek_in_file()
{
  for (File &file = files.back(); file.at < file.text.size();) {
    const std::size_t end = std::min(file.text.find('\n', file.at), file.text.size());
    const auto line = trimmed(std::string_view(file.text).substr(file.at, end - file.at));
    if (!line.empty() && line != "*" && line.substr(0, 2) != "**")
      return line;
    file.at = end + 1;
    ++file.line;
  }
  return {};
}

/// The same, from the next file out if that one has ended.
std::string_view Deck::peek()
{
  while (peek_in_file().empty() && files.size() > 1)
    files.pop_back();
  return peek_in_file();
}

/// Walks past the line that was peeked at.
std::string_view Deck::take_line()
{
  const std::string_view line = peek_in_file();
  File &file = files.back();
  file.at = std::min(file.text.find('\n', file.at), file.text.size()) + 1;
  last_line = ++file.line;
  last_path = files.size() > 1 ? file.path : "";
  return line;
}

Keyword Deck::take_keyword()
{
  std::string text(take_line());
  // After a comma, more parameters may follow on the next line. Some programs write one regardless.
  const auto has_parameters = [](const std::string_view line) {
    const std::string first = lower_case(std::string(trimmed(line.substr(0, line.find(',')))));
    return first[0] != '*' && (contains(first, "=") || first == "generate" || first == "internal" ||
                               first == "unsorted");
  };
  while (text.back() == ',' && has_parameters(peek_in_file()))
    text += take_line();

  const std::vector<std::string> parts = split(text).values;
  const auto name_of = [](const std::string &word) { return lower_case(without(word, " \t")); };
  Keyword keyword{name_of(parts[0].substr(1)), {}, printable(parts[0], 40)};
  for (std::size_t i = 1; i < parts.size(); ++i)
    if (const std::size_t equals = parts[i].find('='); !parts[i].empty())
      keyword.parameters[name_of(parts[i].substr(0, equals))] =
          equals == std::string::npos ? "" : trimmed(std::string_view(parts[i]).substr(equals + 1));
  return keyword;
}

std::optional<Fields> Deck::next_data()
{
  // An included file may go on with the data of the keyword before it.
  while (!waiting && !peek().empty()) {
    if (peek()[0] != '*') {
      if (Fields fields = split(take_line()); !fields.values.empty())
        return fields;
    } else if (Keyword keyword = take_keyword(); keyword.name == "include")
      include(keyword["input"]);
    else
      waiting = std::move(keyword);
  }
  return std::nullopt;
}

std::optional<Keyword> Deck::next_keyword()
{
  while (next_data()) {
  }
  return std::exchange(waiting, std::nullopt);
}

void Deck::include(std::string name)
{
  namespace fs = std::filesystem;
  if (name.empty())
    damaged("it includes a file, and gives no INPUT");
  if (files.size() > max_include_depth || ++n_includes > max_includes)
    refuse(printed("an include past the limit of %zu levels or of %d files. Does a file include "
                   "itself?",
                   max_include_depth, max_includes));
  std::replace(name.begin(), name.end(), '\\', '/');
  for (const std::string &includer : {files.back().path, files.front().path}) {
    const fs::path path = fs::path(includer).parent_path() / name;
    if (std::error_code ignored; fs::is_regular_file(path, ignored)) {
      files.push_back({path, read_text("included file", path)});
      return;
    }
  }
  refuse("an include of " + excerpt(name) + ", and no such file lies beside it. Put it there.");
}

double Deck::real(const std::string &field) const
{
  if (const auto number = to_real(field); number || field.empty())
    return number.value_or(0);
  refuse("the field " + excerpt(field) + ", which is no number. Write decimals with a point, and " +
         "put commas between the fields.");
}

std::int64_t Deck::integer(const std::string &field) const
{
  if (const auto number = to_integer(field); number && *number >= 0 && *number <= INT32_MAX)
    return *number;
  refuse("the field " + excerpt(field) + ", which is no number of a node or an element. Put " +
         "commas between the fields.");
}

std::string Deck::where() const
{
  return "line " + std::to_string(last_line) +
         (last_path.empty() ? "" : " of '" + printable(last_path, 200) + "'");
}

void Deck::refuse(const std::string &what) const
{
  throw MeshFlaw("has, on " + where() + ", " + what);
}

void Deck::damaged(const std::string &details) const
{
  refuse_damaged(where() + ": " + details);
}

} // namespace course::abaqus
