#include "harness/cli/sweeps.h"

#include "core/text.h"
#include "harness/cli/grid_run.h"
#include "harness/cli/superseding_watch.h"
#include "harness/config/document.h"
#include "harness/plan/cell_record.h"
#include "harness/plan/planner.h"
#include "harness/plan/provenance.h"
#include "harness/run/outcome.h"
#include "results/store/lease.h"
#include "results/store/run_reader.h"

namespace lexgrid {
namespace {

/// Asks for the file's cells again if the merge has superseded a run whose key the file still has. What arrived was
/// then older than what was here. Returns false where the file is not that of the experiment.
bool restore_file(Database& database, const std::filesystem::path& file, const std::string& name) {
  const Node document = load_document(file, {});
  const bool with_stand_ins = experiment_name(document, file, false) != name;
  if (experiment_name(document, file, with_stand_ins) != name) return false;
  const Experiment experiment = make_experiment({file, document, false, with_stand_ins});
  Reporter quiet;
  const Plan plan = make_plan(experiment, {InputOptions::Downloads::none}, quiet);

  std::map<std::string, bool> is_latest;
  for (const StoredRun& run : RunReader(database).runs()) {
    if (run.labels.experiment == name && !run.error) is_latest[run.key] |= run.latest;
  }
  Request request = request_of(plan, current_invocation("lexgrid merge", file), true);
  std::vector<std::size_t> finished;
  for (std::size_t place = 0; place < plan.cells.size(); ++place) {
    if (is_latest.contains(plan.cells[place].key)) finished.push_back(place);
    if (!is_at_hand(plan, plan.cells[place])) request.points[place].contents.clear();
  }
  if (std::ranges::all_of(finished, [&](std::size_t place) { return is_latest.at(plan.cells[place].key); }))
    return true;
  record_request(database, request);
  RunWriter writer(database, request.asker, experiment.metrics);
  record_reuse(plan, finished, writer);
  return true;
}

}  // namespace

SweepFolder sweep_folder(const Arguments& arguments, const std::string& experiment) {
  return arguments.has("folder") ? SweepFolder(arguments.text("folder")) : SweepFolder::of_experiment(experiment);
}

SweepFolder named_sweep(const std::string& operand) {
  std::vector folders{SweepFolder(operand)};
  if (!std::filesystem::is_directory(operand)) {
    const Node document = load_document(operand, {});
    folders = {SweepFolder::of_experiment(experiment_name(document, operand, false)),
               SweepFolder::of_experiment(experiment_name(document, operand, true))};
  }
  const std::string usual = folders.front().path();
  std::erase_if(folders, [](const SweepFolder& folder) {
    return !exists(folder.path() / "submissions") && !exists(folder.path() / "shards");
  });
  if (folders.empty()) throw Error("{} holds no sweep; name the folder that 'submit' or 'run --shard' printed", usual);
  if (folders.size() > 1) {
    throw Error("{} has two sweeps; name {} or {}", operand, proximate(folders.front().path()).string(),
                proximate(folders.back().path()).string());
  }
  return folders.front();
}

void merge_and_report(const std::filesystem::path& path, const std::function<Merged(Database&)>& merge,
                      Reporter& reporter) {
  const Lease lease(path);
  Database database(path, Database::Mode::create);
  const SupersedingWatch watch{RunReader(database)};
  const Merged merged = merge(database);
  for (const auto& superseded : watch.newly_superseded()) {
    for (const std::filesystem::path& file : RunReader(database).experiment_files()) {
      // A file that has gone, or cannot be planned, leaves the order of arrival to decide.
      if (Outcome<bool>([&] { return restore_file(database, file, superseded.first); }).take()) break;
    }
  }
  fmt::print("added {} to {}\n", counted(merged.added, "run"), path.string());
  if (merged.differing > 0) {
    reporter.warn(fmt::format("{} had other hits than here, as rounding on another device can cause; {} keeps its own",
                              counted(merged.differing, "run"), path.string()));
  }
  watch.report(reporter);
}

}  // namespace lexgrid
