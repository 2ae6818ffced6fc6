#include "results/tables/score_table.h"

#include <algorithm>
#include <set>

#include <fmt/ranges.h>

#include "core/error.h"
#include "core/text.h"
#include "results/tables/arrangement.h"
#include "results/tables/data_means.h"
#include "results/tables/marks.h"
#include "results/tables/score_entries.h"

namespace lexgrid {
namespace {

std::string join_shown(const Layout::Key& key) {
  std::vector<std::string> shown;
  for (const std::string& value : key) shown.push_back(value.empty() ? "-" : value);
  return fmt::to_string(fmt::join(shown, ", "));
}

void append_once(std::vector<std::string>& sentences, std::span<const std::string> more) {
  for (const std::string& sentence : more) add_once(sentences, sentence);
}

class ScoreTable {
 public:
  ScoreTable(const RunReader& reader, std::span<const StoredRun> runs, const TableSpec& spec,
             const Leaderboards& boards)
      : spec_(spec),
        names_(spec.style.names),
        arranged_(reader, runs, spec, boards),
        layout_(arranged_.layout),
        entries_(reader, placed_systems(layout_), spec, arranged_.metrics, boards),
        baseline_name_(spec.style.for_print ? name_of_baseline() : "") {
    for (const ScoredSystem* system : placed_systems(layout_)) {
      if (system->parts.empty()) shown_.push_back(*system);
    }
    for (const auto& [digest, board] : boards) {
      const auto is_on_its_data = [&](const ScoredSystem& system) { return system.run().dataset_digest == digest; };
      if (board.parts.empty() && std::ranges::any_of(shown_, is_on_its_data)) boards_.push_back(&board);
    }
  }

  bool has_baseline() const { return entries_.tests().has_baseline(); }

  Sheet sheet() const {
    Sheet made{title(), describe_shared(shown_, layout_.shown, layout_.apart, names_), columns()};
    for (const Layout::Row& row : layout_.rows) made.rows.push_back(row_of(row));
    if (is_tested()) {
      made.notes.push_back(fmt::format(
          "* Above or below the baseline at p < {}: paired {} test, with Holm's correction for each metric.",
          spec_.testing.resampling.alpha, spec_.testing.test_name()));
    }
    append_once(made.notes, entries_.tests().warnings());
    append_once(made.notes, entries_.doubts());
    append_once(made.notes, explanations());
    for (const Leaderboard* board : boards_) add_once(made.notes, board->warning);
    add_once(made.notes, hidden_differences());
    made.notes.push_back(spec_.style.legend(made.columns));
    made.signature = spec_.style.signature(shown_, resampling_method(), spec_.testing.resampling);
    made.print = {names_.of(shown_.front().data_name()), caption(made), legend()};
    return made;
  }

 private:
  bool is_tested() const { return !entries_.tests().method().empty(); }

  std::string resampling_method() const {
    return is_tested() || !spec_.intervals ? entries_.tests().method() : "intervals";
  }

  /// The labels of a cell's row and column, without its data.
  std::string name_of_cell(const Layout::Row& row, std::size_t column) const {
    Layout::Key parts;
    const auto add = [&](const Layout::Key& key, const Fields& fields) {
      for (std::size_t i = 0; i < fields.size(); ++i) {
        if (fields[i].is_data() || key[i].empty()) continue;
        parts.push_back(with_field(names_.heading(fields[i]), key[i]));
      }
    };
    add(row.group, layout_.group_fields);
    add(row.labels, layout_.row_fields);
    add(layout_.columns[column], spec_.columns);
    return join_shown(parts);
  }

  /// It is empty unless the baseline has one name on all datasets, which no other system has.
  std::string name_of_baseline() const {
    std::set<std::string> own;
    std::set<std::string> others;
    for (const Layout::Row& row : layout_.rows) {
      for (std::size_t i = 0; i < row.cells.size(); ++i) {
        if (row.cells[i] != nullptr && row.cells[i]->oracle == no_oracle)
          (entries_.tests().is_baseline(*row.cells[i]) ? own : others).insert(name_of_cell(row, i));
      }
    }
    return own.size() == 1 && !others.contains(*own.begin()) ? *own.begin() : "";
  }

  std::vector<std::string> each_dataset(const std::function<std::string(const StoredRun&)>& describe) const {
    std::vector<std::string> data;
    for (const ScoredSystem& system : shown_) add_once(data, describe(system.run()));
    return data;
  }

