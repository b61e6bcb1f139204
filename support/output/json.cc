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

Json json_value(const JsonValue &value)
{
  if (const std::string *text = std::get_if<std::string>(&value))
    return *text;
  if (const JsonList *entries = std::get_if<JsonList>(&value)) {
    Json list = Json::array();
    for (const JsonValue &entry : *entries)
      list.push_back(json_value(entry));
    return list;
  }
  if (const JsonRow *row = std::get_if<JsonRow>(&value)) {
    Json object = Json::object();
    for (const auto &[name, entry] : *row)
      object[name] = json_value(entry);
    return object;
  }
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
  for (const auto &[table, rows] : tables)
    file[table] = json_value(JsonList(rows.begin(), rows.end()));
  return file.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace course
