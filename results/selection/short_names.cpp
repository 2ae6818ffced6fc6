#include "results/selection/short_names.h"

#include <algorithm>

#include <fmt/ranges.h>

#include "core/language.h"
#include "core/text.h"

namespace lexgrid {
namespace {

constexpr std::size_t longest_value = 20;
constexpr std::size_t longest_details = 48;

bool is_long(const std::string& text, std::size_t most) {
  return to_code_points(text).size() > most;
}

std::string last_part(const std::string& model) {
  return model.substr(model.find_last_of('/') + 1);
}

std::string in_words(const std::string& value) {
  if (value == "true") return "yes";
  return value == "false" ? "no" : value;
}

std::string link_title(const ChainLink& link) {
  return link.name.empty() ? title_of(link.settings->component) : link.name;
}

}  // namespace

ShortNames::ShortNames(std::span<const StoredRun> runs, std::shared_ptr<Numbers> numbers)
    : numbers_(std::move(numbers)) {
  std::map<std::pair<std::string, std::string>, std::set<const ComponentSettings*>> rivals;
  for (const StoredRun& run : runs) {
    models_.insert(run.labels.model);
    for (const std::string_view axis : component_axes) {
      const std::string label(axis);
      for (const ChainLink& link : printed_chain(run, label))
        rivals[{label, link_title(link)}].insert(link.settings.get());
    }
  }
  for (const auto& [key, components] : rivals) differences_[key] = differences_among(components);
}

std::string ShortNames::of(const StoredRun& run, const Field& field, std::span<const Field> apart,
                           const Renaming& rename) {
  std::string label = label_of(run, field, apart);
  if (label.empty()) return label;
  if (!field.parameter.empty()) {
    return is_long(label, longest_value) ? numbered(capitalize(parameter_title(field.parameter)), label)
                                         : in_words(label);
  }
  if (field.label == "language") return language_name(label);
  if (field.label == "model" && run.settings.source == SourceKind::pool)
    return fmt::format("Pool ({})", label.substr(label.find(':') + 1));
  if (field.label == "model" && run.settings.source != SourceKind::generator) return model_name(label);
  if (std::ranges::count(component_axes, field.label) == 0) return label;
  std::vector<std::string> links;
  for (const ChainLink& link : printed_chain(run, field.label))
    links.push_back(link_name(field.label, link, hidden_by(apart, field), rename));
  return links.empty() ? title_of(label) : fmt::to_string(fmt::join(links, " + "));
}

std::vector<std::string> ShortNames::legend(std::string_view shown) const {
  std::vector<std::string> sentences;
  for (std::size_t i = 0; i < legend_.size(); ++i) {
    if (shown.find(numbered_names_[i]) != std::string_view::npos) sentences.push_back(legend_[i]);
  }
  return sentences;
}

std::string ShortNames::model_name(const std::string& model) const {
  constexpr std::string_view uncased = "-uncased";
  std::string name = without_owner(model, models_);
  if (!name.ends_with(uncased)) return name;
  std::string stem = name.substr(0, name.size() - uncased.size());
  const auto is_rival = [&](const std::string& other) {
    return last_part(other) == stem || last_part(other) == stem + "-cased";
  };
  return std::ranges::any_of(models_, is_rival) ? name : stem;
}

std::string ShortNames::link_name(const std::string& axis, const ChainLink& link, const SettingFilter& hidden,
                                  const Renaming& rename) {
  const std::string& own = link.name.empty() ? link.settings->component : link.name;
  const std::string renamed = rename(own);
  std::string title = renamed == own ? link_title(link) : renamed;
  const Differences& differences = differences_[{axis, link_title(link)}];
  std::vector<std::string> details;
  if (differences.in_component) details.push_back(link.settings->component);
  bool has_long_value = false;
  for (const Setting& setting : link.settings->parameters) {
    const bool is_unused_top = setting.name == "top" && setting.is_default;
    if (!is_distinguishing(setting, differences) || hidden(setting) || is_unused_top) continue;
    const std::string name = parameter_title(setting.name);
    const bool is_unique = std::ranges::count(differences.parameters, name, parameter_title) == 1;
    details.push_back(fmt::format("{}={}", rename(is_unique ? name : setting.name), in_words(setting.text)));
    has_long_value = has_long_value || is_long(setting.text, longest_value);
  }
  if (details.empty()) return title;
  // A template's text needs no introduction.
  if (details.size() == 1 && details.front().starts_with("text=") && has_long_value) details.front().erase(0, 5);
  const std::string text = fmt::to_string(fmt::join(details, ", "));
  return has_long_value || is_long(text, longest_details) ? numbered(title, text) : fmt::format("{} ({})", title, text);
}

std::string ShortNames::numbered(const std::string& title, const std::string& text) {
  auto& numbers = (*numbers_)[title];
  std::string name = fmt::format("{} {}", title, numbers.try_emplace(text, numbers.size() + 1).first->second);
  if (std::ranges::count(numbered_names_, name) == 0) {
    numbered_names_.push_back(name);
    legend_.push_back(fmt::format("{} is “{}”.", name, text));
  }
  return name;
}

std::string title_of(std::string_view identifier) {
  static const std::map<std::string_view, std::string_view> spellings{
      {"lsbert", "LSBert"}, {"lexsubgen", "LexSubGen"}, {"lspg", "LSPG"}, {"rcml", "RCML"}, {"cental", "CENTAL"}};
  if (spellings.contains(identifier)) return std::string(spellings.at(identifier));
  std::string title = capitalize(identifier);
  std::ranges::replace(title, '_', ' ');
  return title;
}

std::string parameter_title(std::string_view name) {
  std::string title(name.substr(name.find_last_of('.') + 1));
  std::ranges::replace(title, '_', ' ');
  return title;
}

std::string with_field(const std::string& heading, const std::string& value) {
  const bool is_bare = value == "yes" || value == "no" || parse_number<double>(value).has_value();
  return is_bare ? fmt::format("{} = {}", heading, value) : value;
}

std::string without_owner(const std::string& model, const std::set<std::string>& models) {
  const std::string own = last_part(model);
  return !own.empty() && std::ranges::count(models, own, last_part) == 1 ? own : model;
}

}  // namespace lexgrid