  bool has_only_bounds() const { return std::ranges::count(spec_.oracles, no_oracle) == 0; }

  std::string title() const {
    std::set<std::string> experiments;
    for (const ScoredSystem& system : shown_) {
      if (system.run().origin != Origin::quoted) experiments.insert(system.run().labels.experiment);
    }
    return fmt::format("{}{}{}", has_only_bounds() ? "Oracle bounds, not results, for " : "",
                       experiments.size() == 1 ? names_.of(*experiments.begin()) + " on " : "",
                       fmt::join(each_dataset(describe_data), "; "));
  }

  std::vector<SheetColumn> columns() const {
    std::vector<SheetColumn> made;
    for (const Field& field : layout_.row_fields) made.push_back({names_.heading(field)});
    if (spec_.has_bounds()) made.push_back({names_.heading("oracle")});
    for (const Layout::Key& key : layout_.columns) {
      const std::string group = join_shown(key);
      std::ranges::move(spec_.style.columns(spec_.metrics, group), std::back_inserter(made));
      if (spec_.ranks) made.push_back({names_.of("Rank"), group, true});
    }
    return made;
  }

  SheetRow row_of(const Layout::Row& row) const {
    SheetRow made{.group = join_shown(row.group)};
    for (const std::string& label : row.labels) made.entries.push_back({label});
    const std::size_t width = spec_.metrics.size() + (spec_.ranks ? 1 : 0);
    made.entries.resize(row.labels.size() + row.cells.size() * width);
    std::vector<Caveats*> holders;
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      const ScoredSystem* system = row.cells[i];
      if (system == nullptr) continue;
      const auto own = std::span(made.entries).subspan(row.labels.size() + i * width, width);
      std::ranges::move(entries_.of(*system), own.begin());
      for (Entry& entry : own.first(spec_.metrics.size())) {
        holders.push_back(&(entry.caveats = system->caveats));
        if (baseline_name_.empty() && entries_.tests().is_baseline(*system))
          entry.caveats.push_back({"baseline", "The baseline of the tests.", "Baseline."});
      }
      for (const StoredRun* run : system->runs) add_once(made.runs, run->id);
    }
    made.caveats = take_shared(holders);
    return made;
  }

  /// The sentences that the notes and the caption share.
  std::vector<std::string> explanations() const {
    std::vector<std::string> made;
    if (spec_.mean != DataMean::none) made.push_back(describe_mean(spec_.mean));
    if (spec_.differences && has_baseline())
      made.push_back(fmt::format("In parentheses is the difference from {}, before rounding.", baseline()));
    if (spec_.intervals)
      made.push_back(
          fmt::format("In brackets is the {:g}% bootstrap interval.", 100 * (1 - spec_.testing.resampling.alpha)));
    if (std::ranges::any_of(shown_, [](const ScoredSystem& system) { return system.run().cut_to != nullptr; }))
      made.emplace_back("Imported runs are scored on the same rows as the others.");
    for (const Leaderboard* board : boards_)
      add_once(made,
               fmt::format("Rank is by {}, for each run alone among the entries of {}.", board->metric, board->task));
    return made;
  }

  /// A user who has named the systems knows what they differ in.
  std::string hidden_differences() const { return spec_.names_systems() ? "" : describe_hidden(layout_); }

  std::string baseline() const { return baseline_name_.empty() ? "the baseline" : fmt::format("“{}”", baseline_name_); }

  std::vector<std::string> caption(const Sheet& sheet) const {
    const auto data = each_dataset([&](const StoredRun& run) { return cite_data(run, names_); });
    std::vector<std::string> made{fmt::format("{}{} on {}.", has_only_bounds() ? "Oracle bounds" : "Scores",
                                              cite_shared(shown_, layout_.shown, layout_.apart, names_),
                                              list_in_words(data))};
    const auto any_entry = [&](bool Entry::* is_so) {
      return std::ranges::any_of(sheet.rows,
                                 [&](const SheetRow& row) { return std::ranges::any_of(row.entries, is_so); });
    };
    if (any_entry(&Entry::best)) {
      made.push_back(fmt::format("The best{} is in bold{}.", data.size() > 1 ? " on each dataset" : "",
                                 any_entry(&Entry::second_best) ? ", and the second best underlined" : ""));
    }
    append_once(made, explanations());
    if (is_tested()) made.push_back(cite_tests(spec_.testing));
    made.push_back(spec_.style.legend(sheet.columns));
    return made;
  }

