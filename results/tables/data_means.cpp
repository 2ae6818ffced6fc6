#include "results/tables/data_means.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "core/error.h"
#include "core/overlap.h"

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

/// Returns an order that puts together the keys which agree on the fields before the first data field. It is stable, so
/// a mean that was added last follows the keys that it averages.
std::vector<std::size_t> order_by_start(std::span<const Layout::Key> keys, const Fields& fields) {
  const auto length = std::ranges::find_if(fields, &Field::is_data) - fields.begin();
  std::map<Layout::Key, std::size_t> places;
  std::vector<std::size_t> ranks;
  for (const Layout::Key& key : keys)
    ranks.push_back(places.try_emplace({key.begin(), key.begin() + length}, places.size()).first->second);
  std::vector<std::size_t> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t place) { return ranks[place]; });
  return order;
}

template <typename Item>
void reorder(std::vector<Item>& items, std::span<const std::size_t> order) {
  std::vector<Item> ordered;
  ordered.reserve(items.size());
  for (const std::size_t place : order) ordered.push_back(std::move(items[place]));
  items = std::move(ordered);
}

void add_mean_rows(Layout& layout, const std::string& title) {
  std::set<Layout::Key> seen;
  for (const Layout::Row& row : std::vector(layout.rows)) {
    Layout::Row mean = mean_row(layout, row, title);
    mean.cells.resize(row.cells.size());
    if (seen.insert(mean.values).second) layout.rows.push_back(std::move(mean));
  }
  if (std::ranges::none_of(layout.group_fields, &Field::is_data)) {
    std::vector<Layout::Key> labels;
    labels.reserve(layout.rows.size());
    for (const Layout::Row& row : layout.rows)
      labels.emplace_back(row.values.begin() + std::ssize(row.group), row.values.end());
    reorder(layout.rows, order_by_start(labels, layout.row_fields));
  }
  gather_groups(layout);
}

void add_mean_columns(Layout& layout, const Fields& fields, const std::string& title) {
  const std::size_t count = layout.columns.size();
  for (std::size_t i = 0; i < count; ++i) {
    Layout::Key key = over_data(layout.column_values[i], fields, all_data);
    if (std::ranges::count(layout.column_values, key) > 0) continue;
    layout.column_values.push_back(std::move(key));
    layout.columns.push_back(over_data(layout.columns[i], fields, title));
  }
  const std::vector<std::size_t> order = order_by_start(layout.column_values, fields);
  reorder(layout.column_values, order);
  reorder(layout.columns, order);
  for (Layout::Row& row : layout.rows) {
    row.cells.resize(order.size());
    reorder(row.cells, order);
  }
}

/// Returns the name of a dataset that has a sentence of an earlier one in its language, or nothing.
std::string first_overlap(const RunReader& reader, const DataParts& parts) {
  std::map<std::string, SentenceSet> seen;
  for (const auto& [data, part] : parts) {
    const std::vector<Instance> instances = reader.dataset(part->run()).instances;
    SentenceSet& earlier = seen[part->run().language];
    if (std::ranges::any_of(instances, [&](const Instance& instance) { return earlier.has(instance); })) return data;
    earlier.add(instances);
  }
  return {};
}

void require_poolable(const TableSpec& spec) {
  for (const Metric& metric : spec.metrics) {
    if (spec.mean == DataMean::pooled && metric.family->weight != nullptr)
      throw Error("{} does not count every instance once, so it cannot be pooled; take the macro mean", metric.name);
  }
}

}  // namespace

void add_data_means(const RunReader& reader, Layout& layout, const TableSpec& spec, std::deque<ScoredSystem>& means,
                    std::string title) {
  require_poolable(spec);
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
  const std::string overlapping = first_overlap(reader, parts.begin()->second);
  if (!overlapping.empty() && spec.mean == DataMean::pooled) {
    throw Error(
        "{} shares sentences with another of these datasets, which a pooled mean would count twice; take the macro "
        "mean, or choose with --dataset",
        overlapping);
  }

  if (title.empty()) title = spec.mean == DataMean::macro ? "macro mean" : "pooled mean";
  title = spec.style.names.heading(title);
  if (std::ranges::any_of(layout.group_fields, &Field::is_data) ||
      std::ranges::any_of(layout.row_fields, &Field::is_data))
    add_mean_rows(layout, title);
  if (std::ranges::any_of(spec.columns, &Field::is_data)) add_mean_columns(layout, spec.columns, title);
  for (Layout::Row& row : layout.rows) {
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      const auto found = parts.find({row.values, layout.column_values[i]});
      if (found == parts.end()) continue;
      row.cells[i] = &means.emplace_back(mean_over(found->second, spec.mean));
      means.back().parts_overlap = !overlapping.empty();
    }
  }
  std::erase_if(layout.rows, [](const Layout::Row& row) { return std::ranges::none_of(row.cells, std::identity()); });
}

void quote_pooled_scores(const Leaderboard& pooled, std::span<const Metric> metrics, std::deque<ScoredSystem>& means) {
  for (ScoredSystem& mean : means) {
    if (mean.run().origin != Origin::quoted) continue;
    const StoredRun* entry = pooled.entry_named(mean.run().name);
    for (std::size_t i = 0; i < metrics.size(); ++i) {
      const bool is_published = entry != nullptr && entry->quoted_scores.contains(metrics[i].name);
      mean.scores[i] = is_published ? entry->quoted_scores.at(metrics[i].name) : NAN;
    }
  }
}

std::string describe_mean(DataMean mean) {
  return mean == DataMean::macro ? "In the macro mean, each dataset counts equally."
                                 : "In the pooled mean, each instance counts equally.";
}

}  // namespace lexgrid
