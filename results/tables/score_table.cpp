#include "results/tables/score_table.h"

#include <algorithm>
#include <set>

#include <fmt/ranges.h>

#include "core/error.h"
#include "core/text.h"
#include "results/tables/baseline_marks.h"
#include "results/tables/layout.h"

namespace lexgrid {
namespace {

/// The deciding metric, then all others that the table needs.
std::vector<Metric> metrics_to_read(const TableSpec& spec) {
  std::vector<Metric> metrics{spec.deciding_metric()};
  const auto add = [&](const Metric& metric) {
    if (std::ranges::count(metrics, metric.name, &Metric::name) == 0) metrics.push_back(metric);
  };
  std::ranges::for_each(spec.metrics, add);
  for (const Ordering& ordering : spec.order) add(ordering.metric.value_or(metrics.front()));
  if (spec.ranks) add(parse_metric("ACC@1"));
  return metrics;
}

std::string join_shown(const Layout::Key& key) {
  std::vector<std::string> shown;
  for (const std::string& value : key) shown.push_back(value.empty() ? "-" : value);
  return fmt::to_string(fmt::join(shown, ", "));
}

/// Moves the caveats that hold for each of the row's scores from them to the row.
void lift_shared_caveats(SheetRow& row, const std::vector<std::size_t>& places) {
  const auto is_shared = [&](const Caveat& caveat) {
    return std::ranges::all_of(
        places, [&](std::size_t place) { return std::ranges::count(row.entries[place].caveats, caveat) > 0; });
  };
  std::ranges::copy_if(row.entries[places.front()].caveats, std::back_inserter(row.caveats), is_shared);
  for (const std::size_t place : places) {
    std::erase_if(row.entries[place].caveats,
                  [&](const Caveat& caveat) { return std::ranges::count(row.caveats, caveat) > 0; });
  }
}

class ScoreTable {
 public:
  ScoreTable(const RunReader& reader, std::span<const StoredRun> runs, const TableSpec& spec,
             const Leaderboards& boards)
      : spec_(spec),
        boards_(boards),
        metrics_(metrics_to_read(spec)),
        systems_(make_systems(runs, spec.over_seeds, groups_by_experiment(spec) || lays_out(spec, "experiment"))) {
    score_systems(reader, systems_, metrics_);
    if (spec.top > 0) keep_top(systems_, spec.top, metrics_.front().name);
    layout_ = lay_out(systems_, spec, metrics_);
    for (const Layout::Row& row : layout_.rows) {
      for (const System* cell : row.cells) {
        if (cell != nullptr) placed_.push_back(cell);
      }
    }
    if (has_bounds()) add_bounds(reader);
    if (!spec.baseline.empty()) tests_ = BaselineMarks(reader, placed_, spec);
    for (const System* system : placed_) note_best(*system);
  }

  bool is_tested() const { return !tests_.method().empty(); }

  Sheet sheet() const {
    std::vector<System> shown;
    shown.reserve(placed_.size());
    for (const System* system : placed_) shown.push_back(*system);
    const Style& style = spec_.style;
    Sheet made{title(), describe_shared(shown, layout_.shown, layout_.apart, style.names), columns()};
    for (const Layout::Row& row : layout_.rows) made.rows.push_back(row_of(row));
    made.notes = notes();
    made.signature = style.signature(shown, tests_.method(), spec_.testing.resampling);
    return made;
  }

 private:
  bool has_bounds() const { return spec_.oracles != std::vector<std::string>{no_oracle}; }

  std::size_t place_of(const std::string& metric) const {
    return static_cast<std::size_t>(std::ranges::find(metrics_, metric, &Metric::name) - metrics_.begin());
  }

  /// A bound belongs to the run that its own scores have put in the cell.
  void add_bounds(const RunReader& reader) {
    bounds_.reserve(placed_.size() * spec_.oracles.size());
    std::vector<Layout::Row> rows;
    for (const Layout::Row& row : layout_.rows) {
      for (const std::string& oracle : spec_.oracles) {
        Layout::Row made = row;
        made.labels.push_back(spec_.style.names.of(oracle));
        for (System*& cell : made.cells) {
          if (cell == nullptr || oracle == no_oracle) continue;
          const Caveats own = cell->caveats;
          cell = cell->run().origin == Origin::quoted ? nullptr : &bounds_.emplace_back(cell->runs, oracle);
          if (cell != nullptr) add_caveats(cell->caveats, own);
        }
        if (std::ranges::any_of(made.cells, std::identity())) rows.push_back(std::move(made));
      }
    }
    layout_.rows = std::move(rows);
    score_systems(reader, bounds_, metrics_);
  }

  /// The best is judged as it is printed, so that equal figures are equally bold.
  void note_best(const System& system) {
    if (system.scores.empty()) return;
    auto& [count, highest] = best_[system.run().data_name];
    ++count;
    highest.resize(metrics_.size());
    for (std::size_t i = 0; i < metrics_.size(); ++i) {
      highest[i] = std::max(highest[i], parse_number<double>(spec_.style.entry(system, i).text).value_or(0));
    }
  }