  std::vector<std::string> legend() const {
    std::vector<std::string> made;
    if (is_tested())
      made.push_back(fmt::format("* Differs from {} (p < {}).", baseline(), spec_.testing.resampling.alpha));
    append_once(made, entries_.tests().warnings());
    append_once(made, entries_.doubts());
    for (const Leaderboard* board : boards_) add_once(made, board->warning);
    add_once(made, hidden_differences());
    return made;
  }

  const TableSpec& spec_;
  const DisplayNames& names_;
  Arrangement arranged_;
  const Layout& layout_;
  ScoreEntries entries_;
  /// Where it is not empty, the legend names the baseline, which then needs no mark.
  std::string baseline_name_;
  /// Those that stand in a cell, other than the means over datasets.
  std::vector<ScoredSystem> shown_;
  /// The leaderboards of their data.
  std::vector<const Leaderboard*> boards_;
};

/// The pooled leaderboard applies only to a pooled mean over its own test sets, and no others.
void keep_pooled_if_it_applies(Leaderboards& boards, std::span<const StoredRun> runs, const TableSpec& spec) {
  const auto pooled = boards.find(pooled_leaderboard);
  if (pooled == boards.end()) return;
  std::set<std::string> digests;
  for (const StoredRun& run : runs) digests.insert(run.dataset_digest);
  if (spec.mean != DataMean::pooled || digests != pooled->second.parts) boards.erase(pooled);
}

/// An entry of the pooled leaderboard has its place as the mean of a row, so it gets blank scores wherever a test set's
/// own leaderboard lacks it.
void add_quoted_runs(const Leaderboards& boards, std::vector<StoredRun>& runs) {
  const auto pooled = boards.find(pooled_leaderboard);
  for (const auto& [digest, board] : boards) {
    if (!board.parts.empty()) continue;
    runs.insert(runs.end(), board.entries.begin(), board.entries.end());
    if (pooled == boards.end()) continue;
    for (const StoredRun& entry : pooled->second.entries) {
      if (board.entry_named(entry.name) == nullptr)
        runs.emplace_back(blank_entry(board.task, board.entries.front())).name = entry.name;
    }
  }
}

/// Where the tables are on several datasets, each shows those of the metrics that its rule has.
TableSpec with_defined_metrics(TableSpec spec, ScoringRule rule) {
  std::erase_if(spec.metrics, [&](const Metric& metric) { return !metric.is_defined_by(rule); });
  return spec;
}

}  // namespace

std::vector<Sheet> score_tables(const RunReader& reader, std::vector<StoredRun> runs, const TableSpec& spec,
                                Leaderboards leaderboards) {
  for (const Fields& fields : {spec.rows, spec.columns, spec.groups.value_or(Fields())}) {
    for (const Field& field : fields) require_known(field, runs);
  }
  for (const Ordering& ordering : spec.order) require_known(ordering.field, runs);
  keep_pooled_if_it_applies(leaderboards, runs, spec);
  if (spec.quotes) add_quoted_runs(leaderboards, runs);
  name_data(runs);
  tell_names_apart(runs);
  if (!spec.systems.empty()) keep_named_runs(runs, spec.systems);
  keep_pooled_if_it_applies(leaderboards, runs, spec);

  const bool is_one_table = lays_out(spec, "dataset") || lays_out(spec, "language");
  std::vector<std::vector<StoredRun>> blocks;
  std::map<std::string, std::size_t> places;
  for (StoredRun& run : runs) {
    const auto [place, is_new] = places.try_emplace(is_one_table ? "" : run.data_name, blocks.size());
    if (is_new) blocks.emplace_back();
    blocks[place->second].push_back(std::move(run));
  }
  std::vector<Sheet> sheets;
  bool any_baseline = false;
  for (const auto& block : blocks) {
    const TableSpec own = for_runs(blocks.size() > 1 ? with_defined_metrics(spec, shared_rule(block)) : spec, block);
    const ScoreTable table(reader, block, own, leaderboards);
    sheets.push_back(table.sheet());
    any_baseline = any_baseline || table.has_baseline();
  }
  if (!spec.baseline.empty() && !any_baseline) {
    throw Error(
        "the baseline '{}' is not among the runs that have scores in this table; a bound cannot be the baseline",
        spec.baseline);
  }
  return sheets;
}

}  // namespace lexgrid
