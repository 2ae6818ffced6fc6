#include <algorithm>
#include <set>

#include <fmt/ranges.h>

#include "core/text.h"
#include "harness/cli/selection.h"
#include "results/store/run_editor.h"

namespace lexgrid {
namespace {

int delete_chosen(const Arguments& arguments, Reporter& reporter) {
  StoredRuns stored(arguments, reporter);
  const RunReader& reader = stored.reader();
  const std::vector<StoredRun> runs = stored.chosen(arguments.operands);
  std::map<std::string, std::set<std::string>> experiments;
  for (const StoredRun& run : reader.runs()) experiments[run.id].insert(run.labels.experiment);
  for (const StoredRun& run : runs) {
    fmt::print("{}{} on {}, of {}\n", run.id, run.name.empty() ? "" : " (" + run.name + ')', run.data_name,
               fmt::join(experiments[run.id], " and "));
  }
  const auto is_explicit = [&](const std::string& reference) {
    constexpr std::size_t shortest_id = 6;
    return std::ranges::any_of(runs, [&](const StoredRun& run) {
      return run.name == reference || (reference.size() >= shortest_id && run.key.starts_with(reference));
    });
  };
  if ((arguments.operands.empty() || !std::ranges::all_of(arguments.operands, is_explicit)) && !arguments.has("yes")) {
    throw Error("nothing is deleted yet; add --yes to delete {}", counted(runs.size(), "run"));
  }
  delete_runs(stored.database(), pointers_to(runs));
  fmt::print("deleted {}\n", counted(runs.size(), "run"));
  return 0;
}

}  // namespace

Command delete_command() {
  return {.name = "delete",
          .operands = "[RUN...]",
          .most_operands = any_number,
          .summary = "Delete runs, from every experiment that shares them.",
          .example = "5524928c5ccb",
          .options =
              presentation_options(Presentation::listing, {{"yes", "",
                                                            "Confirm the deletion. This is not needed for runs given "
                                                            "by name, or by at least six characters of their id."}}),
          .run = delete_chosen,
          .file = FileOperand::if_named};
}

}  // namespace lexgrid
