#include "core/rows/json_lines.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/rows/header.h"
#include "core/text.h"

namespace lexgrid {
namespace {

/// Ties between gold words go by the order in which they are written.
using Json = nlohmann::ordered_json;

constexpr std::size_t max_votes = 10'000;
constexpr int max_depth = 32;

Json parse_object(std::string_view line, const Location& location) {
  if (line.size() > max_line_bytes) throw Error(location, "the line is longer than the limit of 1 MiB");
  std::vector<std::string> keys;
  const auto watch = [&](int depth, Json::parse_event_t event, const Json& value) {
    if (depth > max_depth) throw Error(location, "values nest deeper than the limit of {}", max_depth);
    if (depth != 1 || event != Json::parse_event_t::key) return true;
    if (std::ranges::count(keys, value.get<std::string>()) > 0)
      throw Error(location, "the key {} is repeated", value.dump());
    keys.push_back(value);
    return true;
  };
  Json object = Json::parse(line, watch, false);
  if (!object.is_object())
    throw Error(
        location,
        R"(expected one whole object on each line, as in {{"sentence": "...", "target": "...", "gold": ["..."]}})");
  return object;
}

/// The value whose key scores highest. Null where none scores.
const Json* best_value(const Json& object,
                       const std::function<int(const std::string& heading, const Json& value)>& sureness,
                       const Location& location) {
  std::multimap<int, std::string, std::greater<>> keys;
  for (const auto& [key, value] : object.items()) keys.emplace(sureness(heading_of(key), value), key);
  if (keys.empty() || keys.begin()->first == 0) return nullptr;
  if (keys.count(keys.begin()->first) > 1)
    throw Error(location, "'{}' and '{}' could hold the same thing; keep one", keys.begin()->second,
                std::next(keys.begin())->second);
  return &object.at(keys.begin()->second);
}

/// As a cell would hold it.
std::string text_of(const Json& value, const Location& location) {
  if (!value.is_string()) throw Error(location, "expected text in quotes, not {}", abbreviate(value.dump()));
  std::string text = value;
  std::ranges::replace_if(
      text, [](char sign) { return sign == '\t' || sign == '\n' || sign == '\r' || sign == '\0'; }, ' ');
  return std::string(trim(text));
}

void read_words(const Json& value, Row& row, const Location& location) {
  if (!value.is_null() && !value.is_structured())
    throw Error(location, R"(the words must be a list, as in ["a", "b"], not {})", abbreviate(value.dump()));
  for (const auto& [word, item] : value.items()) {
    if (value.is_array()) {
      row.words.push_back(text_of(item, location));
    } else if (!item.is_number_unsigned() || item > max_votes) {
      throw Error(location, "the votes for '{}' must be a whole number up to {}", word, max_votes);
    } else if (item > 0) {
      row.words.push_back(text_of(word, location));
      row.votes.push_back(item);
    }
  }
}

/// Throws for a value beside the words that would change their meaning, or that could be the words instead.
void require_ignorable(const std::string& key, const Json& value, bool has_words, const Location& location) {
  if (!value.is_structured()) return;
  const bool is_numbers = std::ranges::all_of(value, &Json::is_number);
  if (value.is_array() ? !is_numbers : !has_words)
    throw Error(location, "the list '{}' would be ignored; keep one list, named 'gold' or 'predictions'", key);
  if (!is_numbers) return;
  const std::string heading = heading_of(key);
  const auto is_named = [&](std::initializer_list<const char*> parts) {
    return std::ranges::any_of(parts, [&](const char* part) { return heading.find(part) != std::string::npos; });
  };
  if (is_named({"vote", "count", "freq", "weight"}))
    throw Error(location, R"('{}' would be ignored; give votes as in "gold": {{"huge": 2, "big": 1}})", key);
  const std::vector<double> numbers(value.begin(), value.end());
  if ((is_named({"score", "prob", "logit"}) && !std::ranges::is_sorted(numbers, std::greater())) ||
      (is_named({"rank"}) && !std::ranges::is_sorted(numbers)))
    throw Error(location, "'{}' would be ignored, and is in another order; list the words from the best on", key);
}

Row row_of(const Json& object, WordKind kind, const Location& location) {
  const auto text_named = [&](int (*names)(std::string_view), const char* key) {
    const Json* value = best_value(
        object, [&](const std::string& heading, const Json& own) { return own.is_structured() ? 0 : names(heading); },
        location);
    std::string text = value == nullptr ? "" : text_of(*value, location);
    if (text.empty()) throw Error(location, "the object has no '{}'", key);
    return text;
  };
  Row row{location.line, text_named(names_sentence, "sentence"), text_named(names_target, "target")};
  const Json* offset = best_value(
      object, [](const std::string& heading, const Json& own) { return own.is_null() ? 0 : names_offset(heading); },
      location);
  if (offset != nullptr) row.offset = offset->is_string() ? text_of(*offset, location) : offset->dump();

  const auto holds_words = [](const std::string& heading, const Json& own) {
    return names_words(heading) || (heading == "word" && own.is_structured()) ? 1 : 0;
  };
  const Json* words = best_value(object, holds_words, location);
  for (const auto& [key, value] : object.items()) {
    &value == words ? require_kind(heading_of(key), kind, location)
                    : require_ignorable(key, value, words != nullptr, location);
  }
  if (words != nullptr) read_words(*words, row, location);
  return row;
}

}  // namespace

bool is_json(std::string_view text) {
  const std::size_t quote = text.find_first_not_of("[{ \t\n");
  return quote != std::string_view::npos && text[quote] == '"' &&
         text.substr(0, quote).find('{') != std::string_view::npos;
}

std::vector<Row> parse_json_rows(std::string_view text, const std::string& file, WordKind kind) {
  std::vector<Row> rows;
  Location location{file};
  for (const std::string_view line : split(text, '\n')) {
    ++location.line;
    if (!trim(line).empty()) rows.push_back(row_of(parse_object(trim(line), location), kind, location));
  }
  return rows;
}

}  // namespace lexgrid
