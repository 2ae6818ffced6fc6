#include "results/tables/score_entries.h"

#include <algorithm>
#include <cmath>

#include "core/text.h"

namespace lexgrid {

ScoreEntries::ScoreEntries(const RunReader& reader, std::span<const ScoredSystem* const> systems, const TableSpec& spec,
                           std::span<const Metric> metrics, const Leaderboards& boards)
    : spec_(spec), metrics_(metrics), boards_(boards) {
  if (!spec.baseline.empty()) tests_ = BaselineMarks(reader, systems, spec);
  if (spec.intervals) estimate_intervals(reader, systems);
  for (const ScoredSystem* system : systems) {
    if (system->scores.empty() || system->oracle != no_oracle) continue;
    Rivals& rivals = rivals_[system->data_name()];
    ++rivals.count;
    for (std::size_t i = 0; i < metrics.size(); ++i) {
      if (const auto score = parse_number<double>(spec.style.entry(*system, i).text)) rivals.printed[i].insert(*score);
    }
  }
}

std::vector<Entry> ScoreEntries::of(const ScoredSystem& system) const {
  std::vector<Entry> entries;
  entries.reserve(spec_.metrics.size() + 1);
  for (std::size_t i = 0; i < spec_.metrics.size(); ++i) entries.push_back(score_entry(system, i));
  if (spec_.ranks) entries.push_back(rank_entry(system));
  return entries;
}

std::size_t ScoreEntries::place_of(const std::string& metric) const {
  return static_cast<std::size_t>(std::ranges::find(metrics_, metric, &Metric::name) - metrics_.begin());
}

void ScoreEntries::estimate_intervals(const RunReader& reader, std::span<const ScoredSystem* const> systems) {
  std::map<std::string, std::vector<const ScoredSystem*>> by_data;
  for (const ScoredSystem* system : systems) {
    if (system->parts_overlap && doubts_.empty())
      doubts_.emplace_back("The datasets share sentences, so the means have no intervals.");
    if (system->can_be_resampled()) by_data[system->data_name()].push_back(system);
  }
  const Resampling& resampling = spec_.testing.resampling;
  for (const auto& [data, on_data] : by_data) {
    auto estimates = estimate_scores(reader, on_data, spec_.metrics, resampling);
    for (std::size_t i = 0; i < on_data.size(); ++i) estimates_[on_data[i]] = std::move(estimates[i]);
    std::ranges::move(doubts_about(reader, *on_data.front(), 0, resampling, true), std::back_inserter(doubts_));
  }
}

Entry ScoreEntries::score_entry(const ScoredSystem& system, std::size_t metric) const {
  const Style& style = spec_.style;
  const std::size_t place = place_of(spec_.metrics[metric].name);
  Entry entry = style.entry(system, place);
  if (const auto found = estimates_.find(&system); found != estimates_.end()) {
    entry.low = style.amount(found->second[metric].low);
    entry.high = style.amount(found->second[metric].high);
  }
  if (entry.text.empty() || system.oracle != no_oracle) return entry;

  const auto& [count, printed] = rivals_.at(system.data_name());
  const auto& scores = printed.at(place);
  const auto above = std::distance(scores.begin(), scores.find(parse_number<double>(entry.text).value_or(0)));
  entry.best = count > 1 && above == 0;
  entry.second_best = spec_.second_best && count > 2 && above == 1;
  tests_.mark(system, metric, entry);
  const ScoredSystem* baseline = tests_.baseline_for(system);
  if (spec_.differences && baseline != nullptr && !tests_.is_baseline(system)) {
    // A quoted score has been floored, so the other is too.
    const bool is_quoted = system.run().origin == Origin::quoted || baseline->run().origin == Origin::quoted;
    const double difference =
        is_quoted ? system.floored(place) - baseline->floored(place) : system.scores[place] - baseline->scores[place];
    if (!std::isnan(difference)) entry.difference = style.difference(difference);
  }
  return entry;
}

Entry ScoreEntries::rank_entry(const ScoredSystem& system) const {
  const auto board = boards_.find(system.parts.empty() ? system.run().dataset_digest : pooled_leaderboard);
  if (board == boards_.end() || system.scores.empty() || system.oracle != no_oracle) return {};
  const double score = system.scores[place_of(board->second.metric)];
  if (std::isnan(score)) return {};
  const double lift = system.is_inexact() ? score_rounding : 0;
  return {std::to_string(board->second.rank_of(score + lift))};
}

}  // namespace lexgrid
