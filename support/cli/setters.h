/// @file
/// The usual ways in which a Declaration stores its value.
#pragma once

#include "support/cli/options.h"
#include "support/core/text.h"

#include <cstdlib>

namespace course::setters {

/// A whole number from `lowest` to `highest`.
inline Declaration::Setter integer(int Options::*field, const int lowest, const int highest)
{
  return [=](Options &options, const std::string &value) {
    char *end = nullptr;
    const long number = std::strtol(value.c_str(), &end, 10);
    if (value.empty() || *end != '\0' || number < lowest || number > highest)
      return printed("a whole number from %d to %d", lowest, highest);
    options.*field = static_cast<int>(number);
    return std::string();
  };
}

/// Any text.
inline Declaration::Setter text(std::string Options::*field)
{
  return [=](Options &options, const std::string &value) {
    options.*field = value;
    return "";
  };
}

/// One of two words, in either case.
inline Declaration::Setter choice(bool Options::*field, const std::string &yes,
                                  const std::string &no)
{
  return [=](Options &options, const std::string &value) {
    options.*field = lower_case(value) == yes;
    return options.*field || lower_case(value) == no ? "" : yes + " or " + no;
  };
}

} // namespace course::setters
