/// @file
/// Makes muParser read a formula as a mathematician does.
#pragma once

#include <string>

namespace course {

/// `text` in a spelling that means the same to muParser. Where the two would
/// differ, throws an InputError that begins with `label` and gives the right spelling.
std::string spell_for_parser(const std::string &label, const std::string &text);

/// Whether `text` names a coordinate.
bool names_a_coordinate(const std::string &text);

/// Whether `text` names the time.
bool names_the_time(const std::string &text);

/// Whether `text` names a component of the normal.
bool names_the_normal(const std::string &text);

} // namespace course
