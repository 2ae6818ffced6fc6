#include "harness/cli/sweeps.h"

#include "core/text.h"
#include "harness/config/document.h"
#include "results/lease.h"
#include "results/run_reader.h"

namespace lexgrid {

SweepFolder sweep_folder(const Arguments& arguments, const std::string& experiment) {
  return arguments.has("folder") ? SweepFolder(arguments.text("folder")) : SweepFolder::of_experiment(experiment);
}

SweepFolder named_sweep(const std::string& operand) {
  namespace fs = std::filesystem;
  const SweepFolder folder =
      fs::is_directory(operand)
          ? SweepFolder(operand)
          : SweepFolder::of_experiment(experiment_name(load_document(operand, {}), operand, false));
  if (!fs::exists(folder.path() / "submissions") && !fs::exists(folder.path() / "shards"))
    throw Error("{} holds no sweep; name the folder that 'submit' or 'run --shard' printed", folder.path().string());
  return folder;
}

void merge_and_report(const std::filesystem::path& path, const std::function<Merged(Database&)>& merge,
                      Reporter& reporter) {
  const Lease lease(path);
  Database database(path, Database::Mode::create);
  const std::size_t superseded_before = RunReader(database).count_superseded();
  const Merged merged = merge(database);
  fmt::print("added {} to {}\n", counted(merged.added, "run"), path.string());
  if (merged.differing > 0) {
    reporter.warn(fmt::format("{} had other hits than here, as rounding on another device can cause; {} keeps its own",
                              counted(merged.differing, "run"), path.string()));
  }
  if (const std::size_t superseded = RunReader(database).count_superseded(); superseded > superseded_before) {
    reporter.warn(
        fmt::format("{} of the runs are superseded by later ones under the same names; 'table --all' shows them",
                    superseded - superseded_before));
  }
}

}  // namespace lexgrid
