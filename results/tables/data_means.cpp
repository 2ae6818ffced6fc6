#include "results/tables/data_means.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "core/error.h"

namespace lexgrid {
namespace {

using DataParts = std::map<std::string, const ScoredSystem*>;

/// The value of the data in a mean's key. No dataset or language can have it.
constexpr const char* all_data = "\n";

/// Puts `text` in the place of the first of the key's values that names data, and empties any others.
Layout::Key over_data(Layout::Key key, std::span<const Field> fields, std::string text) {
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (fields[i].is_data()) key[i] = std::exchange(text, "");
  }
  return key;
}

/// The row of the means that this row is part of. It has no cells yet.
Layout::Row mean_row(const Layout& layout, const Layout::Row& row, const std::string& title) {
  Layout::Row made{over_data(row.group, layout.group_fields, title), over_data(row.labels, layout.row_fields, title)};
  const auto labels_start = row.values.begin() + std::ssize(row.group);
  made.values = over_data({row.values.begin(), labels_start}, layout.group_fields, all_data);
  std::ranges::move(over_data({labels_start, row.values.end()}, layout.row_fields, all_data),
                    std::back_inserter(made.values));
  return made;
}

ScoredSystem mean_over(const DataParts& parts, DataMean kind) {
  const auto size_of = [&](const ScoredSystem* part) {
    return kind == DataMean::pooled ? static_cast<double>(part->run().instances) : 1;
  };
  double total = 0;
  for (const auto& [data, part] : parts) total += size_of(part);
  ScoredSystem mean = *parts.begin()->second;
  mean.runs.clear();
  mean.spreads.clear();
  std::ranges::fill(mean.scores, 0);
  for (const auto& [data, part] : parts) {
    mean.parts.push_back({part, size_of(part) / total});
    mean.runs.insert(mean.runs.end(), part->runs.begin(), part->runs.end());
    add_caveats(mean.caveats, part->caveats);
    for (std::size_t i = 0; i < mean.scores.size(); ++i) mean.scores[i] += mean.parts.back().weight * part->scores[i];
  }
  return mean;
}

/// Each mean follows the last row or column that it is over. Where the data is what they are sorted by first, all the
/// means come at the end instead.
std::size_t place_for_mean(const std::vector<Layout::Key>& keys_over_data, const Layout::Key& key, bool data_leads) {
  if (data_leads) return keys_over_data.size();
  return static_cast<std::size_t>(std::find(keys_over_data.rbegin(), keys_over_data.rend(), key).base() -
                                  keys_over_data.begin());
}

void add_mean_rows(Layout& layout, const std::string& title) {
  const bool data_leads =
      std::ranges::any_of(layout.group_fields, &Field::is_data) || layout.row_fields.front().is_data();
  std::vector<Layout::Key> keys;
  std::vector<Layout::Row> means;
  std::set<Layout::Key> seen;
  for (const Layout::Row& row : layout.rows) {
    Layout::Row mean = mean_row(layout, row, title);
    keys.push_back(mean.values);
    mean.cells.resize(row.cells.size());
    if (seen.insert(mean.values).second) means.push_back(std::move(mean));
  }
  for (Layout::Row& mean : means) {
    const auto place = static_cast<std::ptrdiff_t>(place_for_mean(keys, mean.values, data_leads));
    keys.insert(keys.begin() + place, mean.values);
    layout.rows.insert(layout.rows.begin() + place, std::move(mean));
  }
  gather_groups(layout);
}

void add_mean_columns(Layout& layout, const Fields& fields, const std::string& title) {
  std::vector<Layout::Key> keys;
  std::vector<std::pair<Layout::Key, Layout::Key>> means;
  for (std::size_t i = 0; i < layout.columns.size(); ++i) {
    Layout::Key key = over_data(layout.column_values[i], fields, all_data);
    if (std::ranges::count(keys, key) == 0) means.emplace_back(key, over_data(layout.columns[i], fields, title));
    keys.push_back(std::move(key));
  }
  for (const auto& [key, heading] : means) {
    const auto place = static_cast<std::ptrdiff_t>(place_for_mean(keys, key, fields.front().is_data()));
    keys.insert(keys.begin() + place, key);
    layout.column_values.insert(layout.column_values.begin() + place, key);
    layout.columns.insert(layout.columns.begin() + place, heading);
    for (Layout::Row& row : layout.rows) row.cells.insert(row.cells.begin() + place, nullptr);
  }
}

}  // namespace

void add_data_means(Layout& layout, const TableSpec& spec, std::deque<ScoredSystem>& means) {
  std::map<std::pair<Layout::Key, Layout::Key>, DataParts> parts;
  std::set<std::string> datasets;
  for (const Layout::Row& row : layout.rows) {
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      const ScoredSystem* cell = row.cells[i];
      if (cell == nullptr) continue;
      datasets.insert(cell->data_name());
      if (!cell->scores.empty())
        parts[{mean_row(layout, row, "").values, over_data(layout.column_values[i], spec.columns, all_data)}]
             [cell->data_name()] = cell;
    }
  }
  if (datasets.size() < 2)
    throw Error("a mean is over several datasets, and these runs are all on {}", *datasets.begin());
  std::erase_if(parts, [&](const auto& cell) { return cell.second.size() < datasets.size(); });
  if (parts.empty()) {
    throw Error(
        "no row has scores on all {} datasets, so there is no mean; give the runs that belong together one row, with "
        "--rows or --systems",
        datasets.size());
  }

  const std::string title = spec.style.names.heading(spec.mean == DataMean::macro ? "macro mean" : "pooled mean");
  if (std::ranges::any_of(layout.group_fields, &Field::is_data) ||
      std::ranges::any_of(layout.row_fields, &Field::is_data))
    add_mean_rows(layout, title);
  if (std::ranges::any_of(spec.columns, &Field::is_data)) add_mean_columns(layout, spec.columns, title);
  for (Layout::Row& row : layout.rows) {
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      const auto found = parts.find({row.values, layout.column_values[i]});
      if (found != parts.end()) row.cells[i] = &means.emplace_back(mean_over(found->second, spec.mean));
    }
  }
  std::erase_if(layout.rows, [](const Layout::Row& row) { return std::ranges::none_of(row.cells, std::identity()); });
}

std::string describe_mean(DataMean mean) {
  return mean == DataMean::macro ? "In the macro mean, each dataset counts equally."
                                 : "In the pooled mean, each instance counts equally.";
}

}  // namespace lexgrid
