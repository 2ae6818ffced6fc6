#include "results/selection/component_names.h"

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <utility>

namespace lexgrid {
namespace {

/// The parameters that its label prints, each with its text.
std::set<std::pair<std::string, std::string>> given_parameters(const ComponentSettings& settings) {
  std::set<std::pair<std::string, std::string>> given;
  for (const Setting& setting : settings.parameters) {
    if (!setting.is_default) given.emplace(setting.name, setting.text);
  }
  return given;
}

/// Sets the differences of the latest runs' links from those runs alone, or else those of the others from all.
void mark_differences(std::span<StoredRun> runs, std::string_view axis, bool of_latest) {
  std::map<std::string, std::set<const ComponentSettings*>> by_name;
  std::map<std::string, std::vector<ChainLink*>> to_mark;
  for (StoredRun& run : runs) {
    if (of_latest && !run.latest) continue;
    for (ChainLink& link : run.settings.on(axis)) {
      // An unnamed component goes by its own name, which the user may have given to another.
      by_name[link.name.empty() ? link.settings->component : link.name].insert(link.settings.get());
      if (!link.name.empty() && run.latest == of_latest) to_mark[link.name].push_back(&link);
    }
  }
  for (const auto& [name, links] : to_mark) {
    const auto differences = std::make_shared<const Differences>(differences_among(by_name.at(name)));
    for (ChainLink* link : links) link->differences = differences;
  }
}

std::string distinguishing_details(const ChainLink& link, const SettingFilter& hidden) {
  if (!link.differences) return {};
  const auto shown = [&](const Setting& setting) {
    return is_distinguishing(setting, *link.differences) && !(hidden && hidden(setting));
  };
  std::string parameters = print_parameters(link.settings->parameters, shown);
  return link.differences->in_component ? with_details(link.settings->component, parameters) : std::move(parameters);
}

}  // namespace

Differences differences_among(const std::set<const ComponentSettings*>& components) {
  Differences found;
  std::map<std::pair<std::string, std::string>, std::size_t> counts;
  for (const ComponentSettings* settings : components) {
    found.in_component |= settings->component != (*components.begin())->component;
    for (const auto& parameter : given_parameters(*settings)) ++counts[parameter];
  }
  for (const auto& [parameter, count] : counts) {
    if (count < components.size()) found.parameters.insert(parameter.first);
  }
  return found;
}

bool is_distinguishing(const Setting& setting, const Differences& differences) {
  // A default is worth printing only beside another value of the same component's parameter.
  const bool is_telling = !setting.is_default || (!differences.in_component && !setting.text.empty());
  return is_telling && differences.parameters.contains(setting.name);
}

void tell_names_apart(std::span<StoredRun> runs) {
  for (const std::string_view axis : component_axes) {
    const auto has_name = [&](const StoredRun& run) {
      return std::ranges::any_of(run.settings.on(axis), [](const ChainLink& link) { return !link.name.empty(); });
    };
    if (std::ranges::none_of(runs, has_name)) continue;
    for (const bool of_latest : {true, false}) mark_differences(runs, axis, of_latest);
  }
}

std::string print_with_names(std::span<const ChainLink> chain, const SettingFilter& hidden, const Renaming& rename) {
  std::string text;
  for (const ChainLink& link : chain) {
    if (!text.empty()) text += '+';
    text += link.name.empty()
                ? print_label({&link, 1}, hidden)
                : with_details(rename ? rename(link.name) : link.name, distinguishing_details(link, hidden));
  }
  return text;
}

}  // namespace lexgrid
