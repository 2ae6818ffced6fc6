#include "harness/plan/planner.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include <fmt/ranges.h>

#include "harness/plan/pass_planner.h"
#include "harness/plan/problems.h"
#include "harness/plan/training_sets.h"
#include "training/trainers.h"

namespace lexgrid {
namespace {

Step with_trees(Step ranker, const std::shared_ptr<const Input>& trees) {
  ranker.resources[learned_trees] = trees;
  ranker.parameters.add(learned_trees, resource_of(trees, trees->language));
  ranker.key = KeyBuilder(ranker.key).add(trees->digest).finish();
  return ranker;
}

struct TrainedRanker {
  std::shared_ptr<const Step> step;
  /// See Cell::training_inputs.
  std::vector<const Input*> inputs;
};

/// Makes one plan: that of an experiment, or that of a ranker's training.
class Planner {
 public:
  Planner(const Experiment& experiment, Inputs& inputs, StepPlanner& steps, Reporter& reporter)
      : experiment_(experiment), inputs_(inputs), steps_(steps), reporter_(reporter) {}

  /// With `unscored`, every cell has that dataset in the place of its own.
  Plan plan_experiment(const std::shared_ptr<const DatasetInput>& unscored) && {
    std::map<const DatasetSpec*, std::shared_ptr<const DatasetInput>> datasets;
    std::unordered_multimap<std::string_view, std::size_t> places(experiment_.cells.size());
    std::set<std::string> lacks;
    plan_.cells.reserve(experiment_.cells.size());  // The keys of `places` point into them.
    for (const CellSpec& spec : experiment_.cells) {
      auto& dataset = datasets[spec.dataset.get()];
      if (!dataset) dataset = unscored ? unscored : inputs_.dataset(*spec.dataset);
      Cell cell = start_cell(spec, dataset, spec.ranker->links.size(), dataset->format.language);
      add_training(cell, !unscored);
      finish_cell(cell);
      lacks.merge(lacks_of(plan_, cell));
      const auto [first, end] = places.equal_range(cell.key);
      const auto alike =
          std::find_if(first, end, [&](auto& other) { return plan_.cells[other.second].labels == cell.labels; });
      plan_.cell_places.push_back(alike == end ? plan_.cells.size() : alike->second);
      if (alike == end) places.emplace(plan_.cells.emplace_back(std::move(cell)).key, plan_.cell_places.back());
    }
    for (const std::string& sentence : lacks) reporter_.warn(sentence);
    plan_.metrics = experiment_.metrics;
    plan_.stand_ins = experiment_.stand_ins;
    plan_.inputs = inputs_.all();
    return std::move(plan_);
  }

 private:
  /// Plans the owner once more for each training set of the ranker at this link. Each cell ends at that ranker, which
  /// is left untrained, and the rankers before it keep the owner's trees.
  Plan plan_training(const Cell& owner, std::size_t link) && {
    CellSpec spec = owner.spec;
    spec.post_filter = std::make_shared<const Chain>();
    std::set<std::pair<std::string, std::string>> seen;
    for (const DatasetSpec& set :
         training_sets(spec.ranker->links[link], owner.dataset->format.language, experiment_)) {
      spec.dataset = std::make_shared<const DatasetSpec>(set);
      Cell cell = start_cell(spec, inputs_.whole_dataset(set), link + 1, owner.dataset->format.language);
      for (std::size_t earlier = 0; earlier < link; ++earlier) {
        if (const auto trees = trees_of(*owner.rankers[earlier]))
          cell.rankers[earlier] = std::make_shared<const Step>(with_trees(*cell.rankers[earlier], trees));
      }
      finish_cell(cell);
      if (seen.emplace(cell.key, set.label).second) plan_.cells.push_back(std::move(cell));
    }
    return std::move(plan_);
  }

