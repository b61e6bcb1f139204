/// @file
/// Parameter files, in the format of deal.II's `ParameterHandler`. Link `driver`.
#pragma once

#include "support/cli/flags.h"

#include <string>
#include <vector>

namespace course {

/// What each line of the file at `path` sets, in their order and with the files that it includes.
/// Adds the paths of all these files to `read`. Throws an InputError if a line does not parse, or
/// sets what is none of the `names`.
std::vector<Setting> read_parameter_file(const std::string &path,
                                         const std::vector<std::string> &names,
                                         const Advice &advice, std::vector<std::string> &read);

} // namespace course
