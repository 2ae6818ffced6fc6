#include "core/text.h"
#include "harness/cli/grid_run.h"
#include "harness/cli/output_file.h"
#include "harness/config/sweep.h"
#include "harness/run/training.h"
#include "results/tables/sheet.h"
#include "training/trainers.h"

namespace lexgrid {
namespace {

Parameters parse_settings(const ComponentInfo& trainer, const std::vector<std::string>& settings) {
  Node mapping;
  for (const std::string& setting : settings) {
    const Location location{"--set " + setting};
    const std::size_t equals = setting.find('=');
    if (equals == std::string::npos) throw Error(location, "expected key=value, as in seed=2");
    const std::string key = setting.substr(0, equals);
    if (mapping.find(key) != nullptr) throw Error(location, "'{}' is set twice", key);
    Node& value = mapping[key] = parse_yaml(setting.substr(equals + 1), location, {});
    value.key = key;
  }
  const std::vector<Parameters> combinations = sweep(mapping, trainer);
  if (combinations.size() > 1) throw UsageError("train makes one file; sweep its parameters in an experiment");
  return combinations.front();
}

void refuse_overwriting_input(const std::filesystem::path& output, const Step& training) {
  for (const Input* source : inputs_of(training)) {
    if (std::error_code absent; std::filesystem::equivalent(output, source->path, absent)) {
      throw UsageError("--output would overwrite {}", source->description);
    }
  }
}

int train(const Arguments& arguments, Reporter& reporter) {
  const std::string& kind = arguments.operands.front();
  if (const auto kinds = names_of(trainers().components); std::ranges::find(kinds, kind) == kinds.end()) {
    throw UsageError("{}", unknown_name("trainer", kind, kinds));
  }
  const ComponentInfo& trainer = trainers().at(kind);
  const Parameters parameters = parse_settings(trainer, arguments.texts("set"));
  Runtime runtime = make_runtime(arguments, reporter);
  Inputs inputs({}, reporter);
  const auto input = StepPlanner(inputs, {}).trained(trainer, parameters, language_option(arguments));
  const std::filesystem::path output = arguments.has("output") ? arguments.text("output") : input->path.string();
  refuse_overwriting_input(output, *input->training);
  if (arguments.has("output")) require_replaceable(output, arguments);

  const TrainedFile file = ensure_trained(*input, runtime);
  if (arguments.has("output")) file.write(output);
  std::vector<TextRow> rows = file.report;
  rows.push_back({"file", output.string()});
  fmt::print("{}\n{}", input->name, format_listing(rows, "  "));
  return 0;
}

}  // namespace

Command train_command() {
  return {
      .name = "train",
      .operands = "KIND",
      .least_operands = 1,
      .most_operands = 1,
      .summary = "Train char_ngrams, a pairwise_classifier, a tagger or a cefr classifier, and print how well it does.",
      .example = "tagger --language es --output tagger-es.bin",
      .options = with_compute_options(
          {{"language", "CODE", "The language to train for, such as en, es or pt. Required."},
           {"set", "KEY=VALUE", "Set one of the parameters that 'lexgrid list trainers' shows.", "", true},
           {"output", "FILE", "Write the trained file here, as well as in the cache."},
           force_option()}),
      .run = train};
}

}  // namespace lexgrid
