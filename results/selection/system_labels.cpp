#include "results/selection/system_labels.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/ranges.h>

namespace lexgrid {
namespace {

/// After its first part, a paper's label leaves out a default, and the context of a source that has none.
bool is_worth_saying(const StoredRun& run, const Field& field, const DisplayNames& names, bool is_first) {
  const std::string label = label_of(run, field);
  if (label.empty()) return false;
  if (!names.short_names || is_first) return true;
  return !goes_without_saying(field, label) && !is_idle(field.label, label) &&
         (field.label != "filter" || label != "whole_words") &&
         (field.label != "context" || run.settings.source == SourceKind::masked_model);
}

/// The run's value of the field as it reads without a heading, unless the user has named it. A model loses its owner,
/// unless another of `models` would then have the same name.
std::string short_label(const StoredRun& run, const Field& field, std::span<const Field> apart,
                        const DisplayNames& names, const std::set<std::string>& models) {
  std::string value = names.of(run, field, apart);
  if (value.empty() || names.find(label_of(run, field, apart)) != nullptr || !component_names(run, field).empty())
    return value;
  if (field.label == "model" && run.settings.source != SourceKind::generator) return without_owner(value, models);
  if (field.label == "post_filter") return "then " + value;
  return field.label == "candidates" ? value + " candidates" : value;
}

/// The fields that tell the runs apart, less those `apart`.
Fields fields_to_show(std::span<const StoredRun* const> runs, std::span<const Field> apart,
                      std::span<const Field> hidden) {
  Fields shown = varying_fields(runs, method_fields(), hidden);
  std::erase_if(shown, [&](const Field& field) { return std::ranges::count(apart, field) > 0; });
  if (shown.empty()) shown = {{"model"}, {"context"}};
  const bool any_other = std::ranges::any_of(runs, [](const StoredRun* run) { return run->origin != Origin::grid; });
  if (any_other && shown.front().label != "model") shown.insert(shown.begin(), {"model"});
  return shown;
}

std::string label_by_fields(const StoredRun& run, const Fields& shown, std::span<const Field> hidden,
                            const DisplayNames& names, const std::set<std::string>& models) {
  std::vector<std::string> parts;
  for (const Field& field : shown) {
    if (is_worth_saying(run, field, names, parts.empty()))
      parts.push_back(short_label(run, field, hidden, names, models));
  }
  return fmt::to_string(fmt::join(parts, ", "));
}

}  // namespace

std::vector<std::string> system_labels(std::span<const ScoredSystem> systems, const DisplayNames& names,
                                       std::span<const Field> apart) {
  std::vector<const StoredRun*> runs;
  std::set<std::string> models;
  std::map<std::string, std::set<std::string>> groups_by_name;
  for (const ScoredSystem& system : systems) {
    runs.push_back(&system.run());
    models.insert(system.run().labels.model);
    groups_by_name[system.name].insert(system.group);
  }
  Fields hidden(apart.begin(), apart.end());
  if (std::ranges::any_of(systems, [](const ScoredSystem& system) { return system.runs.size() > 1; }))
    std::ranges::copy(seed_fields(), std::back_inserter(hidden));
  const Fields shown = fields_to_show(runs, apart, hidden);

  std::vector<std::string> labels;
  for (const ScoredSystem& system : systems) {
    const StoredRun& run = system.run();
    if (!system.name.empty()) {
      const bool needs_group = groups_by_name.at(system.name).size() > 1 && !system.group.empty();
      labels.push_back((needs_group ? system.group + ": " : "") + names.of(system.name));
    } else if (!run.name.empty() && (apart.empty() || run.origin != Origin::grid)) {
      labels.push_back(names.of(run.name));
    } else {
      labels.push_back(label_by_fields(run, shown, hidden, names, models));
    }
  }
  if (!apart.empty()) return labels;
  const std::multiset<std::string> all(labels.begin(), labels.end());
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (all.count(labels[i]) > 1) labels[i] += fmt::format(" ({})", runs[i]->id.substr(0, 6));
  }
  return labels;
}

}  // namespace lexgrid
