#include "harness/cli/selection.h"
#include "results/store/run_editor.h"

namespace lexgrid {
namespace {

int rename(const Arguments& arguments, Reporter& reporter) {
  const bool remove = arguments.has("remove");
  if (remove != (arguments.operands.size() == 1)) throw UsageError("give either a NAME or --remove");
  StoredRuns stored(arguments, reporter);
  const RunReader& reader = stored.reader();
  const StoredRun run = stored.named({arguments.operands.data(), 1}).front();
  const std::string name = remove ? "" : arguments.operands[1];
  if (remove && run.origin == Origin::imported)
    throw Error("an imported run is known by its name alone, so it must have one");
  if (!remove) check_run_name(name, run.key, run.dataset_digest, reader.runs());
  rename_run(stored.database(), run, name);
  fmt::print("run {} {}\n", run.id, remove ? "has no name" : fmt::format("is named '{}'", name));
  return 0;
}

}  // namespace

Command rename_command() {
  return {.name = "rename",
          .operands = "RUN NAME",
          .least_operands = 1,
          .most_operands = 2,
          .summary = "Give a run a name, by which commands find it and tables show it.",
          .example = "5524928c5ccb baseline",
          .options = naming_options({{"remove", "", "Remove the run's name instead."}}),
          .run = rename,
          .file = FileOperand::if_named};
}

}  // namespace lexgrid