  /// Returns the cell with its labels and steps, as far as this many rankers. None of those is trained yet, and
  /// `used_in` is the language that they will be trained for.
  Cell start_cell(const CellSpec& spec, const std::shared_ptr<const DatasetInput>& dataset, std::size_t rankers,
                  const std::string& used_in) {
    std::set<std::string> stand_ins;
    const std::string& language = dataset->format.language;
    const auto step = [&](const Choice& choice) {
      auto made = choice.component->trainer.empty()
                      ? steps_.step(choice, language, spec.precision, *spec.features)
                      : steps_.step_to_train(choice, language, languages_of(choice, spec, used_in), spec.precision,
                                             *spec.features);
      stand_ins.insert(made->stand_ins.begin(), made->stand_ins.end());
      return made;
    };
    Cell cell{.spec = spec, .dataset = dataset};
    cell.labels = {experiment_.name,       spec.dataset->label, spec.source->model_label, spec.source->context_label,
                   spec.filter->label,     spec.ranker->label,  spec.candidates,          dataset->row_limit,
                   spec.post_filter->label};
    for (const GeneratorSpec& generator : spec.source->generators) {
      const ModelSpec model = steps_.model(generator.model, stand_ins);
      // A table names the model that ran.
      if (generator.model.label == spec.source->model_label) cell.labels.model = model.label;
      const Choice& choice = generator.model.generator ? *generator.model.generator : generator.context;
      cell.passes.push_back(passes_.add(model, step(choice), spec, dataset));
      cell.generator_labels.push_back(model.generator ? model.label
                                                      : fmt::format("{}, {}", model.label, generator.context.label));
    }
    for (const Choice& filter : spec.filter->links) cell.filters.push_back(step(filter));
    for (const Choice& ranker : std::span(spec.ranker->links).first(rankers)) cell.rankers.push_back(step(ranker));
    for (const Choice& filter : spec.post_filter->links) {
      if (filter.component->name != "none") cell.post_filters.push_back(step(filter));
    }
    cell.labels.stand_ins = fmt::to_string(fmt::join(stand_ins, "; "));
    return cell;
  }

  /// Returns the languages in which a trained ranker runs: that of its use, those of its training sets, and those of
  /// the rankers after it, whose training runs it too.
  const std::set<std::string>& languages_of(const Choice& ranker, const CellSpec& spec, const std::string& used_in) {
    const auto [known, is_new] = languages_.try_emplace({&ranker, used_in}, std::set{used_in});
    if (!is_new) return known->second;
    const std::span links(spec.ranker->links);
    for (const Choice& link : links.subspan(static_cast<std::size_t>(&ranker - links.data()))) {
      if (link.component->trainer.empty()) continue;
      for (const DatasetSpec& set : training_sets(link, used_in, experiment_))
        known->second.insert(set.format.language);
    }
    return known->second;
  }

  /// Gives the cell its keys, and finds its problems.
  void finish_cell(Cell& cell) {
    if (std::ranges::any_of(steps_of(plan_, cell), &Step::runs_network)) cell.labels.precision = cell.spec.precision;
    KeyBuilder key("run");
    key.add(scoring_version).add(cell.spec.candidates).add(cell.passes.size());
    for (const std::size_t place : cell.passes) key.add(plan_.passes[place].method);
    for (const auto& filter : cell.filters) key.add(filter->key);
    for (const auto& ranker : cell.rankers) key.add("ranker").add(ranker->key);
    for (const auto& filter : cell.post_filters) key.add(filter->key);
    cell.key = KeyBuilder(key).add(cell.dataset->digest).finish();
    cell.contents = cell.dataset->row_limit == 0 ? cell.key : key.add(cell.dataset->whole_digest).finish();
    cell.problem = problems_.check(cell, plan_);
    cell.chosen_on_its_data = experiment_.chosen_on.contains(cell.spec.dataset->label);
  }

  /// Gives each ranker that has a trainer its trees, and notes the rows whose gold the cell is given.
  void add_training(Cell& cell, bool is_scored) {
    std::vector<const TrainingPlan*> trainings;
    for (std::size_t link = 0; link < cell.rankers.size(); ++link) {
      if (cell.rankers[link]->component->trainer.empty()) continue;
      const auto [known, is_new] = trained_rankers_.try_emplace(training_request(cell, link));
      if (is_new) known->second = trained_ranker(cell, link, is_scored);
      cell.rankers[link] = known->second.step;
      std::ranges::copy(known->second.inputs, std::back_inserter(cell.training_inputs));
      const auto trees = trees_of(*cell.rankers[link]);
      if (!trees) return;
      trainings.push_back(trees->training_plan.get());
    }
    std::vector<const Input*> examples;
    for (const Step* step : steps_of(plan_, cell))
      std::ranges::copy_if(inputs_of(*step), std::back_inserter(examples),
                           [](const Input* input) { return input->examples != nullptr; });
    if (trainings.empty() && examples.empty()) return;
    // The cells of a sweep mostly learn from the same rows.
    const auto [known, is_new] = training_rows_.try_emplace(training_rows_digest(trainings, examples));
    if (Dataset rows = is_new ? training_rows(trainings, examples) : Dataset(); !rows.instances.empty())
      known->second = std::make_shared<const TrainingRows>(std::move(rows), known->first);
    cell.training_rows = known->second;
  }

