/// @file
/// The flags of a command line, for every program of the course. Link `support`.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace course {

/// A flag that a program knows.
struct Flag {
  std::string name;  ///< Without its dashes.
  std::string value; ///< What stands for the value in messages, such as "FILE". Empty for a switch.
};

/// One use of a flag, or one line of a parameter file.
struct Setting {
  std::string name;
  std::string value; ///< For a switch, "true" unless another follows an equals sign.
};

/// What to tell a user who has typed a name that the program does not know.
using Advice = std::function<std::string(const std::string &name)>;

/// Whether `--help` or `-h` is among `words`. It wins over all the others, even over wrong ones.
bool asks_for_help(const std::vector<std::string> &words);

/// Reads `--name value` and `--name=value`, and returns each use of a flag in the order given.
/// `words` do not hold the program's name. Throws an InputError at a missing value, or at a word
/// that is none of the `flags` in full.
std::vector<Setting> parse_flags(const std::vector<std::string> &words,
                                 const std::vector<Flag> &flags, const Advice &advice);

} // namespace course
