#include "harness/plan/training_sets.h"

#include <fmt/ranges.h>

#include "core/overlap.h"
#include "core/suggest.h"
#include "core/text.h"
#include "datasets/catalogue.h"

namespace lexgrid {
namespace {

std::vector<DatasetSpec> sets_under(const Choice& ranker, const char* parameter, const Experiment& experiment) {
  std::vector<DatasetSpec> sets;
  for (const std::string& name : split_list(ranker.parameters.get<std::string>(parameter), '+')) {
    if (name == "none") continue;
    if (name == sample_name || find_in_catalogue(name)) {
      sets.push_back(parse_datasets({.kind = Node::Kind::scalar, .text = name, .location = ranker.location}).front());
      continue;
    }
    const auto own =
        std::ranges::find(experiment.cells, name, [](const CellSpec& cell) { return cell.dataset->label; });
    if (own == experiment.cells.end()) {
      throw Error(ranker.location, "{} takes datasets of the grid or of the catalogue: {}", parameter,
                  unknown_name("dataset", name, dataset_names()));
    }
    sets.push_back(*own->dataset);
  }
  return sets;
}

/// Returns the rows of a training set that have a sentence of any of the others. Throws for one unless `may_drop`.
std::set<std::size_t> overlapping_rows(const DatasetInput& training, std::span<const DatasetInput* const> held_out,
                                       bool may_drop) {
  std::set<std::size_t> rows;
  for (const DatasetInput* other : held_out) {
    SentenceSet sentences;
    sentences.add(other->data.instances);
    for (std::size_t row = 0; row < training.data.instances.size(); ++row) {
      if (sentences.has(training.data.instances[row])) rows.insert(row);
    }
    if (rows.empty() || may_drop) continue;
    throw Error(
        "the training set {} shares {} with {}, first at its line {}; train on other data, or leave those rows out "
        "with 'overlap: drop'",
        training.name, counted(rows.size(), "sentence"), other->name, training.data.lines[*rows.begin()]);
  }
  return rows;
}

}  // namespace

std::vector<DatasetSpec> training_sets(const Choice& ranker, const std::string& language,
                                       const Experiment& experiment) {
  std::vector<DatasetSpec> sets = sets_under(ranker, "train_on", experiment);
  if (const auto& own = ranker.parameters.get<Resource>("train_file"); !own.name.empty())
    sets.push_back(dataset_named(own, language));
  if (sets.empty())
    throw Error(ranker.location, "the ranker has nothing to learn from; set 'train_on' or 'train_file'");
  return sets;
}

std::vector<DatasetSpec> held_out_sets(const Choice& ranker, const Experiment& experiment) {
  return sets_under(ranker, "held_out", experiment);
}

bool drops_overlap(const Choice& ranker) {
  return ranker.parameters.get<std::string>("overlap") == "drop";
}

std::string hold_out(TrainingPlan& training, std::span<const DatasetInput* const> held_out, bool may_drop) {
  for (const DatasetInput* set : held_out) {
    if (set->state == Input::State::failed) throw Error("cannot hold out {}: {}", set->name, set->problem);
  }
  KeyBuilder key("lessons");  // The word is in the keys of stored runs.
  for (const Cell& cell : training.plan.cells) {
    const DatasetInput& set = *cell.dataset;
    if (cell.problem) throw Error("on the training set {}: {}", set.name, *cell.problem);
    if (set.state == Input::State::ready && !set.data.has_gold())
      throw Error("the training set {} has no gold", set.name);
    training.dropped_rows.push_back(overlapping_rows(set, held_out, may_drop));
    key.add(cell.key).add(fmt::to_string(fmt::join(training.dropped_rows.back(), " ")));
  }
  return key.finish();
}

std::string training_rows_digest(std::span<const TrainingPlan* const> trainings,
                                 std::span<const Input* const> examples) {
  KeyBuilder key("training rows");
  for (const TrainingPlan* training : trainings) {
    for (std::size_t set = 0; set < training->dropped_rows.size(); ++set)
      key.add(training->plan.cells[set].dataset->digest)
          .add(fmt::to_string(fmt::join(training->dropped_rows[set], " ")));
  }
  for (const Input* input : examples) key.add(input->digest);
  return key.finish();
}

Dataset training_rows(std::span<const TrainingPlan* const> trainings, std::span<const Input* const> examples) {
  Dataset kept;
  for (const TrainingPlan* training : trainings) {
    for (std::size_t set = 0; set < training->dropped_rows.size(); ++set) {
      const std::vector<Instance>& instances = training->plan.cells[set].dataset->data.instances;
      for (std::size_t row = 0; row < instances.size(); ++row) {
        if (instances[row].span && !training->dropped_rows[set].contains(row)) kept.instances.push_back(instances[row]);
      }
    }
  }
  for (const Input* input : examples) {
    for (const WorkedExample& example : *input->examples) kept.instances.push_back(example.instance);
  }
  return kept;
}

}  // namespace lexgrid
