#include "support/core/text.h"

#include "support/errors.h"

#include <algorithm>
#include <cerrno>
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <numeric>
#include <sstream>

namespace course {

std::string printed(const char *format, ...)
{
  std::va_list arguments;
  va_start(arguments, format);
  std::string text(std::vsnprintf(nullptr, 0, format, arguments), ' ');
  va_end(arguments);
  va_start(arguments, format);
  std::vsnprintf(text.data(), text.size() + 1, format, arguments);
  va_end(arguments);
  return text;
}

std::string lower_case(std::string text)
{
  std::transform(text.begin(), text.end(), text.begin(),
                 [](const unsigned char c) { return static_cast<char>(std::tolower(c)); });
  return text;
}

std::string one_line(const std::string &text)
{
  std::istringstream words(text);
  std::string line;
  for (std::string word; words >> word;)
    line += (line.empty() ? "" : " ") + word;
  return line;
}

std::string printable(const std::string_view text, const std::size_t limit)
{
  std::string result(text.substr(0, limit));
  std::replace_if(
      result.begin(), result.end(), [](const unsigned char c) { return std::iscntrl(c); }, '?');
  return text.size() > limit ? result + "..." : result;
}

/// The number of letters to add, drop or change to turn `a` into `b`.
static std::size_t edit_distance(const std::string &a, const std::string &b)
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

std::string read_text(const std::string &kind, const std::string &path)
{
  const std::string file = "the " + kind + " '" + path + "'";
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored))
    throw InputError(file + " is a folder. Name a file in it.");
  if (std::filesystem::is_character_file(path, ignored))
    throw InputError(file + " is a device. Name a file.");
  const std::ifstream in(path, std::ios::binary);
  if (!in)
    throw InputError(file + " cannot be read: " + std::strerror(errno) + ". Check its path.");
  std::string bytes(std::istreambuf_iterator<char>(in.rdbuf()), {});

  if (bytes.rfind("\xff\xfe", 0) == 0 || bytes.rfind("\xfe\xff", 0) == 0)
    throw InputError(file + " is in UTF-16. Save it as UTF-8.");
  if (bytes.find('\0') != std::string::npos)
    return bytes;
  std::string text;
  for (std::size_t i = bytes.rfind("\xef\xbb\xbf", 0) == 0 ? 3 : 0; i < bytes.size(); ++i)
    if (bytes[i] != '\r')
      text += bytes[i];
    else if (bytes[i + 1] != '\n')
      text += '\n';
  return text;
}

std::string read_file(const std::string &kind, const std::string &path)
{
  std::string text = read_text(kind, path);
  if (text.find_first_not_of(" \t\n") == std::string::npos)
    throw InputError("the " + kind + " '" + path + "' is empty. Save it again.");
  return text;
}

} // namespace course