  /// Returns a key that is the same for the cells that differ only after the ranker at this link.
  std::string training_request(const Cell& cell, std::size_t link) const {
    KeyBuilder key(cell.spec.source->model_label);
    key.add(cell.spec.source->context_label).add(cell.spec.filter->label).add(cell.spec.precision);
    key.add(cell.spec.candidates).add(cell.spec.dataset->label);
    for (const std::size_t pass : cell.passes) key.add(plan_.passes[pass].key);
    for (const auto& filter : cell.filters) key.add(filter->key);
    for (const auto& ranker : std::span(cell.rankers).first(link + 1)) key.add(ranker->label).add(ranker->key);
    return key.finish();
  }

  /// Returns the datasets whose sentences the ranker must not learn from.
  std::vector<const DatasetInput*> held_out_by(const Choice& ranker, const Cell& cell, bool is_scored) {
    std::vector<const DatasetInput*> sets;
    // Where nothing is scored, the cell's dataset matters only for the rows that a run drops on its account.
    if (is_scored || drops_overlap(ranker)) sets.push_back(inputs_.whole_dataset(*cell.spec.dataset).get());
    for (const DatasetSpec& set : held_out_sets(ranker, experiment_)) sets.push_back(inputs_.whole_dataset(set).get());
    return sets;
  }

  /// Returns the ranker at this link with its trees among its resources, or else with a problem.
  TrainedRanker trained_ranker(const Cell& cell, std::size_t link, bool is_scored) {
    const Choice& choice = cell.spec.ranker->links[link];
    Step ranker = *cell.rankers[link];
    const auto training =
        std::make_shared<TrainingPlan>(Planner(experiment_, inputs_, steps_, reporter_).plan_training(cell, link));
    const std::vector<const DatasetInput*> held_out = held_out_by(choice, cell, is_scored);
    std::vector<const Input*> read(held_out.begin(), held_out.end());
    for (const Cell& example : training->plan.cells)
      std::ranges::copy(inputs_of(training->plan, example), std::back_inserter(read));

    std::string key;
    try {
      if (ranker.features.empty() && !ranker.lacks.empty())
        throw Error("{} It has no other features", ranker.lacks.begin()->second);
      if (ranker.features.empty()) throw Error("'without' leaves the ranker no features");
      key = hold_out(*training, held_out, drops_overlap(choice));
    } catch (const Error& error) {
      ranker.problem = error.what();
      return {std::make_shared<const Step>(std::move(ranker)), read};
    }
    Step trainer = ranker;
    trainer.component = &trainers().at(ranker.component->trainer);
    const auto trees = inputs_.trained(std::make_shared<const Step>(std::move(trainer)), "ranker " + run_id_of(key),
                                       key, cell.dataset->format.language, training);
    return {std::make_shared<const Step>(with_trees(std::move(ranker), trees)), read};
  }

  const Experiment& experiment_;
  Inputs& inputs_;
  StepPlanner& steps_;
  Reporter& reporter_;
  Plan plan_;
  PassPlanner passes_{inputs_, reporter_, plan_.passes};
  ProblemFinder problems_;
  std::map<std::pair<const Choice*, std::string>, std::set<std::string>> languages_;
  std::map<std::string, TrainedRanker> trained_rankers_;
  std::map<std::string, std::shared_ptr<const TrainingRows>> training_rows_;
};

std::vector<DatasetSpec> datasets_of(const Experiment& experiment) {
  std::vector<DatasetSpec> datasets;
  for (const CellSpec& cell : experiment.cells) {
    if (std::ranges::count(datasets, cell.dataset->label, &DatasetSpec::label) == 0) datasets.push_back(*cell.dataset);
  }
  return datasets;
}

Plan plan_with(const Experiment& experiment, const InputOptions& options,
               const std::shared_ptr<const DatasetInput>& unscored, Reporter& reporter) {
  const Stage stage(reporter, "planning: reading, digesting and checking inputs");
  Inputs inputs(options, reporter);
  StepPlanner steps(inputs, experiment.stand_ins, datasets_of(experiment));
  return Planner(experiment, inputs, steps, reporter).plan_experiment(unscored);
}

}  // namespace

Plan make_plan(const Experiment& experiment, const InputOptions& options, Reporter& reporter) {
  return plan_with(experiment, options, nullptr, reporter);
}

Plan make_plan_for(std::vector<Instance> instances, const Experiment& experiment, Reporter& reporter) {
  const auto input = std::make_shared<DatasetInput>();
  input->name = input->description = "the input";
  input->format.language = instances.front().language;
  input->data.lines.resize(instances.size());
  std::iota(input->data.lines.begin(), input->data.lines.end(), 1);
  input->data.instances = std::move(instances);
  input->digest = input->whole_digest = input->data.digest();
  input->instances_digest = input->data.instances_digest();
  return plan_with(experiment, {}, input, reporter);
}

}  // namespace lexgrid
