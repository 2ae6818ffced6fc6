#include "core/parameters.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/suggest.h"
#include "core/text.h"

namespace lexgrid {
namespace {

std::optional<bool> parse_flag(std::string_view text) {
  const std::string word = lowercase(text);
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  return std::nullopt;
}

std::string describe(const ResourceSpec& resource) {
  using enum ResourceSpec::Kind;
  if (!resource.trainer.empty()) return fmt::format("a trained file, or parameters for {}", resource.trainer);
  if (resource.is_network()) return "a hub name or a folder";
  if (resource.kind == examples) return "a dataset's name, or a file";
  if (resource.kind == file_or_folder) return "a file or a folder";
  return resource.kind == file ? "a file, or a name from the catalogue"
                               : "a file, a name from the catalogue, or a model";
}

}  // namespace

std::string to_string(const ParameterValue& value) {
  return std::visit(
      []<typename Type>(const Type& held) {
        if constexpr (std::is_same_v<Type, Resource>) {
          std::vector<std::string> reading = held.columns;
          if (!held.encoding.empty()) reading.insert(reading.begin(), held.encoding);
          return reading.empty() ? held.name : fmt::format("{}[{}]", held.name, fmt::join(reading, " "));
        } else if constexpr (std::is_same_v<Type, FeatureWeights>) {
          std::string text;
          for (const auto& [name, weight] : held) text += fmt::format("{}{}={}", text.empty() ? "" : ",", name, weight);
          return text.empty() ? text : '{' + text + '}';
        } else {
          return fmt::to_string(held);
        }
      },
      value);
}

std::string label_text(const ParameterValue& value) {
  std::string text;
  for (const char byte : to_string(value)) {
    const std::size_t control = std::string_view("\n\r\t\\").find(byte);
    text += control == std::string_view::npos ? std::string{byte} : std::string{'\\', "nrt\\"[control]};
  }
  return text;
}

std::string ParameterSpec::expected() const {
  if (std::holds_alternative<bool>(default_value)) return "true or false";
  if (std::holds_alternative<FeatureWeights>(default_value)) return "a mapping such as {frequency: 1, place: -0.5}";
  std::string range = least > -ParameterSpec().most ? fmt::format(" from {}", least) : "";
  if (most < ParameterSpec().most) range += fmt::format(" to {}", most);
  if (std::holds_alternative<std::int64_t>(default_value)) return "a whole number" + range;
  if (std::holds_alternative<double>(default_value)) return "a number" + range;
  if (std::holds_alternative<Resource>(default_value)) return describe(resource);
  return choices.empty() ? "text" : fmt::format("one of {}", fmt::join(choices, ", "));
}

std::optional<ParameterValue> ParameterSpec::parse(std::string_view text, const std::filesystem::path& folder) const {
  const auto in_range = [&](auto number) {
    return number && static_cast<double>(*number) >= least && static_cast<double>(*number) <= most ? number
                                                                                                   : std::nullopt;
  };
  if (std::holds_alternative<bool>(default_value)) return parse_flag(text);
  if (std::holds_alternative<std::int64_t>(default_value)) return in_range(parse_number<std::int64_t>(text));
  if (std::holds_alternative<double>(default_value)) return in_range(parse_number<double>(text));
  if (std::holds_alternative<Resource>(default_value)) return Resource{std::string(text), folder};
  if (std::holds_alternative<FeatureWeights>(default_value)) return std::nullopt;
  if (choices.empty()) return std::string(text);
  const auto choice = std::ranges::find(choices, lowercase(text), lowercase);
  if (choice == choices.end()) return std::nullopt;
  return *choice;
}

Parameters::Parameters(const std::vector<ParameterSpec>& specs) {
  std::vector<std::string> sorted = names_of(specs);
  std::ranges::sort(sorted);
  names_ = std::make_shared<const std::vector<std::string>>(std::move(sorted));
  values_.resize(specs.size());
  for (const ParameterSpec& spec : specs) set(spec.name, spec.default_value);
}

void Parameters::add(const std::string& name, ParameterValue value) {
  std::vector<std::string> more(names().begin(), names().end());
  const auto place = more.insert(std::ranges::lower_bound(more, name), name);
  values_.insert(values_.begin() + (place - more.begin()), std::make_shared<const ParameterValue>(std::move(value)));
  names_ = std::make_shared<const std::vector<std::string>>(std::move(more));
}

std::size_t Parameters::place_of(std::string_view name) const {
  const auto found = std::ranges::find(names(), name);
  if (found == names().end()) throw std::out_of_range(fmt::format("no parameter '{}' is declared", name));
  return static_cast<std::size_t>(found - names().begin());
}

bool Parameters::is_default(const ParameterSpec& spec) const {
  return std::visit(
      [&]<typename Type>(const Type& value) {
        if constexpr (std::is_same_v<Type, Resource>) {
          return to_string(value) == to_string(spec.default_value);
        } else {
          return value == std::get<Type>(spec.default_value);
        }
      },
      at(spec.name));
}

std::string Parameters::changes(const std::vector<ParameterSpec>& specs) const {
  std::string changed;
  for (const ParameterSpec& spec : specs) {
    if (!is_default(spec))
      changed.append(changed.empty() ? "" : ",").append(spec.name + '=' + label_text(at(spec.name)));
  }
  return changed;
}

void add_parameters(std::vector<ParameterSpec>& specs, std::vector<ParameterSpec> more,
                    bool (*needed)(const Parameters& parameters)) {
  for (ParameterSpec& spec : more) specs.emplace_back(std::move(spec)).resource.needed = needed;
}

}  // namespace lexgrid
