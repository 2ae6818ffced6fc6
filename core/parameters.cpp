#include "core/parameters.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/text.h"

namespace lexgrid {
namespace {

std::optional<bool> parse_flag(std::string_view text) {
  const std::string word = lowercase(text);
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  return std::nullopt;
}

}  // namespace

std::string to_string(const ParameterValue& value) {
  return std::visit(
      []<typename Type>(const Type& held) {
        if constexpr (std::is_same_v<Type, Resource>) {
          return held.name;
        } else {
          return fmt::to_string(held);
        }
      },
      value);
}

std::string ParameterSpec::expected() const {
  if (std::holds_alternative<bool>(default_value)) return "true or false";
  if (std::holds_alternative<std::int64_t>(default_value)) return "a whole number";
  if (std::holds_alternative<Resource>(default_value)) return "a file, or a name from the catalogue";
  return choices.empty() ? "text" : fmt::format("one of {}", fmt::join(choices, ", "));
}

std::optional<ParameterValue> ParameterSpec::parse(std::string_view text, const std::filesystem::path& folder) const {
  if (std::holds_alternative<bool>(default_value)) return parse_flag(text);
  if (std::holds_alternative<std::int64_t>(default_value)) return parse_number<std::int64_t>(text);
  if (std::holds_alternative<Resource>(default_value)) return Resource{std::string(text), folder};
  if (choices.empty()) return std::string(text);
  const auto choice = std::ranges::find(choices, lowercase(text));
  if (choice == choices.end()) return std::nullopt;
  return *choice;
}

Parameters::Parameters(const std::vector<ParameterSpec>& specs) {
  for (const ParameterSpec& spec : specs) values_.emplace(spec.name, spec.default_value);
}

}  // namespace lexgrid
