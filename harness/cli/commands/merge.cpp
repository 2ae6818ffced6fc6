#include <algorithm>

#include "core/text.h"
#include "harness/cli/sweeps.h"
#include "harness/config/document.h"
#include "results/store/run_reader.h"

namespace lexgrid {
namespace {

void warn_of_holes(const SweepFolder& sweep, const std::set<std::string>& finished, Reporter& reporter) {
  const std::set<std::string> asked = sweep.asked_keys();
  const auto holes = std::ranges::count_if(asked, [&](const std::string& key) { return !finished.contains(key); });
  if (holes == 0) return;
  reporter.warn(fmt::format("{} lacks {} of its {}, which failed or are yet to run", proximate(sweep.path()).string(),
                            holes, counted(asked.size(), "cell")));
}

int merge(const Arguments& arguments, Reporter& reporter) {
  std::vector<SweepFolder> sweeps;
  std::vector<std::filesystem::path> databases;
  for (const std::filesystem::path operand : arguments.operands) {
    const bool is_sweep = is_directory(operand) || operand.extension() == ".yaml" || operand.extension() == ".yml" ||
                          find_experiment(operand) != operand;
    if (is_sweep) {
      sweeps.push_back(named_sweep(operand));
    } else {
      if (const auto damage = damage_of(operand)) throw Error("{}", *damage);
      databases.push_back(operand);
    }
  }
  std::filesystem::path target = arguments.has("db") ? arguments.text("db") : database_option().default_value;
  if (!arguments.has("db") && !sweeps.empty()) {
    if (const auto submissions = sweeps.front().submissions(); !submissions.empty())
      target = submissions.front().database;
  }
  const auto merge_all = [&](Database& database) {
    Merged merged;
    for (const SweepFolder& sweep : sweeps) merged += sweep.merge_into(database, reporter);
    for (const auto& other : databases) merged += merge_into(database, other);
    const std::set<std::string> finished = RunReader(database).finished_keys();
    for (const SweepFolder& sweep : sweeps) warn_of_holes(sweep, finished, reporter);
    return merged;
  };
  merge_and_report(target, merge_all, reporter);
  return 0;
}

}  // namespace

Command merge_command() {
  return {
      .name = "merge",
      .operands = "SOURCE...",
      .least_operands = 1,
      .most_operands = any_number,
      .summary = "Add the runs of sweeps, or of other databases, to a database. Merging them again changes nothing.",
      .example = "sweeps/mine colleague.db",
      .options = {{"db", "FILE",
                   "The database to add to. Default: the one that the sweep was submitted for, else lexgrid.db"}},
      .run = merge};
}

}  // namespace lexgrid