  std::string title() const {
    std::set<std::string> experiments;
    std::vector<std::string> data;
    for (const System* system : placed_) {
      if (system->run().origin != Origin::quoted) experiments.insert(system->run().labels.experiment);
      const std::string described = describe_data(system->run());
      if (std::ranges::find(data, described) == data.end()) data.push_back(described);
    }
    const bool only_bounds = std::ranges::find(spec_.oracles, no_oracle) == spec_.oracles.end();
    return fmt::format("{}{}{}", only_bounds ? "Oracle bounds, not results, for " : "",
                       experiments.size() == 1 ? spec_.style.names.of(*experiments.begin()) + " on " : "",
                       fmt::join(data, "; "));
  }

  std::vector<SheetColumn> columns() const {
    const DisplayNames& names = spec_.style.names;
    std::vector<SheetColumn> made;
    for (const Field& field : layout_.row_fields) made.push_back({names.of(field.name())});
    if (has_bounds()) made.push_back({names.of("oracle")});
    for (const Layout::Key& key : layout_.columns) {
      const std::string group = join_shown(key);
      for (const Metric& metric : spec_.metrics) made.push_back({spec_.style.heading(metric), group, true});
      if (spec_.ranks) made.push_back({names.of("Rank"), group, true});
    }
    return made;
  }

  Entry score_entry(const System& system, std::size_t metric) const {
    const std::size_t place = place_of(spec_.metrics[metric].name);
    Entry entry = spec_.style.entry(system, place);
    if (entry.text.empty() || system.oracle != no_oracle) return entry;
    const auto& [count, highest] = best_.at(system.run().data_name);
    entry.best = count > 1 && parse_number<double>(entry.text) == highest[place];
    tests_.mark(system, metric, entry);
    return entry;
  }

  Entry rank_entry(const System& system) const {
    const auto board = boards_.find(system.run().dataset_digest);
    if (board == boards_.end() || system.scores.empty() || system.oracle != no_oracle) return {};
    const double lift = system.is_inexact() ? score_rounding : 0;
    return {std::to_string(board->second.rank_of(system.scores[place_of("ACC@1")] + lift))};
  }

  SheetRow row_of(const Layout::Row& row) const {
    SheetRow made{.group = join_shown(row.group)};
    for (const std::string& label : row.labels) made.entries.push_back({label});
    std::vector<std::size_t> firsts;
    for (const System* system : row.cells) {
      const std::size_t first = made.entries.size();
      made.entries.resize(first + spec_.metrics.size() + (spec_.ranks ? 1 : 0));
      if (system == nullptr) continue;
      for (std::size_t i = 0; i < spec_.metrics.size(); ++i) made.entries[first + i] = score_entry(*system, i);
      if (spec_.ranks) made.entries.back() = rank_entry(*system);
      made.entries[first].caveats = system->caveats;
      add_caveats(made.entries[first].caveats, tests_.caveats_for(*system));
      firsts.push_back(first);
      for (const StoredRun* run : system->runs) {
        if (!run->id.empty()) made.runs.push_back(run->id);
      }
    }
    lift_shared_caveats(made, firsts);
    for (const std::size_t first : firsts) {
      for (std::size_t i = 1; i < spec_.metrics.size(); ++i)
        made.entries[first + i].caveats = made.entries[first].caveats;
    }
    return made;
  }

  std::vector<std::string> notes() const {
    std::vector<std::string> made = tests_.notes();
    if (std::string hidden = describe_hidden(layout_); !hidden.empty()) made.push_back(std::move(hidden));
    if (spec_.ranks) made.emplace_back("Rank is by ACC@1, for each run alone among the entries of TSAR-2022.");
    made.push_back(spec_.style.legend(spec_.metrics));
    return made;
  }

  const TableSpec& spec_;
  const Leaderboards& boards_;
  std::vector<Metric> metrics_;
  std::vector<System> systems_;
  std::vector<System> bounds_;
  Layout layout_;
  /// Those of `systems_` that stand in a cell.
  std::vector<const System*> placed_;
  BaselineMarks tests_;
  /// By data: how many systems have scores, and the highest of each metric.
  std::map<std::string, std::pair<std::size_t, std::vector<double>>> best_;
};

}  // namespace

std::vector<Sheet> score_tables(const RunReader& reader, std::vector<StoredRun> runs, const TableSpec& spec,
                                const Leaderboards& leaderboards) {
  for (const Fields& fields : {spec.rows, spec.columns, spec.groups.value_or(Fields())}) {
    for (const Field& field : fields) require_known(field, runs);
  }
  for (const Ordering& ordering : spec.order) require_known(ordering.field, runs);
  for (const auto& [digest, board] : leaderboards) {
    if (spec.quotes) runs.insert(runs.end(), board.entries.begin(), board.entries.end());
  }
  name_data(runs);
  tell_names_apart(runs);

  const bool is_one_table = lays_out(spec, "dataset") || lays_out(spec, "language");
  std::vector<std::vector<StoredRun>> blocks;
  std::map<std::string, std::size_t> places;
  for (StoredRun& run : runs) {
    const auto [place, is_new] = places.try_emplace(is_one_table ? "" : run.data_name, blocks.size());
    if (is_new) blocks.emplace_back();
    blocks[place->second].push_back(std::move(run));
  }
  std::vector<Sheet> sheets;
  bool any_tested = false;
  for (const auto& block : blocks) {
    const ScoreTable table(reader, block, spec, leaderboards);
    sheets.push_back(table.sheet());
    any_tested = any_tested || table.is_tested();
  }
  if (!spec.baseline.empty() && !any_tested) {
    throw Error("the baseline '{}' is not among the runs that have scores in this table", spec.baseline);
  }
  return sheets;
}

}  // namespace lexgrid
