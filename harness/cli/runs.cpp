#include <algorithm>

#include "harness/cli/selection.h"
#include "results/text_table.h"

namespace lexgrid {
namespace {

int runs(const Arguments& arguments, Reporter& /*reporter*/) {
  const Database database(arguments.text("db"), Database::Mode::existing);
  const std::vector<StoredRun> selected = selected_runs(RunReader(database), arguments);
  std::vector<TextRow> rows(selected.size() + 1);
  for (const char* label : {"run", "name", "experiment", "dataset", "model", "context", "candidates", "filter",
                            "ranker", "post_filter", "precision", "tag"}) {
    const auto has_value = [&](const StoredRun& run) {
      const std::string value = value_of(run, {label});
      return !value.empty() && (value != full_precision || label != std::string("precision"));
    };
    if (std::ranges::none_of(selected, has_value)) continue;
    rows.front().emplace_back(label);
    for (std::size_t i = 0; i < selected.size(); ++i) rows[i + 1].push_back(value_of(selected[i], {label}));
  }
  rows.front().emplace_back("status");
  for (std::size_t i = 0; i < selected.size(); ++i) {
    const StoredRun& run = selected[i];
    rows[i + 1].push_back(fmt::format("{}{}{}", run.error ? "failed" : "finished",
                                      run.labels.stand_ins.empty() ? "" : ", with stand-ins",
                                      run.latest ? "" : ", superseded"));
  }
  fmt::print("{}", align_columns(rows));
  return 0;
}

}  // namespace

Command runs_command() {
  return {.name = "runs",
          .summary = "List stored runs with their ids.",
          .options = presentation_options(Presentation::listing),
          .run = runs};
}

}  // namespace lexgrid
