#include "results/store/settings.h"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "core/cache/digest.h"
#include "core/text.h"

namespace lexgrid {
namespace {

constexpr std::array source_kind_names{"", "masked_model", "lists", "generator", "pool"};

std::size_t place_of_axis(std::string_view axis) {
  return static_cast<std::size_t>(std::ranges::find(component_axes, axis) - component_axes.begin());
}

}  // namespace

std::string setting_text(const SettingValue& value) {
  return std::visit([](const auto& held) { return fmt::to_string(held); }, value);
}

const char* name_of(SourceKind kind) {
  return source_kind_names.at(static_cast<std::size_t>(kind));
}

SourceKind source_kind_named(std::string_view name) {
  const auto* found = std::ranges::find(source_kind_names, name);
  return found == source_kind_names.end() ? SourceKind::none
                                          : static_cast<SourceKind>(found - source_kind_names.begin());
}

std::vector<ChainLink>& CellSettings::on(std::string_view axis) {
  return chains.at(place_of_axis(axis));
}

const std::vector<ChainLink>& CellSettings::on(std::string_view axis) const {
  return chains.at(place_of_axis(axis));
}

std::map<std::string, std::string> feature_digests(const CellSettings& settings) {
  std::map<std::string, std::string> digests;
  for (const ChainLink& link : settings.chains | std::views::join) {
    for (const Setting& setting : link.settings->parameters) {
      if (setting.name.starts_with(named_feature_prefix) && std::ranges::count(setting.name, '.') == 1)
        digests["feature " + setting.name.substr(named_feature_prefix.size())] = sha256(setting_text(setting.value));
    }
  }
  return digests;
}

std::string print_parameters(std::span<const Setting> parameters, const SettingFilter& shown, std::string_view prefix) {
  std::string text;
  // The enclosing parameters whose braces are open, from the outermost on.
  std::vector<std::string_view> open;
  for (const Setting& setting : parameters) {
    if (!setting.name.starts_with(prefix) || !shown(setting)) continue;
    const std::vector<std::string_view> path = split(std::string_view(setting.name).substr(prefix.size()), '.');
    const auto enclosing = std::span(path).first(path.size() - 1);
    const auto shared = static_cast<std::size_t>(std::ranges::mismatch(open, enclosing).in1 - open.begin());
    text.append(open.size() - shared, '}');
    if (!text.empty()) text += ',';
    for (const std::string_view name : enclosing.subspan(shared)) text.append(name).append("={");
    text.append(path.back()).append("=").append(setting.text);
    open.assign(enclosing.begin(), enclosing.end());
  }
  return text.append(open.size(), '}');
}

std::string with_details(const std::string& title, const std::string& details) {
  return details.empty() ? title : fmt::format("{}({})", title, details);
}

std::string print_label(std::span<const ChainLink> chain, const SettingFilter& hidden) {
  const auto shown = [&](const Setting& setting) { return !setting.is_default && !(hidden && hidden(setting)); };
  std::string label;
  for (const ChainLink& link : chain) {
    if (!label.empty()) label += '+';
    label += with_details(link.settings->component, print_parameters(link.settings->parameters, shown));
  }
  return label;
}

}  // namespace lexgrid
