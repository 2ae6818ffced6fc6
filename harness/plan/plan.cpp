#include "harness/plan/plan.h"

#include <algorithm>
#include <set>

#include "core/digest.h"
#include "models/masked_model.h"

namespace lexgrid {
namespace {

class Planner {
 public:
  Planner(const InputOptions& options, Reporter& reporter) : inputs_(options, reporter) {}

  Plan plan(const Experiment& experiment) && {
    std::set<std::string> seen;
    for (const CellSpec& spec : experiment.cells) {
      Cell cell = make_cell(experiment.name, spec);
      const Labels& labels = cell.labels;
      KeyBuilder identity(cell.key);
      identity.add(labels.dataset).add(labels.model).add(labels.context).add(labels.filter).add(labels.ranker);
      if (seen.insert(identity.finish()).second) plan_.cells.push_back(std::move(cell));
    }
    plan_.metrics = experiment.metrics;
    plan_.inputs = inputs_.all();
    return std::move(plan_);
  }

 private:
  std::shared_ptr<const Step> step(const Choice& choice, const std::string& language) {
    auto& known = steps_[{&choice, language}];
    if (known) return known;
    Step made{{}, choice.component, choice.parameters, {}};
    KeyBuilder key(choice.component->name);
    key.add(choice.component->version);
    for (const ParameterSpec& parameter : choice.component->parameters) {
      const std::string& name = parameter.name;
      const ParameterValue& value = choice.parameters.values().at(name);
      if (const auto* resource = std::get_if<Resource>(&value)) {
        const auto& input = made.resources[name] = inputs_.resource(*resource, language, parameter);
        made.parameters.set(name, Resource{resource->name, input->path});
        key.add(name).add(input->digest);
      } else {
        key.add(name).add(to_string(value));
      }
    }
    made.key = key.finish();
    return known = std::make_shared<const Step>(std::move(made));
  }

  std::size_t pass(const GeneratorSpec& generator, const CellSpec& spec,
                   const std::shared_ptr<const DatasetInput>& dataset) {
    Pass made{{},
              fmt::format("{}, {}, on {}", generator.model.label, generator.context.label, spec.dataset->label),
              dataset,
              inputs_.model(generator.model),
              step(generator.context, spec.dataset->format.language)};
    const std::string& instances = dataset->state == Input::State::ready ? dataset->instances_digest : dataset->digest;
    made.key = KeyBuilder("masked model pass")
                   .add(masked_model_version)
                   .add(network_precision)
                   .add(made.model->digest)
                   .add(made.context->key)
                   .add(instances)

                   .finish();
    const auto [place, is_new] = pass_places_.emplace(made.key, plan_.passes.size());
    if (is_new) plan_.passes.push_back(std::move(made));
    Pass& shared = plan_.passes[place->second];
    shared.candidates = std::max(shared.candidates, spec.candidates);
    return place->second;
  }

  Cell make_cell(const std::string& experiment, const CellSpec& spec) {
    const std::string& language = spec.dataset->format.language;
    Cell cell{.dataset = inputs_.dataset(*spec.dataset)};
    cell.labels = {experiment,         spec.dataset->label, spec.source->model_label, spec.source->context_label,
                   spec.filter->label, spec.ranker->label,  spec.candidates,          cell.dataset->row_limit};
    for (const GeneratorSpec& generator : spec.source->generators)
      cell.passes.push_back(pass(generator, spec, cell.dataset));
    for (const Choice& filter : spec.filter->filters) cell.filters.push_back(step(filter, language));
    cell.ranker = step(*spec.ranker, language);

    KeyBuilder key("run");
    key.add(scoring_version).add(cell.dataset->digest).add(spec.candidates).add(cell.passes.size());
    for (const std::size_t place : cell.passes) key.add(plan_.passes[place].key);
    for (const auto& filter : cell.filters) key.add(filter->key);
    cell.key = key.add(cell.ranker->key).finish();
    cell.problem = note_problems(cell);
    return cell;
  }

  /// Notes all the cell's problems in the plan, and returns the first.
  std::optional<std::string> note_problems(const Cell& cell) {
    std::optional<std::string> first;
    const auto note = [&](const std::string& subject, const std::string& problem) {
      plan_.problems.insert(fmt::format("cannot use {}: {}", subject, problem));
      first = first.value_or(problem);
    };
    for (const Input* input : inputs_of(plan_, cell)) {
      if (input->state == Input::State::failed) note(input->description, input->problem);
    }
    if (std::set(cell.passes.begin(), cell.passes.end()).size() < cell.passes.size()) {
      note(cell.labels.model, "the pool has one model with one context twice, which would give it two votes");
    }
    return first;
  }

  Inputs inputs_;
  Plan plan_;
  std::map<std::pair<const Choice*, std::string>, std::shared_ptr<const Step>> steps_;
  std::map<std::string, std::size_t> pass_places_;
};

}  // namespace

std::vector<const Input*> inputs_of(const Plan& plan, const Cell& cell) {
  std::vector<const Input*> inputs{cell.dataset.get()};
  auto steps = cell.filters;
  steps.push_back(cell.ranker);
  for (const std::size_t place : cell.passes) {
    inputs.push_back(plan.passes[place].model.get());
    steps.push_back(plan.passes[place].context);
  }
  for (const auto& used : steps) {
    for (const auto& [name, input] : used->resources) inputs.push_back(input.get());
  }
  return inputs;
}

Plan make_plan(const Experiment& experiment, const InputOptions& options, Reporter& reporter) {
  return Planner(options, reporter).plan(experiment);
}

}  // namespace lexgrid
