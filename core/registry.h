#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"
#include "core/parameters.h"
#include "core/runtime.h"
#include "core/suggest.h"

namespace lexgrid {

/// A feature that a ranker or a filter asks for.
struct FeatureRequest {
  /// A name from the registry, or from the experiment's `features`.
  std::string name;
  /// The one column that is wanted, where empty text stands for the first. Without a value, all are.
  std::optional<std::string> column;
};

/// Reads a feature as users write it where one number is wanted: `name`, or `name: column`.
FeatureRequest one_column_of(std::string_view written);

/// What can be said of a method without building it.
struct ComponentInfo {
  std::string name;
  /// Part of every key. Raise it with any change of behaviour, or users get stale results.
  std::size_t version = 1;
  std::string help;
  std::vector<ParameterSpec> parameters;
  /// Throws for a language that it cannot work in.
  void (*check_language)(const std::string& language) = nullptr;
  /// Whether it talks to another host, which a cluster's worker may not.
  bool uses_network = false;
  /// Unless this is false, it is never given an instance whose sentence lacks the target. Such a row has no answer.
  bool needs_span = true;
  /// For a ranker or a filter that judges words by features: those that these parameters ask for.
  std::vector<FeatureRequest> (*features)(const Parameters& parameters) = nullptr;
  /// For a ranker: the trainer that fits it to those features, as its own system gives them for other datasets. The
  /// ranker gets the file as the parameter `learned_trees`.
  std::string trainer;
  /// Throws for parameters that do not go together. They are as the component would get them, except that a resource
  /// may not be at hand.
  void (*check_parameters)(const Parameters& parameters) = nullptr;
  /// For a context: whether these parameters make one text that ends at the slot, as a causal model needs.
  bool (*ends_at_slot)(const Parameters& parameters) = nullptr;
  /// For a feature: whether it has the pool's generators score words. Their models then stay loaded for the ranking.
  bool asks_generators = false;
};

inline constexpr const char* learned_trees = "learned trees";

template <typename Interface>
struct Component : ComponentInfo {
  std::function<std::unique_ptr<Interface>(const Parameters&, Runtime&)> make;
};

/// Declares a component whose class is built from its Parameters and the Runtime, or from as few of them as it needs.
template <typename Interface, typename Class>
Component<Interface> declare(ComponentInfo info) {
  return {std::move(info), [](const Parameters& parameters, Runtime& runtime) -> std::unique_ptr<Interface> {
            if constexpr (std::is_constructible_v<Class, const Parameters&, Runtime&>) {
              return std::make_unique<Class>(parameters, runtime);
            } else if constexpr (std::is_constructible_v<Class, const Parameters&>) {
              return std::make_unique<Class>(parameters);
            } else {
              return std::make_unique<Class>();
            }
          }};
}

/// Every component of one kind, from an explicit list.
template <typename Interface>
struct Registry {
  /// Such as "ranker".
  std::string kind;
  std::vector<Component<Interface>> components;

  /// Throws with a suggestion for an unknown name, which the user wrote at `location`.
  const Component<Interface>& at(const std::string& name, const Location& location = {"lexgrid"}) const {
    const auto found = std::ranges::find(components, name, &ComponentInfo::name);
    if (found == components.end()) throw Error(location, "{}", unknown_name(kind, name, names_of(components)));
    return *found;
  }
};

}  // namespace lexgrid
