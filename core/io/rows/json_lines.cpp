#include "core/io/rows/json_lines.h"

#include <algorithm>
#include <set>

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/text.h"

namespace lexgrid {
namespace {

/// Keys keep their order, since it breaks ties between gold words.
using Json = nlohmann::ordered_json;

constexpr std::size_t max_votes = 10'000;
constexpr int max_depth = 32;

struct Record {
  Location location;
  Json object;
};

/// Gives a discarded value for text that is no JSON.
Json parse_json(std::string_view text, const Location& location) {
  std::vector<std::set<std::string>> keys;
  const auto watch = [&](int depth, Json::parse_event_t event, const Json& value) {
    if (depth > max_depth) throw Error(location, "values nest deeper than the limit of {}", max_depth);
    if (event == Json::parse_event_t::object_start) keys.emplace_back();
    if (event == Json::parse_event_t::object_end) keys.pop_back();
    if (event == Json::parse_event_t::key && !keys.back().insert(value.get<std::string>()).second)
      throw Error(location, "the key {} is repeated", value.dump());
    return true;
  };
  return Json::parse(text, watch, false);
}

/// The items of one list are numbered as if each had a line.
std::vector<Record> parse_records(std::string_view text, const std::string& file) {
  std::vector<Record> records;
  const auto add = [&](const Location& location, Json object) {
    if (!object.is_object())
      throw Error(
          location,
          R"(expected one whole object on each line, as in {{"sentence": "...", "target": "...", "gold": ["..."]}})");
    if (records.size() == max_rows) throw Error("{} has more rows than the limit of {}", file, max_rows);
    records.push_back({location, std::move(object)});
  };
  if (trim(text).starts_with('[')) {
    Json list = parse_json(text, {file});
    if (!list.is_array()) throw Error("{} begins a list in JSON, but is cut off or malformed", file);
    for (Json& object : list) add({file, records.size() + 1}, std::move(object));
    return records;
  }
  Location location{file};
  for (const std::string_view line : split(text, '\n')) {
    ++location.line;
    if (line.size() > max_line_bytes) throw Error(location, "the line is longer than the limit of 1 MiB");
    if (!trim(line).empty()) add(location, parse_json(trim(line), location));
  }
  return records;
}

/// Makes a table of objects that hold no list of words. Its header has the keys of all of them.
Table table_of(const std::vector<Record>& records, const std::string& file) {
  constexpr std::size_t max_keys = 1000;
  std::vector<std::string> keys;
  Table table{file, {{}}};
  for (const auto& [location, object] : records) {
    std::vector<std::string> cells;
    for (const auto& [key, value] : object.items()) {
      if (value.is_structured() || value.is_null()) continue;
      const auto column = static_cast<std::size_t>(std::ranges::find(keys, key) - keys.begin());
      if (column == max_keys) throw Error(location, "the objects have more keys than the limit of {}", max_keys);
      if (column == keys.size()) keys.push_back(key);
      cells.resize(std::max(cells.size(), column + 1));
      cells[column] = value.is_string() ? value.get<std::string>() : value.dump();
      std::ranges::replace_if(cells[column], [](char sign) { return sign == '\r' || sign == '\0'; }, ' ');
    }
    table.add(location.line, std::move(cells));
  }
  table.lines.front() = {0, keys, keys.size()};
  if (keys.empty()) table.lines.clear();
  return table;
}

/// Returns the value whose key scores highest, or null if no key scores.
const Json* best_value(const Json& object,
                       const std::function<int(const std::string& heading, const Json& value)>& confidence,
                       const Location& location) {
  std::multimap<int, std::string, std::greater<>> keys;
  for (const auto& [key, value] : object.items()) keys.emplace(confidence(heading_of(key), value), key);
  if (keys.empty() || keys.begin()->first == 0) return nullptr;
  if (keys.count(keys.begin()->first) > 1)
    throw Error(location, "'{}' and '{}' could hold the same thing; keep one", keys.begin()->second,
                std::next(keys.begin())->second);
  return &object.at(keys.begin()->second);
}

/// Returns the value as the text of a cell.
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
      row.words.push_back(item.is_null() ? "" : text_of(item, location));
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
  const std::string stem = stem_of(heading_of(key));
  const bool is_said_of_row = names_metadata(stem) && !std::ranges::all_of(value, &Json::is_number);
  if (!value.is_structured() || is_said_of_row || (has_words && kind_named(stem))) return;
  const bool is_numbers = std::ranges::all_of(value, &Json::is_number);
  if (value.is_array() ? !is_numbers : !has_words)
    throw Error(location, "the list '{}' would be ignored; keep one list, or name that of the words under 'columns'",
                key);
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

/// Returns the confidence that a key names a part. The user's choice, if there is one, overrides the usual names.
int confidence_for(const std::string& heading, const std::string& chosen, int (*names)(std::string_view)) {
  if (chosen.empty()) return names(heading);
  return heading == heading_of(chosen) ? 1 : 0;
}

/// A list whose name suits the wanted kind, gold or predictions, is preferred to one whose name suits the other.
int confidence_of_words(const std::string& heading, const Json& value, const RowFormat& format) {
  if (!format.columns.words.empty()) return heading == heading_of(format.columns.words.front()) ? 2 : 0;
  if (!names_words(heading) && !(heading == "word" && value.is_structured())) return 0;
  return kind_named(heading).value_or(format.kind) == format.kind ? 2 : 1;
}

Row row_of(const Record& record, const RowFormat& format) {
  const auto& [location, object] = record;
  const auto value_for = [&](const std::string& chosen, int (*names)(std::string_view)) {
    const auto confidence = [&](const std::string& heading, const Json& own) {
      return own.is_structured() || own.is_null() ? 0 : confidence_for(heading, chosen, names);
    };
    return best_value(object, confidence, location);
  };
  const auto text_for = [&](const std::string& chosen, int (*names)(std::string_view), const char* part) {
    const Json* value = value_for(chosen, names);
    std::string text = value == nullptr ? "" : text_of(*value, location);
    if (text.empty())
      throw Error(location, "the object has no '{}'; name its key with {}", part, format.columns_setting(part, "KEY"));
    return text;
  };
  const ColumnChoice& choice = format.columns;
  Row row{location.line, text_for(choice.sentence, names_sentence, "sentence"),
          text_for(choice.target, names_target, "target")};
  if (const Json* offset = value_for(choice.offset, names_offset))
    row.offset = offset->is_string() ? text_of(*offset, location) : offset->dump();

  const Json* words = best_value(
      object, [&](const std::string& heading, const Json& own) { return confidence_of_words(heading, own, format); },
      location);
  for (const auto& [key, value] : object.items()) {
    if (!choice.words.empty() || std::ranges::count(choice.ignore, key) > 0) continue;
    if (&value != words) {
      require_ignorable(key, value, words != nullptr, location);
    } else if (confidence_of_words(heading_of(key), value, format) == 1) {
      throw Error(location, "these words are named '{}', but are read as {}; choose them with {}", key,
                  format.kind == WordKind::gold ? "gold" : "predictions", format.columns_setting("words", key));
    }
  }
  if (words != nullptr) read_words(*words, row, location);
  return row;
}

bool holds_list(const Record& record) {
  return std::any_of(record.object.items().begin(), record.object.items().end(), [](const auto& item) {
    const std::string stem = stem_of(heading_of(item.key()));
    return item.value().is_array() ? !names_metadata(stem) : item.value().is_object() && names_words(stem);
  });
}

}  // namespace

bool is_json(std::string_view text) {
  const std::size_t quote = text.find_first_not_of("[{ \t\n");
  return quote != std::string_view::npos && text[quote] == '"' &&
         text.substr(0, quote).find('{') != std::string_view::npos;
}

RowFile parse_json_rows(std::string_view text, const std::string& file, const RowFormat& format, Reporter& reporter) {
  const std::vector<Record> records = parse_records(text, file);
  if (std::ranges::none_of(records, holds_list)) return rows_of_table(table_of(records, file), format, reporter);
  RowFile rows{.name = file, .has_plain_cells = true, .has_lists = true};
  for (const Record& record : records) rows.rows.push_back(row_of(record, format));
  return rows;
}

}  // namespace lexgrid
