/// @file
/// The text of a `--json` file. Link `json`, which needs the library nlohmann-json.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace course {

/// The names and values of one JSON object, in their order.
using JsonRow = std::vector<std::pair<std::string, std::variant<double, std::string>>>;

/// An object with the field `backend`, and a list of rows for each of the `tables`. A whole number
/// is written as an integer, and one that is not finite as null.
std::string json_text(const std::string &backend,
                      const std::map<std::string, std::vector<JsonRow>> &tables);

} // namespace course
