#include "results/analysis/run_diff.h"

#include <algorithm>
#include <array>
#include <span>
#include <string>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "core/text.h"
#include "metrics/resampling.h"
#include "results/analysis/run_sheet.h"
#include "results/selection/system.h"
#include "results/store/substitution_tasks.h"

namespace lexgrid {
namespace {

using Json = nlohmann::ordered_json;

/// Describes an input by its name and digest. Its path is left out, since moving a file changes no result.
std::string describe_setting(const Json& value) {
  if (value.is_string()) return value;
  if (!value.is_object()) return value.is_null() ? "-" : value.dump();
  if (value.contains("input"))
    return fmt::format("{} [{}]", value.value("input", ""), value.value("digest", "unusable").substr(0, 8));
  return value.value(value.contains("label") ? "label" : "name", "");
}

void add_differences(const Json& first, const Json& second, const std::string& path, std::vector<SheetRow>& rows) {
  const auto part = [](const Json& whole, const auto& key) {
    if constexpr (std::is_integral_v<std::decay_t<decltype(key)>>) {
      return key < whole.size() ? whole[key] : Json();
    } else {
      return whole.contains(key) ? whole[key] : Json();
    }
  };
  if (first.is_array() || second.is_array()) {
    for (std::size_t i = 0; i < std::max(first.size(), second.size()); ++i) {
      add_differences(part(first, i), part(second, i), fmt::format("{} {}", path, i + 1), rows);
    }
    return;
  }
  const bool are_alike = first.is_object() && second.is_object() && !first.contains("input") &&
                         part(first, "name") == part(second, "name");
  if (!are_alike) {
    if (describe_setting(first) != describe_setting(second))
      rows.push_back(plain_row({path, describe_setting(first), describe_setting(second)}));
    return;
  }
  Json keys = first;
  keys.update(second);
  for (const auto& [key, unused] : keys.items()) {
    const std::string inner = key == "parameters" ? path : fmt::format("{}{}{}", path, path.empty() ? "" : ".", key);
    if (key != "label") add_differences(part(first, key), part(second, key), inner, rows);
  }
}

Sheet diff_configurations(const StoredRun& first, const StoredRun& second) {
  Sheet sheet{.title = "Configuration", .columns = {{"setting"}, {"A"}, {"B"}}};
  add_differences(Json::parse(first.configuration), Json::parse(second.configuration), "", sheet.rows);
  if (sheet.rows.empty()) sheet.notes.emplace_back("The configurations are the same.");
  return sheet;
}

/// Lists the first `count` words, each gold word with its votes after it.
std::string mark_hits(std::span<const std::string> words, std::size_t count, const Gold& gold) {
  std::vector<std::string> marked;
  for (const std::string& word : words.first(std::min(count, words.size()))) {
    marked.push_back(gold.votes_for(word) == 0 ? word : fmt::format("{} ({})", word, gold.votes_for(word)));
  }
  return marked.empty() ? "-" : fmt::to_string(fmt::join(marked, ", "));
}

/// Returns a sheet of the instances that the second run wins, and one of those that it loses.
std::vector<Sheet> diff_instances(const RunReader& reader, const StoredRun& first, const StoredRun& second,
                                  const Metric& metric, std::size_t most) {
  const Dataset dataset = reader.dataset(first);
  const auto before = instance_scores(reader, ScoredSystem({&first}), {&metric, 1}).own.front();
  const auto after = instance_scores(reader, ScoredSystem({&second}), {&metric, 1}).own.front();
  const auto scored_words = [&](const StoredRun& run) {
    return scores_ranking(metric) ? ranked_words(reader, run) : reader.predictions(run);
  };
  const std::array words{scored_words(first), scored_words(second)};
  const std::size_t shown_words = metric.k == 0 ? 10 : std::clamp<std::size_t>(metric.k, 3, 10);

  std::vector<Sheet> sheets;
  std::size_t ties = before.size();
  for (const double sign : {1.0, -1.0}) {
    const auto gain = [&](std::size_t i) { return sign * (after[i] - before[i]); };
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < before.size(); ++i) {
      if (gain(i) > score_rounding) places.push_back(i);
    }
    std::ranges::stable_sort(places, std::ranges::greater(), gain);
    ties -= places.size();
    Sheet sheet{.title = fmt::format("B {} {} by {}", sign > 0 ? "wins" : "loses", counted(places.size(), "instance"),
                                     metric.name),
                .columns = {{.name = "instance", .numeric = true}, {"target"}, {"A"}, {"B"}}};
    for (const std::size_t i : std::span(places).first(std::min(most, places.size()))) {
      sheet.rows.push_back(plain_row({std::to_string(i + 1), dataset.instances[i].target,
                                      mark_hits(words[0][i], shown_words, dataset.gold[i]),
                                      mark_hits(words[1][i], shown_words, dataset.gold[i])}));
    }
    if (places.size() > most)
      sheet.notes.push_back(fmt::format("And {} more, which --instances shows.", places.size() - most));
    sheets.push_back(std::move(sheet));
  }
  sheets.back().notes.push_back(fmt::format("They tie on {}. A gold word has its votes after it.", ties));
  return sheets;
}

/// Returns a sentence on why the runs' instances cannot be compared, or nothing where they can.
std::string why_incomparable(const RunReader& reader, const StoredRun& first, const StoredRun& second) {
  if (first.error || second.error) return "A failed run has no instances to compare.";
  if (first.dataset_digest != second.dataset_digest)
    return "The runs are on different data, so their instances are not compared.";
  return reader.dataset(first).has_gold() ? "" : "The dataset has no gold, so no instance is won or lost.";
}

}  // namespace

std::vector<Sheet> diff_runs(const RunReader& reader, const StoredRun& first, const StoredRun& second,
                             const Metric& metric, std::size_t most) {
  const std::array runs{first, second};
  std::vector<Sheet> sheets{run_sheet(runs), diff_configurations(first, second)};
  if (const std::string reason = why_incomparable(reader, first, second); !reason.empty()) {
    sheets.back().notes.push_back(reason);
    return sheets;
  }
  for (Sheet& sheet : diff_instances(reader, first, second, metric, most)) {
    attribute_to(runs, sheet);
    sheets.push_back(std::move(sheet));
  }
  return sheets;
}

}  // namespace lexgrid
