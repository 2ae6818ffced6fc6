#include "results/tables/layout.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <set>

#include <fmt/ranges.h>

#include "core/error.h"
#include "core/text.h"

namespace lexgrid {
namespace {

using Key = Layout::Key;

void append(Fields& fields, const Fields& more) {
  fields.insert(fields.end(), more.begin(), more.end());
}

bool is_among(const Fields& fields, const Field& field) {
  return std::ranges::find(fields, field) != fields.end();
}

std::vector<const StoredRun*> first_runs(std::span<const ScoredSystem> systems) {
  std::vector<const StoredRun*> runs;
  for (const ScoredSystem& system : systems) runs.push_back(&system.run());
  return runs;
}

bool varies(std::span<const ScoredSystem> systems, const Field& field) {
  const std::string first = value_of(systems.front().run(), field);
  return std::ranges::any_of(systems,
                             [&](const ScoredSystem& system) { return value_of(system.run(), field) != first; });
}

/// Whether the fields leave no doubt about the data of any cell.
bool tells_data_apart(std::span<const ScoredSystem> systems, const Fields& shown) {
  if (is_among(shown, {"dataset"})) return true;
  std::map<std::string, std::string> by_language;
  return std::ranges::all_of(systems, [&](const ScoredSystem& system) {
    const StoredRun& run = system.run();
    const std::string language = is_among(shown, {"language"}) ? run.language : "";
    return by_language.try_emplace(language, run.data_name).first->second == run.data_name;
  });
}

Fields default_rows(std::span<const ScoredSystem> systems, const TableSpec& spec, const Layout& layout) {
  if (spec.names_systems()) return {};
  const auto runs = first_runs(systems);
  Fields rows = varying_fields(runs, method_fields(), layout.apart);
  std::erase_if(rows, [&](const Field& field) { return is_among(layout.shown, field); });
  const bool has_ids = spec.show_ids && spec.columns.empty() && !spec.over_seeds && spec.mean == DataMean::none;
  const auto any_of_grid = std::ranges::any_of(runs, [](const StoredRun* run) { return run->origin == Origin::grid; });
  const bool any_other = std::ranges::any_of(runs, [](const StoredRun* run) { return run->origin != Origin::grid; });
  const bool needs_label = any_other ? !is_among(rows, {"model"}) : rows.empty() && !has_ids;
  if (any_of_grid && needs_label && !is_among(layout.shown, {"model"})) rows.insert(rows.begin(), {"model"});
  if (any_of_grid && rows.empty() && !has_ids) rows.push_back({"ranker"});
  const auto is_named = [](const StoredRun* run) { return run->origin == Origin::grid && !run->name.empty(); };
  if (!any_of_grid || (spec.columns.empty() && std::ranges::any_of(runs, is_named)))
    rows.insert(rows.begin(), {"name"});
  if (has_ids) rows.insert(rows.begin(), {"run"});
  return rows;
}

/// Imported and quoted runs have no method, so their name stands under the first of its fields.
std::optional<Field> field_for_names(const Fields& shown) {
  if (is_among(shown, {"name"})) return std::nullopt;
  const auto found =
      std::ranges::find_if(shown, [](const Field& field) { return is_among(method_fields(), {field.label}); });
  return found == shown.end() ? std::nullopt : std::optional(*found);
}

/// Numbers compare as numbers.
std::partial_ordering compare_values(const std::string& first, const std::string& second) {
  const auto number = [](const std::string& text) {
    const double value = parse_number<double>(text).value_or(INFINITY);
    return std::isnan(value) ? INFINITY : value;
  };
  return std::pair(number(first), first) <=> std::pair(number(second), second);
}

class Builder {
 public:
  Builder(std::span<ScoredSystem> systems, const TableSpec& spec, std::span<const Metric> metrics)
      : systems_(systems), spec_(spec), metrics_(metrics), groups_(spec.groups.value_or(Fields())) {
    if (groups_by_experiment(spec) && varies(systems, {"experiment"})) groups_ = {{"experiment"}};
    for (const Fields& fields : {spec.rows, spec.columns, groups_}) append(layout_.shown, fields);
    layout_.apart = layout_.shown;
    if (spec.over_seeds) append(layout_.apart, seed_fields());
    layout_.row_fields = spec.rows.empty() ? default_rows(systems, spec, layout_) : spec.rows;
    if (spec.names_systems() && !is_among(layout_.shown, {"name"})) layout_.row_fields.push_back({"name"});
    if (!tells_data_apart(systems, layout_.shown)) layout_.row_fields.push_back({"dataset"});
    layout_.shown = layout_.row_fields;
    append(layout_.shown, spec.columns);
    append(layout_.shown, groups_);
    layout_.group_fields = groups_;
    names_under_ = field_for_names(layout_.shown);
  }

