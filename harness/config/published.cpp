#include "harness/config/published.h"

#include <algorithm>

#include "core/text.h"
#include "harness/config/cell_pattern.h"
#include "harness/config/keys.h"
#include "metrics/oracle.h"

namespace lexgrid {
namespace {

const Node& required(const Node& mapping, const char* key, const char* owner) {
  const Node* value = mapping.find(key);
  if (value == nullptr) throw Error(mapping.location, "{} needs the key '{}'", owner, key);
  return *value;
}

double parse_share(const Node& item, std::string_view what) {
  const auto number = parse_number<double>(item.scalar(what));
  if (number >= 0.0 && number <= 1.0) return number.value_or(0);
  throw Error(item.location, "{} must be a number from 0 to 1, such as .4959, not '{}'", what, item.text);
}

std::vector<std::string> parse_notes(const Node& owner, const char* key = "notes") {
  std::vector<std::string> notes;
  if (const Node* given = owner.find(key)) {
    for (const Node& note : given->alternatives(key)) notes.emplace_back(trim(note.scalar("a note")));
  }
  return notes;
}

std::string parse_oracle(const Node& row) {
  const Node* given = row.find("oracle");
  if (given == nullptr) return {};
  if (std::ranges::count(oracles, given->scalar("oracle"), &Oracle::name) > 0) return given->text;
  throw Error(given->location, "{}", unknown_name("oracle", given->text, names_of(oracles)));
}

std::size_t parse_rank(const Node& row) {
  const Node* given = row.find("rank");
  if (given == nullptr) return 0;
  const std::size_t rank = parse_number<std::size_t>(given->scalar("rank")).value_or(0);
  if (rank == 0) throw Error(given->location, "a rank is a whole number from 1, not '{}'", given->text);
  return rank;
}

Lead parse_lead(const Node& lead, const std::vector<PublishedRow>& rows) {
  lead.entries("a lead", {"row", "over", "metrics"});
  const auto place_of = [&](const char* key) -> std::size_t {
    const Node& name = required(lead, key, "a lead");
    const auto found = std::ranges::find(rows, name.scalar(key), &PublishedRow::name);
    if (found == rows.end()) throw Error(name.location, "{}", unknown_name("row", name.text, names_of(rows)));
    return found - rows.begin();
  };
  const Node& given = required(lead, "metrics", "a lead");
  const auto count = parse_number<std::size_t>(given.scalar("metrics"));
  if (!count || *count > extended_metrics().size()) {
    throw Error(given.location, "a lead's metrics must be a count from 0 to 51, not '{}'", given.text);
  }
  return {place_of("row"), place_of("over"), *count};
}

std::vector<std::size_t> find_cells(const Node& written, const std::vector<CellSpec>& cells, bool is_changed) {
  const CellPattern pattern(written, "entry of published");
  std::vector<std::size_t> places;
  for (std::size_t place = 0; place < cells.size(); ++place) {
    if (pattern.matches(cells[place])) places.push_back(place);
  }
  if (is_changed || places.size() == 1) return places;
  for (const Node& axis : written.children) pattern.require_in_grid(axis, cells);
  throw Error(written.location, "this describes {} of the grid; name the axes of exactly one",
              counted(places.size(), "cell"));
}

}  // namespace

Published parse_published(const Node& table, const std::vector<CellSpec>& cells, bool is_changed) {
  table.entries("published", published_keys().names);
  Published published{required(table, "source", "published").scalar("source"),
                      parse_share(required(table, "tolerance", "published"), "the tolerance"),
                      parse_metric_list(required(table, "metrics", "published")),
                      parse_notes(table),
                      {}};
  for (const Node& row : required(table, "rows", "published").entries("rows")) {
    row.entries("a published row", published_row_keys().names);
    std::vector<double> values;
    const Node& given = required(row, "values", "a published row");
    for (const Node& value : given.alternatives("values")) values.push_back(parse_share(value, "a published value"));
    if (values.size() != published.metrics.size()) {
      throw Error(given.location, "the row has {} for {}", counted(values.size(), "value"),
                  counted(published.metrics.size(), "metric"));
    }
    published.rows.push_back({row.key, find_cells(required(row, "cell", "a published row"), cells, is_changed),
                              parse_oracle(row), std::move(values), parse_notes(row), parse_notes(row, "stand_ins"),
                              parse_rank(row)});
  }
  if (const Node* leads = table.find("leads")) {
    for (const Node& lead : leads->alternatives("leads")) published.leads.push_back(parse_lead(lead, published.rows));
  }
  return published;
}

}  // namespace lexgrid
