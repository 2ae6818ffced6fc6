#include "harness/cli/sweeps.h"

#include "core/text.h"
#include "harness/cli/superseding_watch.h"
#include "harness/config/document.h"
#include "results/lease.h"
#include "results/run_reader.h"

namespace lexgrid {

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
  fmt::print("added {} to {}\n", counted(merged.added, "run"), path.string());
  if (merged.differing > 0) {
    reporter.warn(fmt::format("{} had other hits than here, as rounding on another device can cause; {} keeps its own",
                              counted(merged.differing, "run"), path.string()));
  }
  watch.report(reporter);
}

}  // namespace lexgrid
