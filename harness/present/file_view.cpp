#include "harness/present/file_view.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "core/io/process.h"
#include "core/text.h"
#include "harness/config/cell_settings.h"
#include "harness/plan/cell_record.h"
#include "harness/plan/planner.h"

namespace lexgrid {
namespace {

/// A cell's labels, less its experiment and its number of rows.
auto point_of(const Labels& labels) {
  return std::tuple(labels.dataset, labels.model, labels.context, labels.filter, labels.ranker, labels.post_filter,
                    labels.candidates, labels.stand_ins, labels.precision);
}

/// The stored runs, by what they hold and by where they stand in one experiment.
class StoredCells {
 public:
  StoredCells(const RunReader& reader, std::string experiment)
      : runs_(reader.runs()), experiment_(std::move(experiment)) {
    for (const StoredRun& run : runs_) {
      if (run.origin != Origin::grid) continue;
      // Another experiment's run answers a cell too, but not its pilot or its failure.
      if (is_own(run) || (!run.error && run.labels.row_limit == 0)) by_contents_.emplace(run.contents, &run);
      if (!is_own(run)) continue;
      const StoredRun*& last = by_point_[point_of(run.labels)];
      if (last == nullptr || run.latest || !last->latest) last = &run;
    }
  }

  const std::vector<StoredRun>& all() const { return runs_; }
  bool is_own(const StoredRun& run) const { return run.origin == Origin::grid && run.labels.experiment == experiment_; }

  /// Prefers a run that no later one has replaced after its failure, then one on more rows, then the one under the
  /// cell's own labels.
  const StoredRun* with_contents(const Cell& cell) const {
    const auto merit = [&](const StoredRun* run) {
      const bool is_alike = is_own(*run) && point_of(run->labels) == point_of(cell.labels);
      return std::tuple(!run->error || run->latest, run->labels.row_limit == 0, run->labels.row_limit, is_alike,
                        is_own(*run));
    };
    const StoredRun* best = nullptr;
    for (auto [found, end] = by_contents_.equal_range(cell.contents); found != end; ++found) {
      if (best == nullptr || merit(found->second) > merit(best)) best = found->second;
    }
    return best;
  }

  const StoredRun* last_at(const Cell& cell) const {
    const auto found = by_point_.find(point_of(cell.labels));
    return found == by_point_.end() ? nullptr : found->second;
  }

 private:
  std::vector<StoredRun> runs_;
  std::string experiment_;
  std::multimap<std::string_view, const StoredRun*> by_contents_;
  std::map<decltype(point_of({})), const StoredRun*> by_point_;
};

/// The first of the cell's inputs that is at hand and is not what the run had. Empty where none is.
std::string changed_input(const Plan& plan, const Cell& cell, const StoredRun& run, const RunReader& reader) {
  if (run.generator_labels() != cell.generator_labels) return "the members of " + cell.labels.model;
  const auto recorded = reader.input_digests(run);
  for (const auto& [name, digest] : feature_digests(cell_settings(cell.spec, plan.stand_ins))) {
    if (recorded.contains(name) && recorded.at(name) != digest) return name;
  }
  for (const Input* input : inputs_of(plan, cell)) {
    // A generator and a trained file have digests that follow from those of other inputs.
    if (!input->is_at_hand() || input->training || input->path.empty()) continue;
    const bool is_dataset = input == cell.dataset.get();
    const auto then = recorded.find(is_dataset ? recorded_name(*cell.dataset) : input->description);
    const std::string& now = is_dataset ? cell.dataset->whole_digest : input->digest;
    if (then != recorded.end() && then->second != now) return input->description;
  }
  // Models with the same contents share a pass, which goes by the name of the first.
  for (const std::size_t place : cell.passes) {
    const Input& model = *plan.passes[place].model;
    const auto is_same = [&](const auto& input) { return input.second == model.digest; };
    if (model.is_at_hand() && !model.path.empty() && recorded.size() > 1 && std::ranges::none_of(recorded, is_same))
      return cell.labels.model;
  }
  return {};
}

StoredRun as_run_of(const Cell& cell, StoredRun run) {
  const std::size_t row_limit = run.labels.row_limit;
  run.labels = cell.labels;
  run.labels.row_limit = row_limit;
  run.latest = true;
  // A failed run has stored no data to take its language from.
  if (run.error) run.language = cell.spec.dataset->format.language;
  return run;
}

void warn_of_lost_cells(const StoredCells& stored, const FileView& view, const std::string& file, Reporter& reporter) {
  std::set<std::int64_t> unshown;
  for (const StoredRun& run : stored.all()) {
    if (stored.is_own(run) && run.latest && !run.error) unshown.insert(run.result);
  }
  for (const StoredRun& run : view.runs) unshown.erase(run.result);
  if (unshown.empty()) return;
  reporter.warn(fmt::format("the grid of {} lacks {}, left out here; '--experiment {}' in the file's place takes all",
                            file, counted(unshown.size(), "stored run"), for_shell(view.experiment)));
}

}  // namespace

FileView view_of(const Experiment& experiment, const std::string& file, const std::string& command,
                 const RunReader& reader, Reporter& reporter) {
  Reporter quiet;
  const Plan plan = make_plan(experiment, {InputOptions::Downloads::none}, quiet);
  const StoredCells stored(reader, experiment.name);
  FileView view{.experiment = experiment.name, .command = command, .chosen_on = experiment.chosen_on};
  std::size_t from_record = 0;
  for (const Cell& cell : plan.cells) {
    const bool has_key = is_at_hand(plan, cell);
    const StoredRun* current = has_key ? stored.with_contents(cell) : nullptr;
    const StoredRun* found = current != nullptr ? current : stored.last_at(cell);
    if (found == nullptr) continue;
    StoredRun& run = view.runs.emplace_back(as_run_of(cell, *found));
    if (current == nullptr) run.changed_input = changed_input(plan, cell, *found, reader);
    // The file's names hold at once. A run that is out of date keeps its settings, since its pool may have changed.
    if (run.changed_input.empty()) run.settings = cell_settings(cell.spec, plan.stand_ins);
    if (current != nullptr) continue;
    if (run.changed_input.empty() && has_key) run.changed_input = "their data or to lexgrid's methods";
    if (run.changed_input.empty() && !found->latest) run.changed_input = "an input that a later run has recorded";
    from_record += run.changed_input.empty() ? 1 : 0;
  }

  warn_of_lost_cells(stored, view, file, reporter);
  if (view.runs.size() < plan.cells.size() &&
      std::ranges::any_of(stored.all(), [&](auto& run) { return stored.is_own(run); }))
    reporter.warn(fmt::format("{} has {} not yet run", file, counted(plan.cells.size() - view.runs.size(), "cell")));
  const auto absent = std::ranges::find_if(plan.inputs, [](const auto& input) { return !input->is_at_hand(); });
  if (from_record > 0 && absent != plan.inputs.end()) {
    reporter.note(fmt::format("some inputs are not at hand, such as {}, so the record stands unchecked for {}",
                              (*absent)->description, counted(from_record, "cell")));
  }
  return view;
}

}  // namespace lexgrid
