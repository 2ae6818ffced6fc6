#include "harness/plan/worked_examples.h"

#include "core/cache/digest.h"
#include "core/error.h"
#include "core/overlap.h"

namespace lexgrid {

std::vector<WorkedExample> worked_examples(const DatasetInput& source, std::span<const DatasetInput* const> scored) {
  if (!source.data.has_gold()) throw Error("{} has no gold, so it has no answers to show", source.name);
  SentenceSet held_out;
  for (const DatasetInput* dataset : scored) held_out.add(dataset->data.instances);
  std::vector<WorkedExample> examples;
  for (std::size_t row = 0; row < source.data.instances.size(); ++row) {
    WorkedExample example{source.data.instances[row]};
    for (const GoldWord& gold : source.data.gold[row].words()) {
      if (!example.instance.is_target(gold.word)) example.answers.push_back(gold.word);
    }
    if (example.instance.span && !example.answers.empty() && !held_out.has(example.instance))
      examples.push_back(std::move(example));
  }
  if (examples.empty())
    throw Error("every usable row of {} has a sentence that the grid scores; take the examples from other data",
                source.name);
  return examples;
}

std::string digest_of(std::span<const WorkedExample> examples) {
  KeyBuilder key("worked examples");
  for (const auto& [instance, answers] : examples) {
    key.add(instance.language).add(instance.sentence).add(instance.target).add(instance.before()).add(answers.size());
    for (const std::string& answer : answers) key.add(answer);
  }
  return key.finish();
}

}  // namespace lexgrid
