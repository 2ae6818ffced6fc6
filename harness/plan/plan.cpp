#include "harness/plan/plan.h"

#include <algorithm>
#include <set>
#include <unordered_map>

#include <fmt/ranges.h>

#include "core/cache/digest.h"
#include "harness/plan/given_lists.h"
#include "harness/plan/lessons.h"
#include "harness/plan/remembered.h"
#include "lexicon/vectors/word_vectors.h"
#include "models/known_scripts.h"
#include "models/masked_model.h"
#include "models/model_folder.h"

namespace lexgrid {
namespace {

/// Those that follow the passes.
std::vector<const Step*> steps_of(const Cell& cell) {
  std::vector<const Step*> steps;
  steps.reserve(cell.filters.size() + 1 + cell.post_filters.size() + cell.passes.size());
  for (const auto& filter : cell.filters) steps.push_back(filter.get());
  steps.push_back(cell.ranker.get());
  for (const auto& filter : cell.post_filters) steps.push_back(filter.get());
  return steps;
}

std::vector<const Step*> steps_of(const Plan& plan, const Cell& cell) {
  std::vector<const Step*> steps = steps_of(cell);
  for (const std::size_t place : cell.passes) steps.push_back(plan.passes[place].context.get());
  return steps;
}

class Planner {
 public:
  /// With `for_lessons`, datasets are whole and a ranker that learns is left untrained.
  Planner(const Experiment& experiment, Inputs& inputs, StepPlanner& steps, Reporter& reporter,
          bool for_lessons = false)
      : experiment_(experiment), inputs_(inputs), steps_(steps), reporter_(reporter), for_lessons_(for_lessons) {}

  Plan plan(std::span<const CellSpec> specs) && {
    std::unordered_multimap<std::string_view, std::size_t> places;
    plan_.cells.reserve(specs.size());  // The keys of `places` point into them.
    for (const CellSpec& spec : specs) {
      Cell cell = make_cell(spec);
      const auto [first, end] = places.equal_range(cell.key);
      const auto alike =
          std::find_if(first, end, [&](auto& other) { return plan_.cells[other.second].labels == cell.labels; });
      plan_.cell_places.push_back(alike == end ? plan_.cells.size() : alike->second);
      if (alike == end) places.emplace(plan_.cells.emplace_back(std::move(cell)).key, plan_.cell_places.back());
    }
    plan_.metrics = experiment_.metrics;
    plan_.stand_ins = experiment_.stand_ins;
    plan_.inputs = inputs_.all();
    return std::move(plan_);
  }

 private:
  std::size_t pass(const ModelSpec& model, const std::shared_ptr<const Step>& context, const CellSpec& spec,
                   const std::shared_ptr<const DatasetInput>& dataset) {
    const auto request = std::tuple(spec.source.get(), context.get(), dataset.get(), model.label, spec.precision);
    const auto known = asked_passes_.find(request);
    const std::size_t place =
        known != asked_passes_.end() ? known->second : asked_passes_[request] = add_pass(model, context, spec, dataset);
    plan_.passes[place].candidates = std::max(plan_.passes[place].candidates, spec.candidates);
    return place;
  }

  std::size_t add_pass(const ModelSpec& model, const std::shared_ptr<const Step>& context, const CellSpec& spec,
                       const std::shared_ptr<const DatasetInput>& dataset) {
    const auto lists = model.lists ? inputs_.lists(model.label, *model.lists) : nullptr;
    Pass made{.label = fmt::format("{}, {}, on {}", model.label, context->label, spec.dataset->label),
              .dataset = dataset,
              .model = lists,
              .context = context};
    if (model.generator) {
      made.label = fmt::format("{}, on {}", model.label, spec.dataset->label);
      made.model = Inputs::generator(*context, spec.dataset->format.language);
      made.precision = context->precision;
      made.is_generator = true;
    } else if (!lists) {
      made.model =
          inputs_.checked(inputs_.model(model), {.kind = ResourceSpec::Kind::masked_model, .check = check_output_head},
                          "the grid's model", "");
      made.precision = spec.precision;
      warn_of_language(*made.model, spec.dataset->format.language);
    }
    if (made.precision != full_precision) made.label += " in " + made.precision;
    const std::string& instances = dataset->state == Input::State::ready ? dataset->instances_digest : dataset->digest;
    made.method = KeyBuilder("masked model pass")
                      .add(masked_model_version)
                      .add(made.precision)
                      .add(made.model->digest)
                      .add(made.context->key)
                      .finish();
    made.key = KeyBuilder(made.method).add(instances).finish();
    const auto [place, is_new] = pass_places_.emplace(made.key, plan_.passes.size());
    if (is_new && lists) give_lists(*lists, made, reporter_);
    if (is_new) plan_.passes.push_back(std::move(made));
    return place->second;
  }

