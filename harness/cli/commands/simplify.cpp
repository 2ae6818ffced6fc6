#include <fmt/ranges.h>

#include "core/text.h"
#include "datasets/target.h"
#include "harness/cli/command.h"
#include "harness/cli/compute_options.h"
#include "harness/config/document.h"
#include "harness/plan/planner.h"
#include "harness/run/devices.h"

namespace lexgrid {
namespace {

namespace fs = std::filesystem;

int simplify(const Arguments& arguments, Reporter& reporter) {
  const std::string& sentence = arguments.operands[0];
  const std::string& word = arguments.operands[1];
  const std::string asked = arguments.has("language") ? language_option(arguments) : "en";
  const fs::path system = find_experiment(arguments.has("system") ? arguments.text("system") : "best/" + asked);
  if (!arguments.has("system") && !fs::exists(system))
    throw UsageError("there is a best system for en, es and pt; for '{}', name one with --system", asked);

  const Experiment experiment = load_experiment(system);
  if (experiment.cells.size() > 1)
    throw UsageError("{} has {} cells, but a system is one", system.string(), experiment.cells.size());
  const std::string language = arguments.has("language") ? asked : experiment.cells.front().dataset->format.language;
  Instance instance{language, compose(trim(repair_utf8(sentence))), compose(trim(repair_utf8(word)))};
  instance.span = find_target(instance);
  if (!instance.span)
    throw UsageError("'{}' is not in the sentence; put the sentence first, in quotes", abbreviate(word));
  const Plan plan = make_plan_for(instance, experiment, reporter);

  std::vector<std::string> words;
  std::optional<std::string> error;
  const auto keep = [&](std::span<const CellOutcome> outcomes) {
    for (const CellOutcome& outcome : outcomes) {
      error = outcome.error;
      if (!error) words = outcome.run.result.predictions.front();
    }
  };
  run_schedule_on(chosen_devices(arguments), plan, make_schedule(plan, {}), {keep}, reporter);
  if (error) throw Error("{}", *error);
  words.resize(std::min(words.size(), arguments.count("count")));
  fmt::print("{}\n", fmt::join(words, "\n"));
  return 0;
}

}  // namespace

Command simplify_command() {
  return {.name = "simplify",
          .operands = "SENTENCE WORD",
          .least_operands = 2,
          .most_operands = 2,
          .summary = "Print simpler words for one in a sentence. The first use downloads models and trains a ranker.",
          .example = "\"Helmets are compulsory on this site.\" compulsory",
          .options = with_compute_options({{"language", "CODE", "en, es or pt. Default: that of --system, else en"},
                                           {"system", "FILE", "An experiment of one cell. Default: best/LANGUAGE"},
                                           {"count", "N", "How many words.", "10"}}),
          .run = simplify};
}

}  // namespace lexgrid
