#include "harness/plan/plan.h"

#include <algorithm>
#include <set>

#include <fmt/ranges.h>

#include "core/digest.h"
#include "harness/plan/given_lists.h"
#include "models/masked_model.h"

namespace lexgrid {
namespace {

std::vector<std::shared_ptr<const Step>> steps_of(const Plan& plan, const Cell& cell) {
  auto steps = cell.filters;
  steps.push_back(cell.ranker);
  steps.insert(steps.end(), cell.post_filters.begin(), cell.post_filters.end());
  for (const std::size_t place : cell.passes) steps.push_back(plan.passes[place].context);
  return steps;
}

/// The cell's inputs. A component's resources come with the place that asks for it.
std::vector<std::pair<const Input*, Location>> requests_of(const Plan& plan, const Cell& cell) {
  std::vector<std::pair<const Input*, Location>> requests{{cell.dataset.get(), {}}};
  for (const std::size_t place : cell.passes) requests.emplace_back(plan.passes[place].model.get(), Location());
  for (const auto& step : steps_of(plan, cell)) {
    for (const Input* input : inputs_of(*step)) requests.emplace_back(input, step->location);
  }
  return requests;
}

class Planner {
 public:
  Planner(const Experiment& experiment, const InputOptions& options, Reporter& reporter)
      : experiment_(experiment),
        inputs_(options, reporter),
        steps_(inputs_, experiment.stand_ins),
        reporter_(reporter) {}

  Plan plan() && {
    std::map<std::string, std::size_t> places;
    for (const CellSpec& spec : experiment_.cells) {
      Cell cell = make_cell(spec);
      const Labels& labels = cell.labels;
      KeyBuilder identity(cell.key);
      identity.add(labels.dataset).add(labels.model).add(labels.context).add(labels.filter).add(labels.ranker);
      identity.add(labels.post_filter).add(labels.stand_ins);
      const auto [place, is_new] = places.emplace(identity.finish(), plan_.cells.size());
      if (is_new) plan_.cells.push_back(std::move(cell));
      plan_.cell_places.push_back(place->second);
    }
    plan_.metrics = experiment_.metrics;
    plan_.inputs = inputs_.all();
    return std::move(plan_);
  }

 private:
  std::size_t pass(const ModelSpec& model, const std::shared_ptr<const Step>& context, const CellSpec& spec,
                   const std::shared_ptr<const DatasetInput>& dataset) {
    const auto lists = model.lists ? inputs_.lists(model.label, *model.lists) : nullptr;
    Pass made{{},
              fmt::format("{}, {}, on {}", model.label, context->label, spec.dataset->label),
              dataset,
              lists ? lists
                    : inputs_.checked(inputs_.model(model), {.kind = ResourceSpec::Kind::masked_model},
                                      "the grid's model", ""),
              context};
    const std::string& instances = dataset->state == Input::State::ready ? dataset->instances_digest : dataset->digest;
    made.key = KeyBuilder("masked model pass")
                   .add(masked_model_version)
                   .add(network_precision)
                   .add(made.model->digest)
                   .add(made.context->key)
                   .add(instances)
                   .finish();
    const auto [place, is_new] = pass_places_.emplace(made.key, plan_.passes.size());
    if (is_new && lists) give_lists(*lists, made, reporter_);
    if (is_new) plan_.passes.push_back(std::move(made));
    Pass& shared = plan_.passes[place->second];
    shared.candidates = std::max(shared.candidates, spec.candidates);
    return place->second;
  }

  Cell make_cell(const CellSpec& spec) {
    std::set<std::string> stand_ins;
    const auto step = [&](const Choice& choice) {
      auto made = steps_.step(choice, spec.dataset->format.language);
      stand_ins.insert(made->stand_ins.begin(), made->stand_ins.end());
      return made;
    };
    Cell cell{.dataset = inputs_.dataset(*spec.dataset)};
    cell.labels = {experiment_.name,       spec.dataset->label, spec.source->model_label, spec.source->context_label,
                   spec.filter->label,     spec.ranker->label,  spec.candidates,          cell.dataset->row_limit,
                   spec.post_filter->label};
    for (const GeneratorSpec& generator : spec.source->generators) {
      const ModelSpec model = steps_.model(generator.model, stand_ins);
      // A table names the model that ran.
      if (generator.model.label == spec.source->model_label) cell.labels.model = model.label;
      cell.passes.push_back(pass(model, step(generator.context), spec, cell.dataset));
      cell.generator_labels.push_back(fmt::format("{}, {}", model.label, generator.context.label));
    }
    for (const Choice& filter : spec.filter->filters) cell.filters.push_back(step(filter));
    cell.ranker = step(*spec.ranker);
    for (const Choice& filter : spec.post_filter->filters) {
      if (filter.label != "none") cell.post_filters.push_back(step(filter));
    }
    cell.labels.stand_ins = fmt::to_string(fmt::join(stand_ins, "; "));

    KeyBuilder key("run");
    key.add(scoring_version).add(cell.dataset->digest).add(spec.candidates).add(cell.passes.size());
    for (const std::size_t place : cell.passes) key.add(plan_.passes[place].key);
    for (const auto& filter : cell.filters) key.add(filter->key);
    key.add("ranker").add(cell.ranker->key);
    for (const auto& filter : cell.post_filters) key.add(filter->key);
    cell.key = key.finish();
    cell.problem = note_problems(cell);
    cell.chosen_on_its_data = experiment_.chosen_on.contains(spec.dataset->label);
    return cell;
  }

  /// Notes all the cell's problems in the plan, and returns the first.
  std::optional<std::string> note_problems(const Cell& cell) {
    std::optional<std::string> first;
    const auto note = [&](const std::string& subject, const std::string& problem, const Location& location = {}) {
      const std::string place = location.file.empty() ? "" : fmt::format("{}: ", location);
      plan_.problems.insert(fmt::format("{}cannot use {}: {}", place, subject, problem));
      first = first.value_or(problem);
    };
    for (const auto& [input, location] : requests_of(plan_, cell)) {
      if (input->state == Input::State::failed) note(input->description, input->problem, location);
    }
    for (const auto& step : steps_of(plan_, cell)) {
      if (!step->problem.empty()) note(step->label, step->problem, step->location);
    }
    for (const std::size_t place : cell.passes) {
      const Pass& own = plan_.passes[place];
      if (!own.problem.empty()) note(own.model->description, own.problem);
    }
    if (std::set(cell.passes.begin(), cell.passes.end()).size() < cell.passes.size()) {
      note(cell.labels.model, "the pool has one model with one context twice, which would give it two votes");
    }
    return first;
  }

  const Experiment& experiment_;
  Inputs inputs_;
  StepPlanner steps_;
  Reporter& reporter_;
  Plan plan_;
  std::map<std::string, std::size_t> pass_places_;
};

}  // namespace

std::vector<const Input*> inputs_of(const Plan& plan, const Cell& cell) {
  std::vector<const Input*> inputs;
  for (const auto& [input, location] : requests_of(plan, cell)) inputs.push_back(input);
  return inputs;
}

Plan make_plan(const Experiment& experiment, const InputOptions& options, Reporter& reporter) {
  return Planner(experiment, options, reporter).plan();
}

}  // namespace lexgrid
