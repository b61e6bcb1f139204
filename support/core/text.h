/// @file
/// Users' files on the way in, and messages on the way out.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <vector>

namespace course {

/// What `printf` would print.
[[gnu::format(printf, 1, 2)]] std::string printed(const char *format, ...);

/// A `dealii::Point` as "(0.5, 1)". Far from the origin it takes more digits, to tell places apart
/// in something of that `size`.
template <typename Point>
std::string coordinates(const Point &p, const double size)
{
  std::string text;
  for (unsigned d = 0; d < Point::dimension; ++d) {
    const double more = std::min(13., std::log10(std::max(1., std::abs(p[d]) / size)));
    text += printed(d == 0 ? "(%.*g" : ", %.*g", 4 + static_cast<int>(more), p[d]);
  }
  return text + ")";
}

/// Whether `part` occurs in `text`.
inline bool contains(const std::string &text, const std::string &part)
{
  return text.find(part) != std::string::npos;
}

/// `text` with its ASCII letters in lower case.
std::string lower_case(std::string text);

/// `text` with one space for each run of white space, and none at its ends.
std::string one_line(const std::string &text);

/// At most `limit` bytes of a user's `text`, with a question mark for each control character.
std::string printable(std::string_view text, std::size_t limit);

/// A word of a user's file, in quotes and fit for a message.
inline std::string excerpt(const std::string_view word)
{
  return "'" + printable(word, 60) + "'";
}

/// The one of `names` that `typed` is a misspelling or the beginning of, or "".
std::string closest(const std::string &typed, const std::vector<std::string> &names);

/// The contents of a file. Text loses its byte-order mark, and its lines end in LF. If it cannot be
/// read, throws an InputError that calls the file a `kind`, such as "mesh file".
std::string read_text(const std::string &kind, const std::string &path);

/// The same, for a file that must not be empty.
std::string read_file(const std::string &kind, const std::string &path);

} // namespace course
