#include "harness/config/cell_settings.h"

#include <algorithm>
#include <span>
#include <type_traits>
#include <utility>

#include "core/text.h"
#include "harness/config/named_features.h"
#include "training/trainers.h"

namespace lexgrid {
namespace {

SourceKind source_kind_of(const ModelSpec& model) {
  if (model.generator) return SourceKind::generator;
  return model.lists ? SourceKind::lists : SourceKind::masked_model;
}

class SettingsBuilder {
 public:
  SettingsBuilder(std::string language, const StandIns& stand_ins, const NamedFeatures& features)
      : language_(std::move(language)), stand_ins_(stand_ins), features_(features) {}

  ChainLink link(const Choice& choice) const {
    ComponentSettings made{choice.component->name};
    add_parameters(*choice.component, choice.parameters, "", made.parameters);
    for (const auto* used : named_features_of(choice, features_))
      add_feature(used->first, used->second, made.parameters);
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
  /// A named feature's parameters are fields too, so that its seeds are known. A label has only those that are swept,
  /// and the feature's definition has only the others.
  void add_feature(const std::string& name, const Choice& feature, std::vector<Setting>& settings) const {
    const std::string own = std::string(named_feature_prefix) + name;
    Parameters fixed = feature.parameters;
    for (const std::string& parameter : feature.swept)
      fixed.share(parameter, Parameters(feature.component->parameters));
    const std::string definition = label_of(*feature.component, fixed);
    settings.push_back({own, definition, definition});
    const std::size_t first = settings.size();
    add_parameters(*feature.component, feature.parameters, own + '.', settings);
    for (Setting& setting : std::span(settings).subspan(first)) {
      const std::vector<std::string_view> path = split(std::string_view(setting.name).substr(own.size() + 1), '.');
      const bool is_telling = !setting.is_default || (path.size() == 1 && !setting.text.empty());
      setting.is_default = !is_telling || std::ranges::count(feature.swept, path.front()) == 0;
    }
  }

  void add_parameters(const ComponentInfo& component, const Parameters& parameters, const std::string& prefix,
                      std::vector<Setting>& settings) const {
    for (const ParameterSpec& spec : component.parameters) {
      // A trainer takes such a parameter from the component that it trains for, which has it already.
      if (!prefix.empty() && !spec.resource.inherited.empty()) continue;
      const ParameterValue& value = parameters.at(spec.name);
      Setting setting{.name = prefix + spec.name, .text = label_text(value), .is_default = parameters.is_default(spec)};
      std::visit(
          [&]<typename Type>(const Type& held) {
            if constexpr (std::is_same_v<Type, Resource>) {
              add_resource(std::move(setting), held, spec, is_read(spec, component, parameters, language_, stand_ins_),
                           settings);
            } else if constexpr (std::is_same_v<Type, FeatureWeights>) {
              for (const auto& [feature, weight] : held)
                settings.push_back({setting.name + '.' + feature, weight, fmt::to_string(weight), false});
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
      resource.name = in_language(resource.name, language_of(spec));
      setting.value = is_used ? to_string(after_stand_ins(resource)) : std::string();
      return settings.push_back(std::move(setting));
    }
    const ComponentInfo& trainer = trainers().at(spec.resource.trainer);
    settings.push_back(
        {setting.name, is_used ? trainer.name : std::string(), "", setting.is_default || !resource.name.empty()});
    SettingsBuilder(language_of(spec), stand_ins_, features_)
        .add_parameters(trainer, resource.recipe ? resource.recipe->parameters : Parameters(trainer.parameters),
                        setting.name + '.', settings);
  }

  const std::string& language_of(const ParameterSpec& spec) const {
    return spec.resource.language.empty() ? language_ : spec.resource.language;
  }

  Resource after_stand_ins(const Resource& asked) const {
    const auto found = stand_ins_.find(asked.name);
    return found == stand_ins_.end() ? asked : found->second;
  }

  std::string language_;
  const StandIns& stand_ins_;
  const NamedFeatures& features_;
};

}  // namespace

std::string label_with_features(const Choice& choice, const NamedFeatures& features) {
  // A label prints values as they were written, whatever the language and the stand-ins.
  return print_label(SettingsBuilder("", {}, features).chain({&choice, 1}), {});
}

CellSettings cell_settings(const CellSpec& cell, const StandIns& stand_ins) {
  const SettingsBuilder builder(cell.dataset->format.language, stand_ins, *cell.features);
  CellSettings settings{cell.source->is_pool ? SourceKind::pool
                                             : source_kind_of(cell.source->generators.front().model)};
  for (const GeneratorSpec& generator : cell.source->generators) {
    settings.on("model").push_back(builder.link(generator.model));
    if (source_kind_of(generator.model) == SourceKind::masked_model)
      settings.on("context").push_back(builder.link(generator.context));
  }
  settings.on("filter") = builder.chain(cell.filter->links);
  settings.on("ranker") = builder.chain(cell.ranker->links);
  settings.on("post_filter") = builder.chain(cell.post_filter->links);
  return settings;
}

}  // namespace lexgrid
