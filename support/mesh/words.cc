#include "support/mesh/words.h"

#include "support/core/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>

namespace course {

std::optional<std::int64_t> to_integer(std::string_view word)
{
  if (word.size() > 1 && word[0] == '+' && word[1] != '-')
    word.remove_prefix(1);
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  return error == std::errc() && end == word.data() + word.size() ? std::optional(number)
                                                                  : std::nullopt;
}

std::optional<double> to_real(const std::string_view word)
{
  if (word.empty() || word.find_first_not_of("0123456789+-.eEdD") != word.npos)
    return std::nullopt;
  std::string text(word);
  std::replace_if(
      text.begin(), text.end(), [](const char c) { return c == 'd' || c == 'D'; }, 'e');
  char *end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  return *end == '\0' && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

std::string_view Words::next()
{
  const auto is_space = [](const char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  while (at < bytes.size() && is_space(bytes[at]))
    ++at;
  const std::size_t start = at;
  while (at < bytes.size() && !is_space(bytes[at]))
    ++at;
  return bytes.substr(start, at - start);
}

std::string_view Words::peek() const
{
  return Words(*this).next();
}

std::int64_t Words::integer()
{
  const std::string_view word = next();
  if (const auto number = to_integer(word))
    return *number;
  refuse_word(word, "a whole number");
}

double Words::real()
{
  const std::string_view word = next();
  if (const auto number = to_real(word))
    return *number;
  refuse_word(word, "a finite number");
}

Place Words::place()
{
  return {real(), real(), real()};
}

void Words::expect(const std::string_view word)
{
  if (const std::string_view found = next(); found != word)
    refuse_word(found, word.empty() ? "nothing" : std::string(word));
}

std::string_view Words::skip_line()
{
  const std::size_t start = at;
  at = std::min(bytes.find('\n', at), bytes.size() - 1) + 1;
  return bytes.substr(start, at - start);
}

void Words::skip_past(const std::string_view word)
{
  while (peek() != word) {
    if (next().empty())
      refuse("it ends without " + excerpt(word));
    skip_line();
  }
  next();
}

std::string_view Words::raw(const std::size_t n)
{
  if (n > bytes.size() - at)
    refuse_damaged("it ends before its counts are met");
  at += n;
  return bytes.substr(at - n, n);
}

void Words::refuse(const std::string &details) const
{
  const auto line = std::count(bytes.begin(), bytes.begin() + at, '\n') + 1;
  refuse_damaged("line " + std::to_string(line) + ": " + details);
}

void Words::refuse_word(const std::string_view word, const std::string &wanted) const
{
  refuse(word.empty() ? "it ends where its counts call for " + wanted
                      : "it has " + excerpt(word) + " where its counts call for " + wanted);
}

} // namespace course
