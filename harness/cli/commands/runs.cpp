#include <algorithm>

#include "harness/cli/output.h"
#include "harness/cli/selection.h"
#include "results/tables/sheet.h"

namespace lexgrid {
namespace {

int runs(const Arguments& arguments, Reporter& reporter) {
  const StoredRuns stored(arguments, reporter);
  const std::vector<StoredRun> selected = stored.selected();
  std::vector<TextRow> rows(selected.size() + 1);
  for (const char* label : {"run", "name", "experiment", "dataset", "model", "context", "candidates", "filter",
                            "ranker", "post_filter", "precision", "tag"}) {
    const auto has_value = [&](const StoredRun& run) {
      const std::string value = label_of(run, {label});
      return !value.empty() && (value != full_precision || label != std::string("precision"));
    };
    if (!arguments.has("json") && std::ranges::none_of(selected, has_value)) continue;
    rows.front().emplace_back(label);
    for (std::size_t i = 0; i < selected.size(); ++i) rows[i + 1].push_back(label_of(selected[i], {label}));
  }
  rows.front().emplace_back("status");
  for (std::size_t i = 0; i < selected.size(); ++i) {
    const StoredRun& run = selected[i];
    rows[i + 1].push_back(fmt::format("{}{}{}", run.error ? "failed" : "finished",
                                      run.labels.stand_ins.empty() ? "" : ", with stand-ins",
                                      run.latest ? "" : ", superseded"));
  }
  print_listing(rows, arguments);
  return 0;
}

}  // namespace

Command runs_command() {
  std::vector<Option> options = presentation_options(Presentation::listing);
  options.push_back(json_option());
  return {.name = "runs",
          .summary = "List stored runs with their ids.",
          .example = "--where context=copy",
          .options = options,
          .run = runs,
          .file = FileOperand::first};
}

}  // namespace lexgrid
