// The one file that includes nlohmann-json, which is slow to compile.
#include "support/output/json.h"

#if __has_include(<nlohmann/json.hpp>)
#include <nlohmann/json.hpp>
#else
#error "nlohmann-json was not found. On Debian, install nlohmann-json3-dev."
#endif

#include <cmath>
#include <cstdint>

namespace course {
namespace {

using Json = nlohmann::ordered_json;

Json json_value(const std::variant<double, std::string> &value)
{
  if (const std::string *text = std::get_if<std::string>(&value))
    return *text;
  const double number = std::get<double>(value);
  const bool is_whole = std::abs(number) <= 0x1p53 && number == std::trunc(number);
  return is_whole ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

} // namespace

std::string json_text(const std::string &backend,
                      const std::map<std::string, std::vector<JsonRow>> &tables)
{
  Json file;
  file["backend"] = backend;
  for (const auto &[table, rows] : tables) {
    Json &list = file[table] = Json::array();
    for (const JsonRow &row : rows) {
      Json &object = list.emplace_back(Json::object());
      for (const auto &[name, value] : row)
        object[name] = json_value(value);
    }
  }
  return file.dump(2) + "\n";
}

} // namespace course