  /// Only a warning, since such a baseline may be meant.
  void warn_of_language(const Input& model, const std::string& language) {
    if (model.state != Input::State::ready || !languages_.emplace(model.digest, language).second) return;
    try {
      remembered_check(KeyBuilder("language").add(model.digest).add(language).finish(),
                       [&] { check_word_vectors(model.path, language); });
    } catch (const Error&) {
      reporter_.warn(fmt::format("{} seems to be a model of another language than '{}'", model.name, language));
    }
  }

  Cell make_cell(const CellSpec& spec) {
    std::set<std::string> stand_ins;
    const auto step = [&](const Choice& choice) {
      auto made = steps_.step(choice, spec.dataset->format.language, spec.precision);
      stand_ins.insert(made->stand_ins.begin(), made->stand_ins.end());
      return made;
    };
    auto& dataset = datasets_[spec.dataset.get()];
    if (!dataset) dataset = for_lessons_ ? inputs_.whole_dataset(*spec.dataset) : inputs_.dataset(*spec.dataset);
    Cell cell{.spec = spec, .dataset = dataset};
    cell.labels = {experiment_.name,       spec.dataset->label, spec.source->model_label, spec.source->context_label,
                   spec.filter->label,     spec.ranker->label,  spec.candidates,          cell.dataset->row_limit,
                   spec.post_filter->label};
    for (const GeneratorSpec& generator : spec.source->generators) {
      const ModelSpec model = steps_.model(generator.model, stand_ins);
      // A table names the model that ran.
      if (generator.model.label == spec.source->model_label) cell.labels.model = model.label;
      cell.passes.push_back(pass(
          model, step(generator.model.generator ? *generator.model.generator : generator.context), spec, cell.dataset));
      cell.generator_labels.push_back(model.generator ? model.label
                                                      : fmt::format("{}, {}", model.label, generator.context.label));
    }
    for (const Choice& filter : spec.filter->filters) cell.filters.push_back(step(filter));
    cell.ranker = step(*spec.ranker);
    if (cell.ranker->component->learns && !for_lessons_) cell.ranker = with_lessons(*cell.ranker, spec);
    for (const Choice& filter : spec.post_filter->filters) {
      if (filter.label != "none") cell.post_filters.push_back(step(filter));
    }
    cell.labels.stand_ins = fmt::to_string(fmt::join(stand_ins, "; "));
    const auto is_computed = [&](std::size_t place) {
      const Pass& own = plan_.passes[place];
      return own.is_generator ? own.context->runs_network : !own.is_given;
    };
    if (ranks_with_networks(cell) || std::ranges::any_of(cell.passes, is_computed))
      cell.labels.precision = spec.precision;

    KeyBuilder key("run");
    key.add(scoring_version).add(spec.candidates).add(cell.passes.size());
    for (const std::size_t place : cell.passes) key.add(plan_.passes[place].method);
    for (const auto& filter : cell.filters) key.add(filter->key);
    key.add("ranker").add(cell.ranker->key);
    for (const auto& filter : cell.post_filters) key.add(filter->key);
    cell.key = KeyBuilder(key).add(cell.dataset->digest).finish();
    cell.contents = cell.dataset->row_limit == 0 ? cell.key : key.add(cell.dataset->whole_digest).finish();
    cell.problem = note_problems(cell);
    cell.chosen_on_its_data = experiment_.chosen_on.contains(spec.dataset->label);
    return cell;
  }

  Lessons plan_lessons(const CellSpec& spec) {
    std::vector<CellSpec> specs;
    for (const DatasetSpec& set : training_sets(*spec.ranker, spec.dataset->format.language, experiment_)) {
      specs.push_back(spec);
      specs.back().dataset = std::make_shared<const DatasetSpec>(set);
      specs.back().post_filter = std::make_shared<const FilterChain>();
    }
    return {Planner(experiment_, inputs_, steps_, reporter_, true).plan(specs)};
  }

