#include <algorithm>

#include "harness/cli/output.h"
#include "harness/cli/selection.h"
#include "results/analysis/run_diff.h"

namespace lexgrid {
namespace {

int diff(const Arguments& arguments, Reporter& reporter) {
  const SheetFormat& format = chosen_format(arguments);
  const StoredRuns stored(arguments, reporter);
  const RunReader& reader = stored.reader();
  const std::vector<StoredRun> runs = stored.named(arguments.operands);
  const Metric metric = arguments.has("metric") ? parse_metric(arguments.text("metric"))
                                                : default_metrics(shared_rule(runs), MetricUse::headline).front();
  print_or_write(format.write(diff_runs(reader, runs[0], runs[1], metric, arguments.count("instances"))), arguments);
  return 0;
}

}  // namespace

Command diff_command() {
  std::vector<Option> options = naming_options(
      {{"metric", "NAME",
        "The metric that decides which run wins an instance. Default: ACC@1, or the dataset's first metric"},
       {"instances", "N", "List this many instances that B wins, and as many that it loses.", "15"},
       {"cut", "", "Score an imported run on only the rows that the other run has."}});
  std::ranges::copy(sheet_options(), std::back_inserter(options));
  return {.name = "diff",
          .operands = "A B",
          .least_operands = 2,
          .most_operands = 2,
          .summary = "Show how two runs' configurations differ, and the instances that B wins and loses.",
          .example = "context=copy context=none",
          .options = options,
          .run = diff,
          .file = FileOperand::if_named};
}

}  // namespace lexgrid
