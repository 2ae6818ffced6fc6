#include <algorithm>

#include "harness/cli/grid_run.h"
#include "harness/run/training.h"
#include "results/analysis.h"
#include "results/score_table.h"
#include "results/text_table.h"
#include "strategies/morphology/forms.h"
#include "strategies/morphology/slot_tagger.h"

namespace lexgrid {
namespace {

constexpr std::size_t submitted = 10;

SlotTagger& load_tagger(const Arguments& arguments, const std::string& language, Runtime& runtime) {
  static const ComponentInfo analysis{.name = "analyze", .parameters = SlotTagger::parameters()};
  Choice choice{"analyze", &analysis, Parameters(analysis.parameters)};
  for (const std::string name : {"tagger", "encoder"}) {
    if (arguments.has(name)) choice.parameters.set(name, Resource{arguments.text(name)});
  }
  Inputs inputs({}, runtime.reporter());
  const auto step = StepPlanner(inputs, {}).step(choice, language);
  try {
    ensure_resources(*step, runtime);
  } catch (const Error& error) {
    throw Error("{}. Name a tagger with --tagger, or leave this part out with --no-forms", error.what());
  }
  return SlotTagger::shared(step->parameters, runtime);
}

std::string analyze_forms(const Dataset& dataset, std::vector<std::vector<std::string>> predictions, SlotTagger& tagger,
                          Reporter& reporter) {
  std::size_t all = 0;
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < predictions.size(); ++i) {
    reporter.progress("tagging predictions", i, predictions.size());
    auto& words = predictions[i];
    if (words.empty()) continue;
    words.resize(std::min(words.size(), submitted));
    const WordTag target = tagger.target_tag(dataset.instances[i]);
    all += words.size();
    for (const WordTag& tag : tagger.tags(dataset.instances[i], words)) wrong += same_form(tag, target) ? 0 : 1;
  }
  reporter.progress("tagging predictions", predictions.size(), predictions.size());
  return fmt::format(
      "Wrong form: tagged unlike the target, among each instance's first ten predictions\n  {}: {} of {}\n",
      percent(wrong, all), wrong, counted(all, "word"));
}

int analyze(const Arguments& arguments, Reporter& reporter) {
  Runtime runtime = make_runtime(arguments, reporter);
  const Database database(arguments.text("db"), Database::Mode::existing);
  const RunReader reader(database);
  const StoredRun run = reader.finished_run(arguments.operands.front());
  const Dataset dataset = reader.dataset(run);
  fmt::print("{}", describe_run(run));
  for (const std::string& section : {analyze_gold(dataset), analyze_candidates(reader, run, dataset)}) {
    if (!section.empty()) fmt::print("\n{}", section);
  }
  if (arguments.has("no-forms")) return 0;

  std::fflush(stdout);  // The rest may take minutes.
  SlotTagger& tagger = load_tagger(arguments, dataset.instances.front().language, runtime);
  fmt::print("\n{}", analyze_forms(dataset, reader.predictions(run), tagger, reporter));
  return 0;
}

}  // namespace

Command analyze_command() {
  return {
      .name = "analyze",
      .operands = "RUN",
      .least_operands = 1,
      .most_operands = 1,
      .summary = "Count a run's sources of error: multiword gold, filters, agreement and wrong forms.",
      .options = with_compute_options(
          {database_option(),
           {"no-forms", "", "Leave out the wrong forms, which take a tagger and its model."},
           {"tagger", "FILE", "From 'lexgrid train tagger'. Default: one trained for the dataset's language"},
           {"encoder", "MODEL", fmt::format("The model that the tagger reads. Default: {}", default_tagger_encoder)}}),
      .run = analyze};
}

}  // namespace lexgrid
