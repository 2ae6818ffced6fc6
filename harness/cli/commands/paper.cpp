#include "harness/cli/paper_files.h"
#include "harness/cli/selection.h"

namespace lexgrid {
namespace {

int paper(const Arguments& arguments, Reporter& reporter) {
  Arguments with_file = arguments;
  with_file.file = arguments.operands.front();
  const StoredRuns stored(with_file, reporter);
  return make_paper(stored.paper(), stored.reader(), arguments, reporter);
}

}  // namespace

Command paper_command() {
  std::vector<Option> options = paper_options();
  options.insert(options.end(), {database_option(), stand_in_runs_option()});
  return {.name = "paper",
          .operands = "FILE",
          .least_operands = 1,
          .most_operands = 1,
          .summary = "Make every table and plot that a file defines, from the stored runs.",
          .example = "mine.yaml",
          .options = options,
          .run = paper};
}

}  // namespace lexgrid
