#include "harness/config/named_features.h"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "core/suggest.h"
#include "core/text.h"
#include "strategies/registries.h"

namespace lexgrid {
namespace {

NamedFeatures parse_named_features(const Node& listed) {
  NamedFeatures named;
  // The name becomes part of fields such as ranker.weights.NAME, which are typed in any letter case.
  std::map<std::string, std::string> taken{{"seed", "kept for seeds"}};
  for (const ComponentInfo& feature : features().components) taken[feature.name] = "the name of a built-in feature";
  for (const Node& entry : listed.entries("features")) {
    if (entry.key.empty() || entry.key.find_first_of("+:,. ") != std::string::npos)
      throw Error(entry.location, "a feature's name holds no space and none of + : , . as '{}' does", entry.key);
    if (const auto [other, is_new] = taken.emplace(lowercase(entry.key), "'" + entry.key + "' in another case");
        !is_new)
      throw Error(entry.location, "'{}' is {}; give this feature another name", entry.key, other->second);
    const std::vector<Choice> choices = parse_features(entry);
    if (choices.size() != 1) {
      throw Error(
          entry.location,
          "the feature '{}' has {} settings, but a name stands for one; give each a name, and list those in the "
          "grid",
          entry.key, choices.size());
    }
    named[entry.key] = choices.front();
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

void give_features(const Node& document, std::span<CellSpec> cells) {
  const Node* listed = document.find("features");
  const auto named =
      std::make_shared<const NamedFeatures>(listed == nullptr ? NamedFeatures() : parse_named_features(*listed));
  std::unordered_set<const Chain*> checked;
  for (CellSpec& cell : cells) {
    cell.features = named;
    for (const Chain* chain : {cell.filter.get(), cell.ranker.get(), cell.post_filter.get()}) {
      if (!checked.insert(chain).second) continue;
      for (const Choice& link : chain->links) check_requests(link, *named);
    }
  }
}

}  // namespace lexgrid
