#include <algorithm>

#include "harness/cli/grid_run.h"
#include "harness/cli/model_analysis.h"
#include "harness/cli/selection.h"
#include "results/analysis.h"

namespace lexgrid {
namespace {

int analyze(const Arguments& arguments, Reporter& reporter) {
  Runtime runtime = make_runtime(arguments, reporter);
  const Database database(arguments.text("db"), Database::Mode::existing);
  const RunReader reader(database);
  const StoredRun run = finished_run(reader, arguments);
  const Dataset dataset = reader.dataset(run);
  fmt::print("{}", describe_run(run));
  for (const std::string& section : {analyze_gold(dataset), analyze_candidates(reader, run, dataset)}) {
    if (!section.empty()) fmt::print("\n{}", section);
  }
  if (arguments.has("no-models")) return 0;
  const Predictions predictions = reader.predictions(run);
  for (const auto part : {analyze_forms, analyze_levels}) {
    std::fflush(stdout);  // Each may take minutes.
    if (const std::string section = part(dataset, predictions, arguments, runtime); !section.empty()) {
      fmt::print("\n{}", section);
    }
  }
  return 0;
}

}  // namespace

Command analyze_command() {
  std::vector<Option> options =
      naming_options({{"no-models", "", "Leave out the forms and the levels, which run models."}});
  std::ranges::copy(model_analysis_options(), std::back_inserter(options));
  return {.name = "analyze",
          .operands = "RUN",
          .least_operands = 1,
          .most_operands = 1,
          .summary = "Count a run's sources of error: multiword gold, filters, agreement, wrong forms and levels.",
          .example = "context=copy --no-models",
          .options = with_compute_options(options),
          .run = analyze};
}

}  // namespace lexgrid
