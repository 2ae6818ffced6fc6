#include "harness/cli/selection.h"
#include "results/score_table.h"

namespace lexgrid {
namespace {

int table(const Arguments& arguments, Reporter& /*reporter*/) {
  const auto metrics = parse_metrics(arguments.text("metrics"));
  const Database database(arguments.text("db"), Database::Mode::existing);
  const auto contents = arguments.has("bounds") ? TableContents::bounds : TableContents::scores;
  fmt::print("{}", format_score_table(RunReader(database), select_runs(database, arguments), metrics, contents));
  return 0;
}

}  // namespace

Command table_command() {
  Command command{
      .name = "table", .summary = "Print the scores of stored runs.", .options = selection_options(), .run = table};
  command.options.push_back(metrics_option());
  command.options.push_back({"bounds", "", "Print the three oracle bounds instead."});
  return command;
}

}  // namespace lexgrid
