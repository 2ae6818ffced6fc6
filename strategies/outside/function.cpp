#include "strategies/outside/function.h"

#include <random>
#include <utility>

#include "core/cache/digest.h"
#include "core/io/caller.h"
#include "core/text.h"

namespace lexgrid {
namespace {

constexpr const char* function_component = "function";

/// Returns a text that no other command has.
const std::string& this_command() {
  static const std::string text = [] {
    std::random_device source;
    return fmt::format("{} {} {} {}", source(), source(), source(), source());
  }();
  return text;
}

std::optional<CallerFunction> offered_function(const Parameters& parameters) {
  const auto& name = parameters.get<std::string>("call");
  const Caller* caller = Caller::connected();
  if (caller == nullptr || !caller->greeting().at("functions").contains(name)) return std::nullopt;
  const nlohmann::json& offered = caller->greeting().at("functions").at(name);
  const auto& version = parameters.get<std::string>("version");
  const std::string digest = offered.at("digest");
  return CallerFunction{
      .name = name,
      .digest = digest,
      .key = KeyBuilder(name).add(digest).add(version).add(version.empty() ? this_command() : "").finish(),
      .is_cached = !version.empty(),
      .batch = offered.at("batch")};
}

CallerFunction required_function(const Parameters& parameters) {
  if (auto function = offered_function(parameters)) return std::move(*function);
  throw Error("the function {} exists only in Python; put the function itself in the experiment, for lexgrid.run",
              parameters.get<std::string>("call"));
}

}  // namespace

ComponentInfo OutsideFunction::info() {
  return {
      .name = function_component,
      .help = "Your own Python function. In the Python package you give the function itself, and never write this.",
      .parameters = {{.name = "call", .default_value = std::string(), .help = "The function's name.", .required = true},
                     {"version", std::string(), "Without a version, its answers are not cached."}},
      .needs_span = false,
      .check_parameters = [](const Parameters& parameters) { required_function(parameters); }};
}

OutsideFunction::OutsideFunction(std::string role, const Parameters& parameters, Runtime& runtime)
    : role_(std::move(role)), function_(required_function(parameters)), calls_(FunctionCalls::of(runtime)) {}

nlohmann::json OutsideFunction::answer_to(const Instance& instance, const nlohmann::json& request, const Check& check) {
  nlohmann::json located = request;
  // The sentence may spell the target in another case, and so with another number of letters.
  if (instance.span) located["end"] = to_code_points(instance.sentence.substr(0, instance.span->end)).size();
  nlohmann::json answer = calls_.answer(function_, role_, instance, located);
  check(answer);
  return answer;
}

std::optional<CallerFunction> function_of(const ComponentInfo& component, const Parameters& parameters) {
  return component.name == function_component ? offered_function(parameters) : std::nullopt;
}

}  // namespace lexgrid
