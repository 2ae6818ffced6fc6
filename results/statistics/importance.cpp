#include "results/statistics/importance.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/text.h"

namespace lexgrid {
namespace {

constexpr std::size_t most_bins = 5;

/// The scores at each value of one setting.
using Levels = std::map<std::string, std::vector<double>>;

/// Numbers of which there are many go into ranges of about equal counts.
Levels binned(const Levels& levels) {
  std::map<double, const std::vector<double>*> numbers;
  for (const auto& [value, scores] : levels) {
    const auto number = parse_number<double>(value);
    if (!number) return levels;
    numbers[*number] = &scores;
  }
  if (numbers.size() <= most_bins) return levels;
  const std::size_t count = std::min(most_bins, numbers.size() / 2);
  Levels bins;
  auto next = numbers.begin();
  for (std::size_t bin = 0, taken = 0; bin < count; ++bin) {
    const double low = next->first;
    std::vector<double> scores;
    for (; taken < numbers.size() * (bin + 1) / count; ++taken, ++next)
      scores.insert(scores.end(), next->second->begin(), next->second->end());
    bins[fmt::format("{} to {}", low, std::prev(next)->first)] = std::move(scores);
  }
  return bins;
}

double squares_of(std::span<const double> scores) {
  const double mean = mean_of(scores);
  double sum = 0;
  for (const double score : scores) sum += (score - mean) * (score - mean);
  return sum;
}

struct Effect {
  std::string setting;
  /// Adjusted for the number of values, so that noise gives 0. Empty where each value was tried once.
  std::optional<double> share;
  double range = 0;
  std::string best;
};

Effect effect_of(const std::string& setting, const Levels& levels) {
  std::vector<double> all;
  std::multimap<double, std::string> means;
  double within = 0;
  for (const auto& [value, scores] : levels) {
    all.insert(all.end(), scores.begin(), scores.end());
    means.emplace(-mean_of(scores), value);
    within += squares_of(scores);
  }
  Effect effect{setting, {}, means.rbegin()->first - means.begin()->first, means.begin()->second};
  if (effect.range <= score_rounding) return {setting, 0, 0, "any"};
  if (all.size() > levels.size()) {
    const double unexplained = within / static_cast<double>(all.size() - levels.size());
    effect.share = std::max(0.0, 1 - unexplained / (squares_of(all) / static_cast<double>(all.size() - 1)));
  }
  return effect;
}

}  // namespace

Sheet importance_sheet(std::span<const ScoredSystem> systems, std::span<const double> scores, const Metric& metric,
                       const Style& style) {
  std::map<std::string, Levels> settings;
  Caveats caveats;
  for (std::size_t i = 0; i < systems.size(); ++i) {
    for (const auto& [setting, value] : settings_of(systems[i].run())) settings[setting][value].push_back(scores[i]);
    add_caveats(caveats, systems[i].caveats);
  }
  std::vector<Effect> effects;
  for (const auto& [setting, levels] : settings) {
    if (levels.size() > 1) effects.push_back(effect_of(setting, binned(levels)));
  }
  std::ranges::stable_sort(effects, std::greater(),
                           [](const Effect& effect) { return std::pair(effect.share.value_or(1), effect.range); });

  Sheet sheet{fmt::format("What mattered to {} on {}", metric.name, systems.front().run().data_name),
              "",
              {{"setting"}, {"% of variance", "", true}, {"range of means", "", true}, {"best on average"}}};
  for (const Effect& effect : effects) {
    const std::string share = effect.share ? fmt::format("{:.0f}", 100 * *effect.share) : "";
    sheet.rows.push_back({{{effect.setting}, {share}, {style.amount(effect.range)}, {effect.best}}, "", caveats});
  }
  sheet.notes = {
      "Each setting is taken by itself, over the runs that have it. Shares are adjusted for the number of values, and "
      "need not add up."};
  sheet.signature = style.signature(systems);
  return sheet;
}

}  // namespace lexgrid
