#include "harness/config/named_features.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "core/suggest.h"
#include "core/text.h"
#include "harness/config/cell_settings.h"
#include "strategies/registries.h"

namespace lexgrid {
namespace {

/// All settings of each named feature.
using FeatureSweeps = std::map<std::string, std::vector<Choice>>;

std::vector<Choice> parse_settings(const Node& entry) {
  std::vector<Choice> choices = parse_features(entry);
  const ComponentInfo* const component = choices.front().component;
  if (!std::ranges::all_of(choices, [&](const Choice& choice) { return choice.component == component; }))
    throw Error(entry.location, "the feature '{}' is of several kinds; give each a name, and list those in the grid",
                entry.key);
  std::vector<std::string> swept;
  for (const std::string& name : choices.front().parameters.names()) {
    const auto text = [&](const Choice& choice) { return to_string(choice.parameters.at(name)); };
    if (std::ranges::count(choices, text(choices.front()), text) < std::ssize(choices)) swept.push_back(name);
  }
  for (Choice& choice : choices) choice.swept = swept;
  return choices;
}

FeatureSweeps parse_named_features(const Node& listed) {
  FeatureSweeps named;
  // The name becomes part of fields such as ranker.weights.NAME, which are typed in any letter case.
  std::map<std::string, std::string> taken{{"seed", "kept for seeds"}};
  for (const ComponentInfo& feature : features().components) taken[feature.name] = "the name of a built-in feature";
  for (const Node& entry : listed.entries("features")) {
    if (entry.key.empty() || entry.key.find_first_of("+:,. ") != std::string::npos)
      throw Error(entry.location, "a feature's name holds no space and none of + : , . as '{}' does", entry.key);
    if (const auto [other, is_new] = taken.emplace(lowercase(entry.key), "'" + entry.key + "' in another case");
        !is_new)
      throw Error(entry.location, "'{}' is {}; give this feature another name", entry.key, other->second);
    named[entry.key] = parse_settings(entry);
  }
  return named;
}

void check_requests(const Choice& choice, const NamedFeatures& named) {
  if (choice.component->features == nullptr) return;
  try {
    for (const FeatureRequest& request : choice.component->features(choice.parameters)) {
      if (named.contains(request.name)) continue;
      const auto built_in = std::ranges::find(features().components, request.name, &ComponentInfo::name);
      if (built_in == features().components.end()) {
        std::vector<std::string> known = names_of(features().components);
        for (const auto& [name, feature] : named) known.push_back(name);
        throw Error("{}", unknown_name("feature", request.name, known));
      }
      const auto required = std::ranges::find(built_in->parameters, true, &ParameterSpec::required);
      if (required != built_in->parameters.end()) {
        throw Error(
            "the feature {0} needs '{1}'; define it at the top, as in 'features: {{mine: {{{0}: {{{1}: ...}}}}}}', "
            "and name it here",
            request.name, required->name);
      }
    }
  } catch (const Error& error) {
    throw Error(choice.location, "{}", error.what());
  }
}

/// Returns the features once for each combination of the settings of those that the cell uses. `firsts` has
/// each feature's first setting.
std::vector<std::shared_ptr<const NamedFeatures>> combinations_for(const CellSpec& cell, const FeatureSweeps& sweeps,
                                                                   const std::shared_ptr<const NamedFeatures>& firsts) {
  std::set<std::string> used;
  for (const Chain* chain : {cell.filter.get(), cell.ranker.get(), cell.post_filter.get()}) {
    for (const Choice& link : chain->links) {
      check_requests(link, *firsts);
      for (const auto* feature : named_features_of(link, *firsts)) {
        if (!feature->second.swept.empty()) used.insert(feature->first);
      }
    }
  }
  std::vector all{firsts};
  for (const std::string& name : used) {
    const std::vector<Choice>& settings = sweeps.at(name);
    check_grid_size(static_cast<double>(all.size() * settings.size()), settings.front().location);
    for (const auto& earlier : std::exchange(all, {})) {
      for (const Choice& setting : settings) {
        NamedFeatures changed = *earlier;
        changed[name] = setting;
        all.push_back(std::make_shared<const NamedFeatures>(std::move(changed)));
      }
    }
  }
  return all;
}

/// Returns a chain of its own, whose label names the swept settings, if it uses any.
std::shared_ptr<const Chain> labelled_with(const std::shared_ptr<const Chain>& chain, const NamedFeatures& named) {
  const auto is_swept = [&](const Choice& link) {
    return std::ranges::any_of(named_features_of(link, named), [](auto* used) { return !used->second.swept.empty(); });
  };
  if (std::ranges::none_of(chain->links, is_swept)) return chain;
  Chain own{.links = chain->links};
  for (Choice& link : own.links) {
    if (is_swept(link)) link.label = label_with_features(link, named);
    own.label += (own.label.empty() ? "" : "+") + link.label;
  }
  return std::make_shared<const Chain>(std::move(own));
}

}  // namespace

std::vector<const NamedFeatures::value_type*> named_features_of(const Choice& choice, const NamedFeatures& named) {
  if (choice.component->features == nullptr || named.empty()) return {};
  const std::vector<FeatureRequest> requests = choice.component->features(choice.parameters);
  std::vector<const NamedFeatures::value_type*> used;
  for (const auto& entry : named) {
    if (std::ranges::count(requests, entry.first, &FeatureRequest::name) > 0) used.push_back(&entry);
  }
  return used;
}

void give_features(const Node& document, std::vector<CellSpec>& cells) {
  const Node* listed = document.find("features");
  const FeatureSweeps sweeps = listed == nullptr ? FeatureSweeps() : parse_named_features(*listed);
  NamedFeatures firsts;
  for (const auto& [name, settings] : sweeps) firsts[name] = settings.front();
  const auto unswept = std::make_shared<const NamedFeatures>(std::move(firsts));
  if (std::ranges::all_of(*unswept, [](const auto& feature) { return feature.second.swept.empty(); })) {
    for (CellSpec& cell : cells) cell.features = combinations_for(cell, sweeps, unswept).front();
    return;
  }
  // The cells that have the same chains share what is made of them.
  std::map<std::tuple<const Chain*, const Chain*, const Chain*>, std::vector<CellSpec>> variants;
  for (const CellSpec& cell : std::exchange(cells, {})) {
    std::vector<CellSpec>& own = variants[{cell.filter.get(), cell.ranker.get(), cell.post_filter.get()}];
    if (own.empty()) {
      for (const auto& named : combinations_for(cell, sweeps, unswept)) {
        own.push_back({.filter = labelled_with(cell.filter, *named),
                       .ranker = labelled_with(cell.ranker, *named),
                       .post_filter = labelled_with(cell.post_filter, *named),
                       .features = named});
      }
    }
    for (const CellSpec& variant : own) {
      cells.push_back({cell.dataset, cell.source, variant.filter, variant.ranker, variant.post_filter, cell.candidates,
                       cell.precision, variant.features});
    }
    check_grid_size(static_cast<double>(cells.size()), document.location);
  }
}

}  // namespace lexgrid