  Layout build() && {
    std::map<Key, std::size_t> rows;
    std::map<Key, std::size_t> columns;
    std::map<std::pair<std::size_t, std::size_t>, std::vector<ScoredSystem*>> cells;
    const DisplayNames& names = spec_.style.names;
    const bool row_for_each = spec_.rows.empty() && spec_.columns.empty() && !spec_.names_systems();
    for (ScoredSystem& system : systems_) {
      // Rows and columns are told apart by their values, even where two have been given the same display name.
      const std::size_t next = layout_.rows.size();
      Key values = group_of(system, {});
      std::ranges::move(key_of(system, layout_.row_fields), std::back_inserter(values));
      const std::size_t row = row_for_each ? next : rows.try_emplace(values, next).first->second;
      if (row == next)
        layout_.rows.push_back({group_of(system, names), key_of(system, layout_.row_fields, names), {}, values});
      const auto [column, is_new] = columns.try_emplace(key_of(system, spec_.columns), columns.size());
      if (is_new) {
        layout_.columns.push_back(heading_of(system, spec_.columns, names));
        layout_.column_values.push_back(column->first);
      }
      cells[{row, column->second}].push_back(&system);
    }
    for (Layout::Row& row : layout_.rows) row.cells.resize(columns.size());
    for (const auto& [place, rivals] : cells) layout_.rows[place.first].cells[place.second] = choose(rivals);
    for (const Ordering& ordering : std::views::reverse(spec_.order)) sort_rows(ordering);
    gather_groups(layout_);
    return std::move(layout_);
  }

 private:
  Key key_of(const ScoredSystem& system, const Fields& fields, const DisplayNames& names = {}) const {
    const StoredRun& run = system.run();
    Key key;
    for (const Field& field : fields) {
      if (field.label == "name" && !system.name.empty()) {
        key.push_back(names.of(system.name));
      } else {
        key.push_back(run.origin != Origin::grid && field == names_under_ ? names.of(run.name)
                                                                          : names.of(run, field, layout_.apart));
      }
    }
    return key;
  }

  /// Over a column or a group, nothing says what a bare number is, so a paper gives its field too.
  Key heading_of(const ScoredSystem& system, const Fields& fields, const DisplayNames& names) const {
    Key key = key_of(system, fields, names);
    for (std::size_t i = 0; i < key.size() && names.short_names; ++i)
      key[i] = with_field(names.heading(fields[i]), key[i]);
    return key;
  }

  Key group_of(const ScoredSystem& system, const DisplayNames& names) const {
    Key key = heading_of(system, groups_, names);
    if (!system.group.empty()) key.push_back(system.group);
    return key;
  }

  ScoredSystem* choose(const std::vector<ScoredSystem*>& rivals) const {
    if (rivals.size() == 1) return rivals.front();
    if (!spec_.best) throw_crowded(rivals);
    ScoredSystem* best = *std::ranges::max_element(
        rivals, {}, [](const ScoredSystem* system) { return system->scores.empty() ? -1 : system->scores.front(); });
    const auto scored =
        std::ranges::count_if(rivals, [](const ScoredSystem* system) { return !system->scores.empty(); });
    if (scored > 1) best->caveats.push_back(chosen_caveat(1, static_cast<std::size_t>(scored), metrics_.front().name));
    if (scored > 0 && scored < std::ssize(rivals)) {
      best->caveats.push_back({"failed", fmt::format("{} of the {} runs for this cell failed.",
                                                     std::ssize(rivals) - scored, rivals.size())});
    }
    return best;
  }

