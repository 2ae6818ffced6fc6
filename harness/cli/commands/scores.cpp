#include "harness/cli/selection.h"
#include "results/analysis/score_export.h"

namespace lexgrid {
namespace {

int scores(const Arguments& arguments, Reporter& reporter) {
  const StoredRuns stored(arguments, reporter);
  const std::vector<Metric> metrics =
      arguments.has("metrics") ? parse_metrics(arguments.text("metrics")) : stored.paper().plain_table.spec.metrics;
  fmt::print("{}", scores_as_json(stored.reader(), stored.selected(), metrics));
  return 0;
}

}  // namespace

Command scores_command() {
  return {.name = "scores",
          .summary = "Print the labels, marks and unrounded scores of stored runs as JSON.",
          .example = "mine.yaml --metrics ACC@1,MAP@3",
          .options = presentation_options(Presentation::listing, {metrics_option()}),
          .run = scores,
          .file = FileOperand::first};
}

}  // namespace lexgrid
