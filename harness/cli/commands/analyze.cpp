#include <algorithm>
#include <array>
#include <cstdio>
#include <utility>

#include "core/text.h"
#include "harness/cli/grid_run.h"
#include "harness/cli/model_analysis.h"
#include "harness/cli/output.h"
#include "harness/cli/selection.h"
#include "models/model_folder.h"
#include "models/tokenizers/tokenizer.h"
#include "results/analysis/analysis.h"
#include "results/analysis/run_sheet.h"

namespace lexgrid {
namespace {

/// Returns a test of whether any of the run's masked models has a single token for a word. The function is empty where
/// the dataset does not need it, or none of those models is on this machine.
std::function<bool(std::string_view)> one_token_test(const StoredRun& run, const Dataset& dataset) {
  const auto is_in_unspaced_script = [](const Instance& instance) { return has_unspaced_script(instance.sentence); };
  if (std::ranges::none_of(dataset.instances, is_in_unspaced_script)) return {};
  const auto tokenizers = std::make_shared<std::vector<Tokenizer>>();
  for (const std::filesystem::path& folder : run.model_paths()) {
    if (!folder.empty() && exists(folder / config_file) && model_kind(folder) == ModelKind::masked)
      tokenizers->push_back(load_tokenizer(folder));
  }
  if (tokenizers->empty()) return {};
  return [tokenizers](std::string_view word) {
    return std::ranges::any_of(*tokenizers, [&](const Tokenizer& tokenizer) {
      const Segmenter& segmenter = *tokenizer.segmenter;
      return std::ranges::any_of(
          std::array{segmenter.encode(word), segmenter.encode_after("", word)},
          [&](const auto& ids) { return ids.size() == 1 && !tokenizer.special_tokens.contains(ids.front()); });
    });
  };
}

int analyze(const Arguments& arguments, Reporter& reporter) {
  const SheetFormat& format = chosen_format(arguments);
  Runtime runtime = make_runtime(arguments, reporter);
  const StoredRuns stored(arguments, reporter);
  const RunReader& reader = stored.reader();
  const StoredRun run = stored.finished();
  const Dataset dataset = dataset_for_matching(reader, run, reporter);
  std::vector<Sheet> sheets{run_sheet({&run, 1})};
  // The sections that run a model may take minutes, so a terminal gets each section as soon as it is ready.
  const bool prints_at_once = format.name == "text" && !arguments.has("output");
  if (prints_at_once) fmt::print("{}", to_text(sheets));
  const auto add = [&](std::vector<Sheet> section) {
    for (Sheet& sheet : section) {
      attribute_to({&run, 1}, sheet);
      if (prints_at_once) fmt::print("\n{}", to_text({&sheet, 1}));
      sheets.push_back(std::move(sheet));
    }
    std::fflush(stdout);
  };
  add(analyze_gold(dataset, one_token_test(run, dataset)));
  add(analyze_candidates(reader, run, dataset));
  if (!arguments.has("no-models")) {
    const Predictions predictions = reader.predictions(run);
    add(analyze_forms(dataset, predictions, arguments, runtime));
    add(analyze_levels(dataset, predictions, arguments, runtime));
  }
  if (!prints_at_once) print_or_write(format.write(sheets), arguments);
  return 0;
}

}  // namespace

Command analyze_command() {
  std::vector<Option> options =
      naming_options({{"no-models", "", "Leave out the forms and the levels, which run models."}});
  std::ranges::copy(model_analysis_options(), std::back_inserter(options));
  std::ranges::copy(sheet_options(), std::back_inserter(options));
  return {.name = "analyze",
          .operands = "RUN",
          .least_operands = 1,
          .most_operands = 1,
          .summary = "Count a run's sources of error: multiword gold, filters, agreement, wrong forms and levels.",
          .example = "context=copy --no-models",
          .options = with_compute_options(options),
          .run = analyze,
          .file = FileOperand::if_named};
}

}  // namespace lexgrid