  /// The cells of a sweep share theirs.
  std::shared_ptr<const TrainingRows> training_rows(const Lessons& lessons) {
    KeyBuilder key("training rows");
    for (std::size_t i = 0; i < lessons.dropped.size(); ++i)
      key.add(lessons.plan.cells[i].dataset->digest).add(fmt::to_string(fmt::join(lessons.dropped[i], " ")));
    const auto [known, is_new] = training_rows_.try_emplace(key.finish());
    if (!is_new) return known->second;
    Dataset kept = rows_learnt_from(lessons);
    if (!kept.instances.empty()) known->second = std::make_shared<const TrainingRows>(std::move(kept), known->first);
    return known->second;
  }

  /// The ranker, with the trees that it learns from this cell's generators and filters among its resources.
  std::shared_ptr<const Step> with_lessons(const Step& untrained, const CellSpec& spec) {
    const auto lessons = std::make_shared<Lessons>(plan_lessons(spec));
    Step ranker = untrained;
    std::vector<const DatasetInput*> held_out{inputs_.whole_dataset(*spec.dataset).get()};
    for (const DatasetSpec& set : held_out_sets(*spec.ranker, experiment_))
      held_out.push_back(inputs_.whole_dataset(set).get());
    ranker.consulted.assign(held_out.begin(), held_out.end());
    for (const Cell& lesson : lessons->plan.cells)
      std::ranges::copy(inputs_of(lessons->plan, lesson), std::back_inserter(ranker.consulted));

    KeyBuilder key("lessons");
    try {
      for (const DatasetInput* set : held_out) {
        if (set->state == Input::State::failed) throw Error("cannot hold out {}: {}", set->name, set->problem);
      }
      for (const Cell& lesson : lessons->plan.cells) {
        if (lesson.problem) throw Error("on the training set {}: {}", lesson.dataset->name, *lesson.problem);
        if (lesson.dataset->state == Input::State::ready && !lesson.dataset->data.has_gold())
          throw Error("the training set {} has no gold", lesson.dataset->name);
        lessons->dropped.push_back(
            overlapping_rows(*lesson.dataset, held_out, ranker.parameters.get<std::string>("overlap") == "drop"));
        key.add(lesson.key).add(fmt::to_string(fmt::join(lessons->dropped.back(), " ")));
      }
    } catch (const Error& error) {
      ranker.problem = error.what();
      ranker.is_troubled = true;
      return std::make_shared<const Step>(std::move(ranker));
    }
    lessons->rows = training_rows(*lessons);
    const std::string digest = key.finish();
    const auto& trees = ranker.resources[learned_trees] =
        inputs_.trained(std::make_shared<const Step>(untrained), "ranker " + run_id_of(digest), digest,
                        spec.dataset->format.language, lessons);
    // It asks the generators about each other's words.
    ranker.runs_network |= std::ranges::any_of(
        lessons->plan.passes, [](const Pass& own) { return own.is_generator && own.context->runs_network; });
    ranker.key = KeyBuilder(untrained.key).add(trees->digest).finish();
    return std::make_shared<const Step>(std::move(ranker));
  }

  /// The masked models that read the cell's sentences.
  std::vector<const Input*> masked_models_of(const Cell& cell) const {
    std::vector<const Input*> models;
    for (const std::size_t place : cell.passes) {
      const Pass& own = plan_.passes[place];
      if (!own.is_generator && !own.is_given) models.push_back(own.model.get());
    }
    for (const Step* step : steps_of(plan_, cell)) {
      if (!step->runs_network) continue;
      for (const ParameterSpec& spec : step->component->parameters) {
        if (spec.resource.kind == ResourceSpec::Kind::masked_model && step->resources.contains(spec.name))
          models.push_back(step->resources.at(spec.name).get());
      }
    }
    return models;
  }

  /// Empty where the model can read the dataset.
  const std::string& script_problem(const Input& model, const DatasetInput& dataset) {
    const auto [known, is_new] = script_problems_.try_emplace({&model, &dataset});
    if (!is_new || model.state != Input::State::ready || dataset.state != Input::State::ready) return known->second;
    const std::vector<Instance>& instances = dataset.data.instances;
    const std::string script = main_script(instances);
    const auto key = [&](const std::string& subject) {
      return KeyBuilder("script").add(model.digest).add(subject).finish();
    };
    try {
      if (!script.empty() && !remembered_truth(key(script), [&] { return is_main_script(model.path, script); }))
        remembered_check(key(dataset.instances_digest), [&] { check_script(model.path, instances); });
    } catch (const Error& error) {
      known->second = error.what();
    }
    return known->second;
  }

