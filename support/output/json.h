/// @file
/// The text of a `--json` file. Link `json`, which needs the library nlohmann-json.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace course {

struct JsonValue;
/// The names and values of one JSON object, in their order.
using JsonRow = std::vector<std::pair<std::string, JsonValue>>;
/// A JSON list.
using JsonList = std::vector<JsonValue>;

/// A number, a text, a list or an object.
struct JsonValue : std::variant<double, std::string, JsonList, JsonRow> {
  using variant::variant;
};

/// An object with the field `backend`, and a list of rows for each of the `tables`. A whole number
/// is written as an integer, and one that is not finite as null. Bytes that are not UTF-8 are
/// replaced.
std::string json_text(const std::string &backend,
                      const std::map<std::string, std::vector<JsonRow>> &tables);

} // namespace course