  [[noreturn]] void throw_crowded(const std::vector<ScoredSystem*>& rivals) const {
    std::vector<const StoredRun*> runs;
    runs.reserve(rivals.size());
    for (const ScoredSystem* rival : rivals) runs.push_back(&rival->run());
    Fields differing = varying_fields(runs, method_fields(), layout_.apart);
    if (differing.empty()) differing = varying_fields(runs, Fields{{"experiment"}});
    if (differing.empty()) differing = {{"run"}};
    Key place = key_of(*rivals.front(), layout_.shown);
    std::erase(place, "");
    throw Error("{} runs fall in the cell '{}', and differ in {}. Add that to --rows, narrow it with --where, or {}",
                runs.size(), fmt::join(place, ", "), list_fields(differing),
                differ_in_seeds_alone(runs) ? "average them with --mean-over-seeds" : "keep the best with --best");
  }

  /// By the first column for a metric. A row without that score comes last.
  void sort_rows(const Ordering& ordering) {
    const double sign = ordering.descending ? -1 : 1;
    if (ordering.metric) {
      const auto place = std::ranges::find(metrics_, ordering.metric->name, &Metric::name) - metrics_.begin();
      std::ranges::stable_sort(layout_.rows, {}, [&](const Layout::Row& row) {
        const ScoredSystem* system = row.cells.front();
        const double score = system == nullptr || system->scores.empty() ? NAN : system->scores[place];
        // Ours are floored, so that a run is level with its own row of a leaderboard.
        if (std::isnan(score)) return double{INFINITY};
        return sign * (spec_.quotes && system->run().origin != Origin::quoted ? floor_score(score) : score);
      });
      return;
    }
    std::map<const ScoredSystem*, std::string> values;
    for (const ScoredSystem& system : systems_) values[&system] = value_of(system.run(), ordering.field);
    const auto before = [&](const std::string& first, const std::string& second) {
      return ordering.descending ? compare_values(second, first) < 0 : compare_values(first, second) < 0;
    };
    std::ranges::stable_sort(layout_.rows, before, [&](const Layout::Row& row) -> const std::string& {
      return values.at(*std::ranges::find_if(row.cells, std::identity()));
    });
  }

  std::span<ScoredSystem> systems_;
  const TableSpec& spec_;
  std::span<const Metric> metrics_;
  Fields groups_;
  std::optional<Field> names_under_;
  Layout layout_;
};

}  // namespace

bool lays_out(const TableSpec& spec, const std::string& label) {
  return is_among(spec.rows, {label}) || is_among(spec.columns, {label}) ||
         is_among(spec.groups.value_or(Fields()), {label});
}

bool groups_by_experiment(const TableSpec& spec) {
  return !spec.groups && spec.rows.empty() && spec.columns.empty() && spec.order.empty() && spec.top == 0 &&
         !spec.names_systems();
}

Layout lay_out(std::span<ScoredSystem> systems, const TableSpec& spec, std::span<const Metric> metrics) {
  return Builder(systems, spec, metrics).build();
}

void gather_groups(Layout& layout) {
  std::map<Key, std::size_t> places;
  for (const Layout::Row& row : layout.rows) places.try_emplace(row.group, places.size());
  std::ranges::stable_sort(layout.rows, {}, [&](const Layout::Row& row) { return places.at(row.group); });
}

std::vector<const ScoredSystem*> placed_systems(const Layout& layout) {
  std::vector<const ScoredSystem*> placed;
  for (const Layout::Row& row : layout.rows)
    std::ranges::copy_if(row.cells, std::back_inserter(placed), std::identity());
  return placed;
}

std::string describe_hidden(const Layout& layout) {
  std::vector<const StoredRun*> runs;
  for (const ScoredSystem* system : placed_systems(layout)) runs.push_back(&system->run());
  Fields hidden = varying_fields(runs, method_fields(), layout.apart);
  std::erase_if(hidden, [&](const Field& field) { return is_among(layout.shown, field); });
  return hidden.empty() ? "" : fmt::format("The runs also differ in {}.", list_fields(hidden));
}

}  // namespace lexgrid
