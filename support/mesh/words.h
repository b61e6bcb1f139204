/// @file
/// The words and numbers of a mesh file, one after another.
#pragma once

#include "support/mesh/raw_mesh.h"

#include <optional>

namespace course {

/// The whole number that all of `word` spells, if it spells one.
std::optional<std::int64_t> to_integer(std::string_view word);

/// The finite number that all of `word` spells, if it spells one. The exponent may have Fortran's D.
std::optional<double> to_real(std::string_view word);

/// Walks through a file. Whatever does not find what it expects throws a MeshFlaw with the line.
class Words {
public:
  /// `bytes` must outlive this object.
  explicit Words(const std::string_view bytes) : bytes(bytes) {}

  std::string_view next();       ///< The next word, or nothing at the end of the file.
  std::string_view peek() const; ///< The same, without walking on.
  std::int64_t integer();        ///< The next word, which must be a whole number.
  Place place();                 ///< The next three, which must be finite numbers.
  double real();                 ///< One such number.

  /// The next word must be `word`. If it is not, a count in the file was too small.
  void expect(std::string_view word);
  /// Walks past the end of this line, and returns what was left of it.
  std::string_view skip_line();
  /// Walks past the next line that begins with `word`.
  void skip_past(std::string_view word);
  /// The next `n` bytes, as they are.
  std::string_view raw(std::size_t n);

  /// Throws a MeshFlaw that names the line of the last word.
  [[noreturn]] void refuse(const std::string &details) const;

private:
  [[noreturn]] void refuse_word(std::string_view word, const std::string &wanted) const;

  std::string_view bytes;
  std::size_t at = 0;
};

} // namespace course
