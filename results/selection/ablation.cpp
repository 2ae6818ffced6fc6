#include "results/selection/ablation.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/ranges.h>

#include "core/error.h"
#include "results/selection/named_systems.h"

namespace lexgrid {
namespace {

/// Lists what one run has that the full system lacks, and the reverse.
class Changes {
 public:
  Changes(const StoredRun& full, const StoredRun& run, std::span<const Field> apart, const DisplayNames& names)
      : names_(names) {
    for (const Field& field : method_fields()) {
      if (label_of(full, field, apart) == label_of(run, field, apart)) continue;
      const bool is_chain = field.label == "filter" || field.label == "ranker" || field.label == "post_filter";
      const auto before = printed_chain(full, field.label);
      const auto after = printed_chain(run, field.label);
      const std::size_t count = parts_.size();
      if (is_chain ? keeps_order(before, after) : std::ranges::equal(before, after, {}, component_of, component_of))
        compare_chains(field.label, before, after, hidden_by(apart, field));
      if (parts_.size() > count || (field.label == "context" && after.empty())) continue;
      if (field.label == "context" && label_of(run, field) == "none") {
        parts_.emplace_back("w/o context");
      } else {
        parts_.push_back(fmt::format("{}: {}", names.heading(field), names.of(run, field, apart)));
      }
    }
  }

  std::string text() const { return fmt::to_string(fmt::join(parts_, ", ")); }

 private:
  static const std::string& component_of(const ChainLink& link) { return link.settings->component; }

  /// Whether the components that both chains have come in the same order.
  static bool keeps_order(std::span<const ChainLink> before, std::span<const ChainLink> after) {
    const auto shared = [](std::span<const ChainLink> chain, std::span<const ChainLink> other) {
      std::vector<std::string> components;
      for (const ChainLink& link : chain) {
        if (std::ranges::count(other, component_of(link), component_of) > 0) components.push_back(component_of(link));
      }
      return components;
    };
    return shared(before, after) == shared(after, before);
  }

  std::string word_for(const ChainLink& link) const {
    const std::string& own = link.name.empty() ? component_of(link) : link.name;
    return names_.find(own) != nullptr || !link.name.empty() ? names_.of(own) : parameter_title(own);
  }

  void compare_chains(const std::string& axis, std::span<const ChainLink> before, std::span<const ChainLink> after,
                      const SettingFilter& hidden) {
    std::vector<ChainLink> added(after.begin(), after.end());
    for (const ChainLink& link : before) {
      const auto same = std::ranges::find(added, component_of(link), component_of);
      if (same != added.end()) {
        compare_parameters(*link.settings, *same->settings, hidden);
        added.erase(same);
      } else if (!is_idle(axis, component_of(link))) {
        parts_.push_back("w/o " + word_for(link));
      }
    }
    for (const ChainLink& link : added) {
      if (is_idle(axis, component_of(link))) continue;
      const std::string details = print_parameters(link.settings->parameters, [&](const Setting& setting) {
        return link.name.empty() && !setting.is_default && !hidden(setting);
      });
      parts_.push_back("w/ " + with_details(word_for(link), details));
    }
  }

  void compare_parameters(const ComponentSettings& before, const ComponentSettings& after,
                          const SettingFilter& hidden) {
    const auto find = [](const ComponentSettings& settings, const std::string& name) {
      const auto found = std::ranges::find(settings.parameters, name, &Setting::name);
      return found == settings.parameters.end() ? Setting{name, false} : *found;
    };
    std::set<std::string> seen;
    for (const ComponentSettings* settings : {&before, &after}) {
      for (const Setting& setting : settings->parameters) {
        if (!hidden(setting) && seen.insert(setting.name).second)
          compare_values(find(before, setting.name), find(after, setting.name));
      }
    }
  }

  void compare_values(const Setting& before, const Setting& after) {
    // A zero often stands for a default, so only that of a weight is taken to switch something off.
    const auto is_off = [](const Setting& setting) {
      return setting.value == SettingValue(false) ||
             (setting.name.starts_with("weights.") && setting.value == SettingValue(0.0));
    };
    if ((before.is_default && after.is_default) || before.value == after.value || (is_off(before) && is_off(after)))
      return;
    const std::string name = names_.of(parameter_title(after.name));
    if (is_off(after)) {
      parts_.push_back("w/o " + name);
    } else if (after.value == SettingValue(true)) {
      parts_.push_back("w/ " + name);
    } else if (after.name == "without" && before.is_default) {
      parts_.push_back("w/o " + names_.of(parameter_title(after.text)));
    } else {
      parts_.push_back(fmt::format("{}={}", name, setting_text(after.value)));
    }
  }

  const DisplayNames& names_;
  std::vector<std::string> parts_;
};

}  // namespace

void name_as_ablation(std::span<ScoredSystem> systems, const std::string& reference, const DisplayNames& names) {
  std::map<std::string, std::vector<const ScoredSystem*>> by_data;
  for (const ScoredSystem& system : systems) {
    if (system.oracle == no_oracle) by_data[system.data_name()].push_back(&system);
  }
  std::map<std::string, const StoredRun*> full_runs;
  for (const auto& [data, on_data] : by_data) {
    const ScoredSystem* full = find_system(on_data, reference);
    if (full == nullptr) throw Error("no run on {} fits '{}', the full system of the ablation", data, reference);
    full_runs[data] = &full->run();
  }
  const auto is_full = [&](const ScoredSystem& system) { return &system.run() == full_runs[system.data_name()]; };
  const bool over_seeds = std::ranges::any_of(systems, [](const ScoredSystem& one) { return one.runs.size() > 1; });
  for (ScoredSystem& system : systems) {
    if (system.name.empty()) system.name = system.run().name;
    if (!system.name.empty()) continue;
    system.name = is_full(system) ? "Full system"
                                  : Changes(*full_runs.at(system.data_name()), system.run(),
                                            over_seeds ? seed_fields() : Fields(), names)
                                        .text();
  }
  std::ranges::stable_partition(systems, is_full);
}

}  // namespace lexgrid
