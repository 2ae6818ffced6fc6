#include "harness/cli/model_analysis.h"

#include <algorithm>
#include <map>

#include "core/text.h"
#include "datasets/catalogue.h"
#include "harness/run/training.h"
#include "results/analysis/percent.h"
#include "strategies/features/scorers/cefr_levels.h"
#include "strategies/features/scorers/slot_tagger.h"

namespace lexgrid {
namespace {

/// Loads a feature, taking each of its parameters from the option of the same name.
template <typename Feature>
Feature& load(const Arguments& arguments, const std::string& language, Runtime& runtime) {
  static const ComponentInfo analysis{.name = "analyze", .parameters = Feature::parameters()};
  Choice choice{"analyze", &analysis, Parameters(analysis.parameters)};
  for (const ParameterSpec& spec : analysis.parameters) {
    std::string option = spec.name;
    std::ranges::replace(option, '_', '-');
    if (arguments.has(option)) choice.parameters.set(spec.name, Resource{arguments.text(option)});
  }
  Inputs inputs({}, runtime.reporter());
  const auto step = StepPlanner(inputs, {}).step(choice, language, full_precision);
  try {
    ensure_resources(*step, runtime);
  } catch (const Error& error) {
    throw Error("{}. Name a trained file with --{}, or leave this part out with --no-models", error.what(),
                analysis.parameters.front().name);
  }
  return Feature::shared(step->parameters, runtime);
}

}  // namespace

std::vector<Option> model_analysis_options() {
  return {{"tagger", "FILE", "A file made by 'lexgrid train tagger'. Default: one trained for the dataset's language"},
          {"encoder", "MODEL", fmt::format("The model that the tagger reads. Default: {}", default_tagger_encoder)},
          {"cefr", "FILE", "A file made by 'lexgrid train cefr'. Default: one trained for English"},
          {"cefr-encoder", "MODEL",
           fmt::format("The model that the CEFR classifier reads. Default: {}", default_cefr_encoder)}};
}

std::vector<Sheet> analyze_forms(const Dataset& dataset, const Predictions& predictions, const Arguments& arguments,
                                 Runtime& runtime) {
  constexpr std::size_t submitted = 10;
  auto& tagger = load<SlotTagger>(arguments, dataset.instances.front().language, runtime);
  std::size_t all = 0;
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < predictions.size(); ++i) {
    runtime.reporter().progress("tagging predictions", i, predictions.size());
    const auto words = std::span(predictions[i]).first(std::min(predictions[i].size(), submitted));
    all += words.size();
    wrong += static_cast<std::size_t>(std::ranges::count(tagger.agreement(dataset.instances[i], words), false));
  }
  runtime.reporter().progress("tagging predictions", predictions.size(), predictions.size());
  return {
      Sheet{.title = "Wrong form: tagged unlike the target, among each instance's first ten predictions",
            .columns = {{"predictions"}, {"share", "", true}, {"words", "", true}, {"of", "", true}},
            .rows = {plain_row({"in another form", percent(wrong, all), std::to_string(wrong), std::to_string(all)})}}};
}

std::vector<Sheet> analyze_levels(const Dataset& dataset, const Predictions& predictions, const Arguments& arguments,
                                  Runtime& runtime) {
  if (!dataset.has_gold()) return {};
  const std::string& language = dataset.instances.front().language;
  Sheet sheet{.title = "The gold's first word against the run's, by the CEFR classifier",
              .columns = {{"the gold's is"}, {"share", "", true}, {"instances", "", true}, {"of", "", true}}};
  if (!arguments.has("cefr") && !find_in_catalogue("cefr-wordnet-" + language)) {
    sheet.notes.push_back(fmt::format(
        "Levels are not compared: there is no CEFR classifier for '{}', unless --cefr names one.", language));
    return {sheet};
  }
  auto& cefr = load<CefrLevels>(arguments, language, runtime);
  std::map<std::string, std::size_t> counts;
  std::size_t all = 0;
  for (std::size_t i = 0; i < predictions.size(); ++i) {
    runtime.reporter().progress("comparing levels", i, predictions.size());
    if (predictions[i].empty() || dataset.gold[i].words().empty()) continue;
    const std::vector words{dataset.gold[i].words().front().word, predictions[i].front()};
    const auto levels = cefr.levels(dataset.instances[i], words);
    const char* other_level = levels[0] > levels[1] ? "harder" : "easier";
    const char* other_word = levels[0] == levels[1] ? "of the same level" : other_level;
    ++counts[words[0] == words[1] ? "the same word" : other_word];
    ++all;
  }
  runtime.reporter().progress("comparing levels", predictions.size(), predictions.size());
  for (const char* outcome : {"harder", "easier", "of the same level", "the same word"}) {
    sheet.rows.push_back(
        plain_row({outcome, percent(counts[outcome], all), std::to_string(counts[outcome]), std::to_string(all)}));
  }
  return {sheet};
}

}  // namespace lexgrid
