#include "datasets/submission.h"
#include "harness/cli/command.h"
#include "results/run_reader.h"

namespace lexgrid {
namespace {

int export_run(const Arguments& arguments, Reporter& reporter) {
  const Database database(arguments.text("db"), Database::Mode::existing);
  const RunReader reader(database);
  const StoredRun run = reader.finished_run(arguments.operands.front());
  if (run.labels.row_limit > 0)
    reporter.warn(fmt::format("this run covers only the first {} rows", run.labels.row_limit));

  if (!run.labels.stand_ins.empty()) reporter.warn("this run has stand-ins: " + run.labels.stand_ins);

  const Dataset dataset = reader.dataset(run);
  const auto predictions = reader.predictions(run);
  for (std::size_t i = 0; i < predictions.size(); ++i)
    fmt::print("{}", submission_line(dataset.instances.at(i), predictions[i]));
  return 0;
}

}  // namespace

Command export_command() {
  return {.name = "export",
          .operands = "RUN",
          .least_operands = 1,
          .most_operands = 1,
          .summary = "Print a run's predictions in the official submission format.",
          .options = {database_option()},
          .run = export_run};
}

}  // namespace lexgrid
