/// @file
/// The syntax of an Abaqus input file: keywords, their parameters, and their lines of data.
#pragma once

#include "support/mesh/raw_mesh.h"

#include <optional>

namespace course::abaqus {

inline constexpr std::size_t max_include_depth = 10; ///< of files that include each other
inline constexpr int max_includes = 1000;            ///< in all

/// A line that begins with one star. Names are in lower case, and have no spaces.
struct Keyword {
  std::string name;                              ///< such as "endpart"
  std::map<std::string, std::string> parameters; ///< with their values as written, less the quotes
  std::string spelling;                          ///< of the name, for messages: such as "*End Part"

  /// The value of `parameter`, or "".
  std::string operator[](const std::string &parameter) const;
};

/// A line of data.
struct Fields {
  std::vector<std::string> values; ///< without spaces at their ends, or quotes
  bool ends_with_comma = false;    ///< which may mean that the next line continues this one
};

/// Walks through a file and those that it includes. Remarks and blank lines do not show.
class Deck {
public:
  /// Throws an InputError if the file cannot be read.
  explicit Deck(const std::string &path);

  /// The next keyword, after any data that were not asked for. Nothing at the end.
  std::optional<Keyword> next_keyword();
  /// The next line of data. Nothing before a keyword.
  std::optional<Fields> next_data();
  /// Goes on in the file `name`, and then here again.
  void include(std::string name);

  /// The number in a field. An empty one is zero.
  double real(const std::string &field) const;
  /// The whole number in a field, from 0 to 2^31 - 1.
  std::int64_t integer(const std::string &field) const;

  /// Throws a MeshFlaw: "has, on line N, `what`".
  [[noreturn]] void refuse(const std::string &what) const;
  /// Throws the MeshFlaw of a damaged file, with the line.
  [[noreturn]] void damaged(const std::string &details) const;

private:
  struct File {
    std::string path, text;
    std::size_t at = 0;
    int line = 0;
  };

  std::string_view peek_in_file();
  std::string_view peek();
  std::string_view take_line();
  Keyword take_keyword();
  std::string where() const;

  std::vector<File> files;
  std::optional<Keyword> waiting;
  int n_includes = 0;
  std::string last_path;
  int last_line = 0;
};

} // namespace course::abaqus
