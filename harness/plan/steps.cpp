#include "harness/plan/steps.h"

#include <algorithm>
#include <bit>

#include <fmt/ranges.h>

#include "core/cache/digest.h"
#include "core/language.h"
#include "core/text.h"
#include "strategies/outside/function.h"
#include "strategies/registries.h"
#include "training/trainers.h"

namespace lexgrid {
namespace {

/// Returns the trainer's parameters, with those that it inherits from the component that it trains for.
Parameters recipe_of(const Resource& resource, const ComponentInfo& trainer, const Parameters& owner) {
  Parameters recipe = resource.recipe ? resource.recipe->parameters : Parameters(trainer.parameters);
  for (const ParameterSpec& spec : trainer.parameters) {
    if (!spec.resource.inherited.empty()) recipe.set(spec.name, owner.at(spec.resource.inherited));
  }
  return recipe;
}

/// Returns the key of a step whose resources are resolved, as far as its own parameters go.
std::string key_of(const Step& step, const std::string& language) {
  KeyBuilder key(step.component->name);
  key.add(step.component->version);
  for (const ParameterSpec& spec : step.component->parameters) {
    const auto* resource = std::get_if<Resource>(&step.parameters.at(spec.name));
    if (spec.is_off_by_default && step.parameters.is_default(spec)) continue;
    if (resource == nullptr) {
      if (spec.in_key) key.add(spec.name).add(to_string(step.parameters.at(spec.name)));
      continue;
    }
    key.add(spec.name).add(resource->digest);
    // First versions go without saying, and so does the full precision.
    const auto& versions = spec.resource.versions;
    if (!resource->digest.empty() && std::ranges::any_of(versions, [](std::size_t version) { return version > 1; })) {
      for (const std::size_t version : versions) key.add(version);
    }
  }
  if (const auto function = function_of(*step.component, step.parameters)) key.add(function->key);
  if (has_dotless_i(language)) key.add("dotless i");
  if (is_written_without_spaces(language)) key.add("no spaces");
  if (capitalizes_nouns(language)) key.add("capital nouns");
  if (step.precision != full_precision) key.add(step.precision);
  return key.finish();
}

/// Returns the owner's values of a built-in feature's parameters, or nothing unless the owner has them all.
std::optional<Parameters> inherited_parameters(const ComponentInfo& feature, const Parameters& owner) {
  Parameters parameters(feature.parameters);
  for (const std::string& name : parameters.names()) {
    if (!std::ranges::binary_search(owner.names(), name)) return std::nullopt;
    parameters.share(name, owner);
  }
  return parameters;
}

/// Returns the feature with those values, or null.
std::shared_ptr<const Step> inherited_feature(const ComponentInfo& feature, const Step& owner,
                                              const std::string& language) {
  const std::optional<Parameters> parameters = inherited_parameters(feature, owner.parameters);
  if (!parameters) return nullptr;
  Step step{.label = feature.name,
            .component = &feature,
            .parameters = *parameters,
            .precision = owner.precision,
            .needs_span = feature.needs_span};
  step.key = key_of(step, language);
  return std::make_shared<const Step>(std::move(step));
}

/// What a feature needs, and what is wrong with it, also holds for the ranker or filter that uses it.
void take_on(const Step& feature, Step& owner) {
  owner.stand_ins.insert(feature.stand_ins.begin(), feature.stand_ins.end());
  owner.lacks.insert(feature.lacks.begin(), feature.lacks.end());
  std::ranges::copy(feature.failed_inputs, std::back_inserter(owner.failed_inputs));
  std::ranges::copy(feature.masked_models, std::back_inserter(owner.masked_models));
  if (owner.problem.empty()) owner.problem = feature.problem;
  owner.runs_network |= feature.runs_network;
  owner.needs_span |= feature.needs_span;
}

}  // namespace

std::vector<const Input*> inputs_of(const Step& step) {
  std::vector<const Input*> inputs;
  for (const auto& feature : step.features) std::ranges::copy(inputs_of(*feature.step), std::back_inserter(inputs));
  for (const auto& [name, input] : step.resources) {
    if (input->training) std::ranges::copy(inputs_of(*input->training), std::back_inserter(inputs));
    inputs.insert(inputs.end(), input->sources.begin(), input->sources.end());
    inputs.push_back(input.get());
  }
  return inputs;
}

std::vector<CallerFunction> functions_of(const Step& step) {
  std::vector<CallerFunction> functions;
  if (auto own = function_of(*step.component, step.parameters)) functions.push_back(std::move(*own));
  for (const auto& feature : step.features)
    std::ranges::move(functions_of(*feature.step), std::back_inserter(functions));
  return functions;
}

std::shared_ptr<const Step> StepPlanner::step(const Choice& choice, const std::string& language,
                                              const std::string& precision, const NamedFeatures& named) {
  auto& known = steps_[{language, precision}][&choice];
  if (!known) known = std::make_shared<const Step>(planned(choice, language, precision, named));
  return known;
}

std::shared_ptr<const Step> StepPlanner::step_to_train(const Choice& ranker, const std::string& language,
                                                       const std::set<std::string>& languages,
                                                       const std::string& precision, const NamedFeatures& named) {
  const auto [place, is_new] = reduced_.try_emplace({&ranker, languages});
  if (is_new) place->second = reduced(ranker, languages, named);
  const auto& [choice, lacks] = place->second;
  if (lacks.empty()) return step(ranker, language, precision, named);
  auto& known = steps_[{language, precision}][&choice];
  if (known) return known;
  Step made = planned(choice, language, precision, named);
  for (const auto& [resource, sentence] : lacks) made.lacks[resource] = sentence;
  known = std::make_shared<const Step>(std::move(made));
  return known;
}

StepPlanner::Reduced StepPlanner::reduced(const Choice& ranker, const std::set<std::string>& languages,
                                          const NamedFeatures& named) const {
  std::map<std::string, std::vector<std::string>> features_by_resource;
  std::string without = ranker.parameters.get<std::string>("without");
  for (const FeatureRequest& request : ranker.component->features(ranker.parameters)) {
    // A feature that the experiment defines is meant to be there.
    if (named.contains(request.name)) continue;
    const ComponentInfo& feature = features().at(request.name);
    const auto parameters = inherited_parameters(feature, ranker.parameters).value_or(Parameters(feature.parameters));
    for (const std::string& language : languages) {
      const std::string resource = first_lacking(feature, parameters, language);
      if (resource.empty()) continue;
      features_by_resource[resource].push_back(request.name);
      without += '+' + request.name;
    }
  }
  Reduced made{ranker};
  made.choice.parameters.set("without", without);
  for (const auto& [resource, names] : features_by_resource) {
    made.lacks[resource] = fmt::format("There is no {}, so {} does without the feature{} {}.", resource,
                                       ranker.component->name, names.size() > 1 ? "s" : "", fmt::join(names, " and "));
  }
  return made;
}

std::string StepPlanner::first_lacking(const ComponentInfo& component, const Parameters& parameters,
                                       const std::string& language) const {
  for (const ParameterSpec& spec : component.parameters) {
    const auto* resource = std::get_if<Resource>(&parameters.at(spec.name));
    if (resource == nullptr || !is_read(spec, component, parameters, language, stand_ins_)) continue;
    const std::string& own_language = spec.resource.language.empty() ? language : spec.resource.language;
    if (lacks_default(spec, parameters, language, stand_ins_)) return in_language(resource->name, own_language);
    if (!resource->recipe && !resource->name.empty()) continue;
    const ComponentInfo& trainer = trainers().at(spec.resource.trainer);
    std::string lacking = first_lacking(trainer, recipe_of(*resource, trainer, parameters), own_language);
    if (!lacking.empty()) return lacking;
  }
  return {};
}

Step StepPlanner::planned(const Choice& choice, const std::string& language, const std::string& precision,
                          const NamedFeatures& named) {
  Step made = make_step(*choice.component, choice.parameters, language, precision);
  made.label = choice.label;
  made.location = choice.location;
  try {
    if (choice.component->check_language != nullptr) choice.component->check_language(language);
    if (choice.component->check_parameters != nullptr) choice.component->check_parameters(made.parameters);
  } catch (const Error& error) {
    made.problem = error.what();
  }
  if (choice.component->features != nullptr) add_features(made, choice, language, precision, named);
  return made;
}

void StepPlanner::add_features(Step& owner, const Choice& choice, const std::string& language,
                               const std::string& precision, const NamedFeatures& named) {
  for (const FeatureRequest& request : choice.component->features(choice.parameters)) {
    const auto own = named.find(request.name);
    const ComponentInfo& component = own == named.end() ? features().at(request.name) : *own->second.component;
    auto feature = own == named.end() ? inherited_feature(component, owner, language) : nullptr;
    // The owner's key has an inherited feature's name and parameters, and a first version goes without saying.
    const bool is_in_key = feature && component.version == 1;
    if (!feature) feature = step(own == named.end() ? with_defaults(component) : own->second, language, precision);
    if (!is_in_key) owner.key = KeyBuilder(owner.key).add(feature->key).finish();
    take_on(*feature, owner);
    owner.features.push_back({request, std::move(feature)});
  }
}

const Choice& StepPlanner::with_defaults(const ComponentInfo& feature) {
  return default_features_.try_emplace(feature.name, feature.name, &feature, Parameters(feature.parameters))
      .first->second;
}

std::shared_ptr<const Input> StepPlanner::trained(const ComponentInfo& trainer, const Parameters& parameters,
                                                  const std::string& language) {
  Step made = make_step(trainer, parameters, language, full_precision);
  made.label = label_of(trainer, parameters);
  const auto training = std::make_shared<const Step>(std::move(made));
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

const Step& StepPlanner::resolved(const ComponentInfo& component, const Parameters& parameters,
                                  const std::string& language) {
  KeyBuilder request(language);
  request.add(std::bit_cast<std::size_t>(&component));
  for (const ParameterSpec& spec : component.parameters) {
    const auto* asked = std::get_if<Resource>(&parameters.at(spec.name));
    if (asked == nullptr) continue;
    request.add(is_wanted(spec, component, parameters) ? "used" : "unused").add(to_string(*asked));
    request.add(asked->path.native()).add(std::bit_cast<std::size_t>(asked->recipe.get()));
  }
  if (const auto known = resolved_.find(request.fields()); known != resolved_.end()) return known->second.step;

  Step step{.component = &component, .parameters = parameters, .needs_span = component.needs_span};
  for (const ParameterSpec& spec : component.parameters) {
    if (!std::holds_alternative<Resource>(spec.default_value)) continue;
    step.parameters.set(spec.name, Resource{});
    if (!is_wanted(spec, component, parameters)) continue;
    if (!is_read(spec, component, parameters, language, stand_ins_)) {
      const std::string name = in_language(parameters.get<Resource>(spec.name).name, language);
      step.lacks[name] = fmt::format("There is no {}, so {} does without a {}.", name, component.name, spec.name);
      continue;
    }
    const std::string& own_language = spec.resource.language.empty() ? language : spec.resource.language;
    const auto& input = step.resources[spec.name] = resolve(step, parameters, spec, own_language);
    step.parameters.set(spec.name, resource_of(input, own_language));
    if (spec.resource.kind == ResourceSpec::Kind::masked_model) step.masked_models.push_back(input.get());
    step.runs_network |= spec.resource.is_network();
  }
  std::ranges::copy_if(inputs_of(step), std::back_inserter(step.failed_inputs),
                       [](const Input* input) { return input->state == Input::State::failed; });
  return resolved_.try_emplace(request.fields(), std::move(step), parameters).first->second.step;
}

Step StepPlanner::make_step(const ComponentInfo& component, const Parameters& parameters, const std::string& language,
                            const std::string& precision) {
  Step step = resolved(component, parameters, language);
  for (const ParameterSpec& spec : component.parameters) {
    if (!std::holds_alternative<Resource>(spec.default_value)) step.parameters.share(spec.name, parameters);
  }
  if (step.runs_network) step.precision = precision;
  step.key = key_of(step, language);
  return step;
}

std::shared_ptr<const Input> StepPlanner::resolve(Step& step, const Parameters& asked, const ParameterSpec& spec,
                                                  const std::string& language) {
  Resource resource = asked.get<Resource>(spec.name);
  if (spec.resource.kind == ResourceSpec::Kind::examples)
    return inputs_.examples(dataset_named(resource, language), scored_);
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
