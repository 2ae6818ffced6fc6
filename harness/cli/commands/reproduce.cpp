#include <algorithm>

#include "harness/cli/grid_run.h"
#include "harness/cli/output.h"
#include "harness/cli/selection.h"
#include "harness/present/present.h"
#include "results/analysis/reproduction.h"

namespace lexgrid {
namespace {

/// Returns the indices of the published metrics that the experiment also asks for.
std::vector<std::size_t> shown_columns(const Experiment& experiment, const Published& published) {
  std::vector<std::size_t> columns;
  for (std::size_t i = 0; i < published.metrics.size(); ++i) {
    const auto is_same = [&](const Metric& metric) { return metric.name == published.metrics[i].name; };
    if (experiment.metrics.empty() || std::ranges::any_of(experiment.metrics, is_same)) columns.push_back(i);
  }
  if (columns.empty()) throw Error("none of the experiment's metrics has published values; name one under 'metrics:'");
  return columns;
}

Reproduction pair_with_runs(const Published& published, const std::vector<std::size_t>& columns, const GridRun& grid) {
  Reproduction table{published.source, published.tolerance, {}, published.notes, {}, published.leads};
  for (const std::size_t column : columns) table.metrics.push_back(published.metrics[column]);
  for (const PublishedRow& row : published.rows) {
    ReproducedRow& made =
        table.rows.emplace_back(ReproducedRow{row.name, {}, row.oracle, {}, row.notes, row.stand_ins, row.rank});
    if (row.cells.size() == 1) made.run = grid.run_of(row.cells.front());
    for (const std::size_t column : columns) made.published.push_back(row.values[column]);
  }
  return table;
}

int reproduce(const Arguments& arguments, Reporter& reporter) {
  const SheetFormat& format = chosen_format(arguments);
  const Presentation presentation =
      with_records(for_format(with_arguments({Presentation::reproduction}, arguments), format));
  const Experiment experiment = load_experiment(arguments);
  if (!experiment.published) {
    throw Error("{} has no published values; list them under 'published:', or use 'lexgrid run'",
                arguments.operands[0]);
  }
  const Published& published = *experiment.published;
  const auto columns = shown_columns(experiment, published);
  if (arguments.has("dry-run")) return print_dry_run(experiment, arguments, reporter);

  const GridRun grid(experiment, arguments, reporter);
  Reproduction table = pair_with_runs(published, columns, grid);
  try {
    if (std::ranges::any_of(published.rows, &PublishedRow::rank))
      table.leaderboards = load_leaderboards(grid.reader(), grid.runs(), false, reporter);
  } catch (const Error& error) {
    reporter.warn(fmt::format("ranks are left out: {}", error.what()));
  }
  for (const std::string& setting : arguments.texts("set"))
    table.notes.push_back(fmt::format("Run with --set {}.", setting));
  const Sheet sheet = reproduction_sheet(grid.reader(), table, presentation.spec.style);
  check_labels(presentation, reporter);
  if (format.name == "text" && !arguments.has("output")) fmt::print("\n");
  print_or_write(format_sheets({&sheet, 1}, presentation, format), arguments);
  grid.throw_if_any_failed();
  return 0;
}

}  // namespace

Command reproduce_command() {
  std::vector<Option> options{database_option(), set_option(), stand_ins_option(), dry_run_option()};
  std::ranges::copy(sheet_options(), std::back_inserter(options));
  std::ranges::copy(key_options(Presentation::reproduction), std::back_inserter(options));
  return {.name = "reproduce",
          .operands = "FILE",
          .least_operands = 1,
          .most_operands = 1,
          .summary = "Run an experiment, and print each of its published values beside ours.",
          .example = "cental/copy",
          .options = with_compute_options(options),
          .run = reproduce};
}

}  // namespace lexgrid
