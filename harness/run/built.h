#pragma once

#include <map>
#include <memory>
#include <string>

#include "harness/run/cell_result.h"
#include "harness/run/outcome.h"
#include "harness/run/training.h"

namespace lexgrid {

/// Components built once for all the cells that share them.
template <typename Interface>
class Built {
 public:
  Built(const Registry<Interface>& registry, Runtime& runtime) : registry_(registry), runtime_(runtime) {}

  /// Returns whether it could be built.
  bool add(const Step& step) {
    const auto [place, is_new] = built_.try_emplace(step.key, [&] { return build(registry_, step, runtime_); });
    const auto& error = place->second.error();
    if (is_new && error) runtime_.reporter().warn(fmt::format("cannot use {}: {}", step.label, *error));
    return !error;
  }

  /// Throws for one that could not be built.
  Interface& at(const Step& step) {
    add(step);
    return *built_.at(step.key).value();
  }

 private:
  const Registry<Interface>& registry_;
  Runtime& runtime_;
  std::map<std::string, Outcome<std::unique_ptr<Interface>>> built_;
};

inline std::vector<NamedFilter> chain_of(const std::vector<std::shared_ptr<const Step>>& steps, Built<Filter>& built) {
  std::vector<NamedFilter> chain;
  chain.reserve(steps.size());
  for (const auto& step : steps) chain.push_back({step->component->name, &built.at(*step)});
  return chain;
}

}  // namespace lexgrid
