#pragma once

#include <optional>
#include <string>

#include "core/registry.h"
#include "strategies/outside/function_calls.h"
#include "strategies/outside/method.h"

namespace lexgrid {

/// A function of the process that has started lexgrid, which is how the Python package adds a user's own methods.
class OutsideFunction : public OutsideMethod {
 public:
  /// The declaration that the generator, the feature, the filter and the ranker share.
  static ComponentInfo info();

  OutsideFunction(std::string role, const Parameters& parameters, Runtime& runtime);

  CallBatches batches() const override { return {&calls_, function_.batch}; }

 private:
  nlohmann::json answer_to(const Instance& instance, const nlohmann::json& request, const Check& check) override;
  std::string description() const override { return "the function " + function_.name; }

  std::string role_;
  CallerFunction function_;
  FunctionCalls& calls_;
};

/// Returns the function that a component calls. It is empty for any other component, and where no caller offers it.
std::optional<CallerFunction> function_of(const ComponentInfo& component, const Parameters& parameters);

}  // namespace lexgrid
