#include "harness/plan/steps.h"

#include <algorithm>

#include <boost/algorithm/string/replace.hpp>

#include "core/digest.h"
#include "datasets/catalogue.h"
#include "training/trainers.h"

namespace lexgrid {
namespace {

std::string in_language(const std::string& name, const std::string& language) {
  return boost::replace_all_copy(name, "{language}", language);
}

bool is_unused(const ParameterSpec& spec, const ComponentInfo& component, const Parameters& parameters,
               const std::string& language) {
  if (spec.resource.needed != nullptr && !spec.resource.needed(parameters)) return true;
  const std::string& name = parameters.get<Resource>(spec.name).name;
  if (spec.resource.optional && parameters.is_default(spec) && !find_in_catalogue(in_language(name, language)))
    return true;
  const auto other = std::ranges::find(component.parameters, spec.resource.unless, &ParameterSpec::name);
  if (other != component.parameters.end() && parameters.is_default(spec) && !parameters.is_default(*other)) return true;
  return name.empty() && spec.resource.trainer.empty();
}

/// The trainer's parameters, with those that it inherits from the component that it trains for.
Parameters recipe_of(const Resource& resource, const ComponentInfo& trainer, const Parameters& owner) {
  Parameters recipe = resource.recipe ? resource.recipe->parameters : Parameters(trainer.parameters);
  for (const ParameterSpec& spec : trainer.parameters) {
    if (!spec.resource.inherited.empty()) recipe.set(spec.name, owner.values().at(spec.resource.inherited));
  }
  return recipe;
}

}  // namespace

std::vector<const Input*> inputs_of(const Step& step) {
  std::vector<const Input*> inputs;
  for (const auto& [name, input] : step.resources) {
    if (input->training) std::ranges::copy(inputs_of(*input->training), std::back_inserter(inputs));
    inputs.push_back(input.get());
  }
  return inputs;
}

std::shared_ptr<const Step> StepPlanner::step(const Choice& choice, const std::string& language) {
  auto& known = steps_[{&choice, language}];
  if (known) return known;
  Step made = make_step(*choice.component, choice.parameters, language);
  made.location = choice.location;
  try {
    if (choice.component->check_language != nullptr) choice.component->check_language(language);
  } catch (const Error& error) {
    made.problem = error.what();
  }
  known = std::make_shared<const Step>(std::move(made));
  return known;
}

std::shared_ptr<const Input> StepPlanner::trained(const ComponentInfo& trainer, const Parameters& parameters,
                                                  const std::string& language) {
  const auto training = std::make_shared<const Step>(make_step(trainer, parameters, language));
  return inputs_.trained(training, training->label, training->key, language);
}

ModelSpec StepPlanner::model(const ModelSpec& asked, std::set<std::string>& used) const {
  return stand_ins_.contains(asked.label) ? model_named(replaced({asked.label}, used)) : asked;
}

Resource StepPlanner::replaced(const Resource& asked, std::set<std::string>& used) const {
  const auto found = stand_ins_.find(asked.name);
  if (found == stand_ins_.end()) return asked;
  used.insert(fmt::format("{} for {}", found->second.name, asked.name));
  return found->second;
}

Step StepPlanner::make_step(const ComponentInfo& component, const Parameters& parameters, const std::string& language) {
  Step step{.label = label_of(component, parameters), .component = &component, .parameters = parameters};
  KeyBuilder key(component.name);
  key.add(component.version);
  for (const ParameterSpec& spec : component.parameters) {
    key.add(spec.name);
    if (!std::holds_alternative<Resource>(spec.default_value)) {
      key.add(to_string(parameters.values().at(spec.name)));
    } else if (is_unused(spec, component, parameters, language)) {
      step.parameters.set(spec.name, Resource{});
      key.add("");
    } else {
      const std::string& own_language = spec.resource.language.empty() ? language : spec.resource.language;
      const auto& input = step.resources[spec.name] = resolve(step, parameters, spec, own_language);
      step.parameters.set(spec.name, Resource{input->name, input->path, nullptr, input->digest,
                                              [input] { require_unchanged(*input); }});
      key.add(input->digest);
      // First versions go without saying.
      const auto& versions = spec.resource.versions;
      if (std::ranges::any_of(versions, [](std::size_t version) { return version > 1; })) {
        for (const std::size_t version : versions) key.add(version);
      }
    }
  }
  step.key = key.finish();
  return step;
}

std::shared_ptr<const Input> StepPlanner::resolve(Step& step, const Parameters& asked, const ParameterSpec& spec,
                                                  const std::string& language) {
  Resource resource = asked.get<Resource>(spec.name);
  if (resource.recipe || resource.name.empty()) {
    const ComponentInfo& trainer = trainers().at(spec.resource.trainer);
    auto input = trained(trainer, recipe_of(resource, trainer, asked), language);
    step.stand_ins.insert(input->training->stand_ins.begin(), input->training->stand_ins.end());
    return input;
  }
  const bool by_language = resource.name.find("{language}") != std::string::npos;
  resource.name = in_language(resource.name, language);
  const auto input = inputs_.resource(replaced(resource, step.stand_ins), spec, by_language ? language : "");
  return inputs_.checked(input, spec.resource, fmt::format("{}'s {}", step.component->name, spec.name), language);
}

}  // namespace lexgrid