  /// Notes all the cell's problems in the plan, and returns the first.
  std::optional<std::string> note_problems(const Cell& cell) {
    std::optional<std::string> first;
    const auto note = [&](const std::string& subject, const std::string& problem, const Location& location = {}) {
      const std::string place = location.file.empty() ? "" : fmt::format("{}: ", location);
      plan_.problems.insert(fmt::format("{}cannot use {}: {}", place, subject, problem));
      first = first.value_or(problem);
    };
    const auto note_input = [&](const Input& input, const Location& location = {}) {
      if (input.state == Input::State::failed) note(input.description, input.problem, location);
    };
    note_input(*cell.dataset);
    for (const std::size_t place : cell.passes) note_input(*plan_.passes[place].model);
    for (const Step* step : steps_of(plan_, cell)) {
      if (!step->is_troubled) continue;
      for (const Input* input : inputs_of(*step)) note_input(*input, step->location);
      if (!step->problem.empty()) note(step->label, step->problem, step->location);
    }
    for (const std::size_t place : cell.passes) {
      const Pass& own = plan_.passes[place];
      if (!own.problem.empty()) note(own.model->description, own.problem);
    }
    for (const Input* model : masked_models_of(cell)) {
      if (const std::string& problem = script_problem(*model, *cell.dataset); !problem.empty())
        note(fmt::format("{} on {}", model->description, cell.dataset->name), problem);
    }
    if (std::set(cell.passes.begin(), cell.passes.end()).size() < cell.passes.size()) {
      note(cell.labels.model, "the pool has one model with one context twice, which would give it two votes");
    }
    return first;
  }

  const Experiment& experiment_;
  Inputs& inputs_;
  StepPlanner& steps_;
  Reporter& reporter_;
  bool for_lessons_;
  Plan plan_;
  std::map<std::string, std::size_t> pass_places_;
  std::map<std::string, std::shared_ptr<const TrainingRows>> training_rows_;
  std::set<std::pair<std::string, std::string>> languages_;
  std::map<std::pair<const Input*, const Input*>, std::string> script_problems_;
  std::map<std::tuple<const SourceSpec*, const Step*, const DatasetInput*, std::string, std::string>, std::size_t>
      asked_passes_;
  std::map<const DatasetSpec*, std::shared_ptr<const DatasetInput>> datasets_;
};

}  // namespace

std::vector<const Input*> inputs_of(const Plan& plan, const Cell& cell) {
  std::vector<const Input*> inputs{cell.dataset.get()};
  for (const std::size_t place : cell.passes) inputs.push_back(plan.passes[place].model.get());
  for (const Step* step : steps_of(plan, cell)) std::ranges::copy(inputs_of(*step), std::back_inserter(inputs));
  return inputs;
}

bool is_at_hand(const Plan& plan, const Cell& cell) {
  return std::ranges::all_of(inputs_of(plan, cell), &Input::is_at_hand) &&
         std::ranges::all_of(cell.ranker->consulted, &Input::is_at_hand);
}

KeyBuilder filtering_of(const Plan& plan, const Cell& cell) {
  KeyBuilder key("filtered");
  key.add(scoring_version)
      .add(cell.labels.candidates)
      .add(needs_span(cell) ? "with spans" : "")
      .add(cell.passes.size());
  for (const std::size_t pass : cell.passes) key.add(plan.passes[pass].key);
  for (const auto& filter : cell.filters) key.add(filter->key);
  return key;
}

bool ranks_with_networks(const Cell& cell) {
  return std::ranges::any_of(steps_of(cell), &Step::runs_network);
}

bool needs_span(const Cell& cell) {
  return std::ranges::any_of(steps_of(cell), [](const Step* step) { return step->component->needs_span; });
}

Plan make_plan(const Experiment& experiment, const InputOptions& options, Reporter& reporter) {
  const Stage stage(reporter, "planning: reading, digesting and checking inputs");
  Inputs inputs(options, reporter);
  StepPlanner steps(inputs, experiment.stand_ins);
  return Planner(experiment, inputs, steps, reporter).plan(experiment.cells);
}

}  // namespace lexgrid
