#include "harness/cli/selection.h"
#include "results/score_table.h"
#include "results/text_table.h"

namespace lexgrid {
namespace {

int runs(const Arguments& arguments, Reporter& /*reporter*/) {
  const Database database(arguments.text("db"), Database::Mode::existing);
  std::vector<TextRow> rows{
      {"run", "experiment", "dataset", "model", "context", "candidates", "filter", "ranker", "post_filter", "status"}};
  for (const StoredRun& run : select_runs(database, arguments)) {
    const Labels& labels = run.labels;
    rows.push_back({run.id, labels.experiment, describe_dataset(labels), labels.model, labels.context,
                    std::to_string(labels.candidates), labels.filter, labels.ranker, labels.post_filter,
                    fmt::format("{}{}{}", run.error ? "failed" : "finished",
                                labels.stand_ins.empty() ? "" : ", with stand-ins", run.latest ? "" : ", superseded")});
  }
  fmt::print("{}", align_columns(rows));
  return 0;
}

}  // namespace

Command runs_command() {
  return {.name = "runs", .summary = "List stored runs with their ids.", .options = selection_options(), .run = runs};
}

}  // namespace lexgrid
