#include <nlohmann/json.hpp>

#include "core/text.h"
#include "results/tables/sheet.h"

namespace lexgrid {
namespace {

using Json = nlohmann::ordered_json;

Json describe(const Caveats& caveats) {
  Json marks = Json::array();
  for (const Caveat& caveat : caveats) marks.push_back({{"kind", caveat.kind}, {"note", caveat.note}});
  return marks;
}

Json number_in(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  if (text.ends_with('%')) text.remove_suffix(1);
  if (const auto whole = parse_number<std::int64_t>(text)) return *whole;
  const auto number = parse_number<double>(text);
  return number ? Json(*number) : Json();
}

Json describe(const Entry& entry, const SheetColumn& column) {
  Json cell{{"text", entry.text}};
  if (column.numeric) cell["value"] = number_in(entry.text);
  if (!entry.spread.empty()) cell["sd"] = number_in(entry.spread);
  if (entry.p_value) cell["p"] = *entry.p_value;
  if (entry.significant) cell["significant"] = true;
  if (entry.best) cell["best"] = true;
  if (entry.second_best) cell["second_best"] = true;
  if (!entry.difference.empty()) cell["difference"] = number_in(entry.difference);
  if (!entry.low.empty()) cell["interval"] = {number_in(entry.low), number_in(entry.high)};
  if (!entry.caveats.empty()) cell["marks"] = describe(entry.caveats);
  return cell;
}

std::string dump(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// Rows are written one at a time, each on a line.
std::string json_of(const Sheet& sheet) {
  Json columns = Json::array();
  for (const SheetColumn& column : sheet.columns) {
    columns.push_back({{"name", column.name}, {"group", column.group}, {"numeric", column.numeric}});
  }
  std::string text = dump({{"title", sheet.title},
                           {"subtitle", sheet.subtitle},
                           {"signature", sheet.signature},
                           {"notes", sheet.notes},
                           {"columns", columns}});
  text.back() = ',';
  text += "\"rows\":[";
  for (const SheetRow& row : sheet.rows) {
    Json cells = Json::array();
    for (std::size_t i = 0; i < row.entries.size(); ++i) cells.push_back(describe(row.entries[i], sheet.columns[i]));
    text += &row == sheet.rows.data() ? "\n" : ",\n";
    text +=
        dump({{"group", row.group}, {"runs", row.runs}, {"marks", describe(row.caveats)}, {"cells", std::move(cells)}});
  }
  return text + "]}";
}

}  // namespace

std::string to_json(std::span<const Sheet> sheets) {
  std::string text = R"({"format":1,"tables":[)";
  for (const Sheet& sheet : sheets) text += (&sheet == sheets.data() ? "\n" : ",\n") + json_of(sheet);
  return text + "]}\n";
}

}  // namespace lexgrid
