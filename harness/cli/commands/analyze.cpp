#include <algorithm>
#include <array>

#include "core/text.h"
#include "harness/cli/grid_run.h"
#include "harness/cli/model_analysis.h"
#include "harness/cli/selection.h"
#include "models/model_folder.h"
#include "models/tokenizers/tokenizer.h"
#include "results/analysis/analysis.h"

namespace lexgrid {
namespace {

/// Whether any of the run's masked models has a token for a word. Empty where none of them is at hand.
std::function<bool(std::string_view)> one_token_test(const StoredRun& run, const Dataset& dataset) {
  const auto is_in_unspaced_script = [](const Instance& instance) { return has_unspaced_script(instance.sentence); };
  if (std::ranges::none_of(dataset.instances, is_in_unspaced_script)) return {};
  const auto tokenizers = std::make_shared<std::vector<Tokenizer>>();
  for (const std::filesystem::path& folder : run.model_paths()) {
    if (!folder.empty() && exists(folder / config_file) && !is_text_model(folder))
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
  Runtime runtime = make_runtime(arguments, reporter);
  const Database database(arguments.text("db"), Database::Mode::existing);
  const RunReader reader(database);
  const StoredRun run = finished_run(reader, arguments);
  const Dataset dataset = reader.dataset(run);
  fmt::print("{}", describe_run(run));
  for (const std::string& section :
       {analyze_gold(dataset, one_token_test(run, dataset)), analyze_candidates(reader, run, dataset)}) {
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
