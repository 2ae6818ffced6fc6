#include <algorithm>

#include "harness/cli/output.h"
#include "harness/cli/selection.h"
#include "harness/plan/provenance.h"
#include "harness/present/grid_paper.h"
#include "results/statistics/choice.h"

namespace lexgrid {
namespace {

Selection trials_to_choose_from(const RunReader& reader, const Arguments& arguments, Reporter& reporter) {
  Presentation listing{Presentation::listing};
  if (!arguments.operands.empty())
    listing.selection =
        load_paper(arguments.operands.front(), arguments.has("stand-ins"), reader, reporter).plain_table.selection;
  return with_arguments(listing, arguments).selection;
}

std::vector<Sheet> on_development(const RunReader& reader, Selection selection, const Arguments& arguments,
                                  const ChoiceSpec& spec) {
  std::vector<StoredRun> test = select_runs(reader, selection);
  const Condition is_development = Condition::parse("dataset=" + arguments.text("dev"));
  std::erase_if(selection.conditions, [&](const Condition& other) { return other.field == is_development.field; });
  selection.add(is_development);
  const std::vector<StoredRun> development = select_runs(reader, selection);
  std::erase_if(test, [&](const StoredRun& run) { return is_development.holds_for(run); });
  if (test.empty())
    throw Error("all these runs are on {}; add the test set to the grid, or use --folds", arguments.text("dev"));
  return choose_on_development(reader, development, test, spec);
}

int select(const Arguments& arguments, Reporter& reporter) {
  if (arguments.has("dev") == arguments.has("folds")) throw UsageError("give either --dev DATASET or --folds K");
  if (arguments.count("folds", 1000) == 1) throw UsageError("--folds must be 2 or more");
  const SheetFormat& format = chosen_format(arguments);
  const ChoiceSpec spec{
      parse_metric(arguments.text("by")), parse_metrics(arguments.text("metrics")), {.version = program_version()}};
  const Database database(arguments.text("db"), Database::Mode::existing);
  const RunReader reader(database);
  const Selection trials = trials_to_choose_from(reader, arguments, reporter);
  print_or_write(
      format.write(arguments.has("dev") ? on_development(reader, trials, arguments, spec)
                                        : choose_by_folds(reader, select_runs(reader, trials), arguments.count("folds"),
                                                          arguments.count("seed"), spec)),
      arguments);
  return 0;
}

}  // namespace

Command select_command() {
  std::vector<Option> options{{"dev", "DATASET", "Choose on this dataset, and score on the others."},
                              {"folds", "K", "Score each of K folds with what is best on the rest."},
                              {"seed", "N", "Of the folds.", "1"},
                              {"by", "METRIC", "What the choice maximises.", "ACC@1"},
                              metrics_option(),
                              stand_in_runs_option()};
  std::ranges::move(sheet_options(), std::back_inserter(options));
  return {.name = "select",
          .operands = "[FILE]",
          .most_operands = 1,
          .summary = "Choose settings without the test data, give the held-out score, and show what mattered.",
          .example = "sweep.yaml --folds 5",
          .options = presentation_options(Presentation::listing, options),
          .run = select};
}

}  // namespace lexgrid
