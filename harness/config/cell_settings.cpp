#include "harness/config/cell_settings.h"

#include <algorithm>
#include <span>
#include <type_traits>
#include <utility>

#include <boost/algorithm/string/replace.hpp>

#include "datasets/catalogue.h"
#include "training/trainers.h"

namespace lexgrid {
namespace {

SourceKind source_kind_of(const ModelSpec& model) {
  if (model.generator) return SourceKind::generator;
  return model.lists ? SourceKind::lists : SourceKind::masked_model;
}

class SettingsBuilder {
 public:
  SettingsBuilder(std::string language, const StandIns& stand_ins)
      : language_(std::move(language)), stand_ins_(stand_ins) {}

  ChainLink link(const Choice& choice) const {
    ComponentSettings made{choice.component->name};
    add_parameters(*choice.component, choice.parameters, "", made.parameters);
    return {std::make_shared<const ComponentSettings>(std::move(made)), choice.name};
  }

  ChainLink link(const ModelSpec& model) const {
    if (model.generator) return link(*model.generator);
    return {std::make_shared<const ComponentSettings>(ComponentSettings{after_stand_ins({model.label}).name})};
  }

  std::vector<ChainLink> chain(std::span<const Choice> choices) const {
    std::vector<ChainLink> links;
    for (const Choice& choice : choices) links.push_back(link(choice));
    return links;
  }

 private:
  void add_parameters(const ComponentInfo& component, const Parameters& parameters, const std::string& prefix,
                      std::vector<Setting>& settings) const {
    for (const ParameterSpec& spec : component.parameters) {
      // A trainer takes such a parameter from the component that it trains for, which has it already.
      if (!prefix.empty() && !spec.resource.inherited.empty()) continue;
      const ParameterValue& value = parameters.at(spec.name);
      Setting setting{.name = prefix + spec.name, .text = to_string(value), .is_default = parameters.is_default(spec)};
      std::visit(
          [&]<typename Type>(const Type& held) {
            if constexpr (std::is_same_v<Type, Resource>) {
              add_resource(std::move(setting), held, spec, is_read(spec, component, parameters), settings);
            } else {
              setting.value = held;
              settings.push_back(std::move(setting));
            }
          },
          value);
    }
  }

  /// A resource that is trained is followed by its trainer's parameters.
  void add_resource(Setting setting, Resource resource, const ParameterSpec& spec, bool is_used,
                    std::vector<Setting>& settings) const {
    const bool is_trained = resource.recipe || (is_used && resource.name.empty());
    if (!is_trained) {
      resource.name = in_own_language(resource.name, spec);
      setting.value = is_used ? to_string(after_stand_ins(resource)) : std::string();
      return settings.push_back(std::move(setting));
    }
    const ComponentInfo& trainer = trainers().at(spec.resource.trainer);
    settings.push_back(
        {setting.name, is_used ? trainer.name : std::string(), "", setting.is_default || !resource.name.empty()});
    SettingsBuilder(language_of(spec), stand_ins_)
        .add_parameters(trainer, resource.recipe ? resource.recipe->parameters : Parameters(trainer.parameters),
                        setting.name + '.', settings);
  }

  /// Whether the component reads this resource, given its other parameters.
  bool is_read(const ParameterSpec& spec, const ComponentInfo& component, const Parameters& parameters) const {
    if (spec.resource.needed != nullptr && !spec.resource.needed(parameters)) return false;
    const std::string& name = parameters.get<Resource>(spec.name).name;
    if (parameters.is_default(spec)) {
      if (spec.resource.optional && !find_in_catalogue(in_own_language(name, spec))) return false;
      const auto other = std::ranges::find(component.parameters, spec.resource.unless, &ParameterSpec::name);
      if (other != component.parameters.end() && !parameters.is_default(*other)) return false;
    }
    return !name.empty() || !spec.resource.trainer.empty();
  }

  const std::string& language_of(const ParameterSpec& spec) const {
    return spec.resource.language.empty() ? language_ : spec.resource.language;
  }

  std::string in_own_language(const std::string& name, const ParameterSpec& spec) const {
    return boost::replace_all_copy(name, "{language}", language_of(spec));
  }

  Resource after_stand_ins(const Resource& asked) const {
    const auto found = stand_ins_.find(asked.name);
    return found == stand_ins_.end() ? asked : found->second;
  }

  std::string language_;
  const StandIns& stand_ins_;
};

}  // namespace

CellSettings cell_settings(const CellSpec& cell, const StandIns& stand_ins) {
  const SettingsBuilder builder(cell.dataset->format.language, stand_ins);
  CellSettings settings{cell.source->is_pool ? SourceKind::pool
                                             : source_kind_of(cell.source->generators.front().model)};
  for (const GeneratorSpec& generator : cell.source->generators) {
    settings.on("model").push_back(builder.link(generator.model));
    if (source_kind_of(generator.model) == SourceKind::masked_model)
      settings.on("context").push_back(builder.link(generator.context));
  }
  settings.on("filter") = builder.chain(cell.filter->filters);
  settings.on("ranker") = builder.chain({cell.ranker.get(), 1});
  settings.on("post_filter") = builder.chain(cell.post_filter->filters);
  return settings;
}

}  // namespace lexgrid
