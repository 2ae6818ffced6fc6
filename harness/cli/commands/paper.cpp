#include "harness/cli/paper_files.h"
#include "harness/present/grid_paper.h"

namespace lexgrid {
namespace {

int paper(const Arguments& arguments, Reporter& reporter) {
  const Database database(arguments.text("db"), Database::Mode::existing);
  const RunReader reader(database);
  const Paper defined = load_paper(arguments.operands.front(), arguments.has("stand-ins"), reader, reporter);
  return make_paper(defined, reader, arguments, reporter);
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
