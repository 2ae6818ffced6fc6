#include "results/analysis/run_diff.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "core/text.h"
#include "metrics/resampling.h"
#include "results/selection/system.h"
#include "results/text_table.h"

namespace lexgrid {
namespace {

using Json = nlohmann::ordered_json;

/// An input is its name and its digest: where it lay makes no difference.
std::string describe(const Json& value) {
  if (value.is_string()) return value;
  if (!value.is_object()) return value.is_null() ? "-" : value.dump();
  if (value.contains("input"))
    return fmt::format("{} [{}]", value.value("input", ""), value.value("digest", "unusable").substr(0, 8));
  return value.value(value.contains("label") ? "label" : "name", "");
}

void add_differences(const Json& first, const Json& second, const std::string& path, std::vector<TextRow>& rows) {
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
    if (describe(first) != describe(second)) rows.push_back({path, describe(first), describe(second)});
    return;
  }
  Json keys = first;
  keys.update(second);
  for (const auto& [key, unused] : keys.items()) {
    const std::string inner = key == "parameters" ? path : fmt::format("{}{}{}", path, path.empty() ? "" : ".", key);
    if (key != "label") add_differences(part(first, key), part(second, key), inner, rows);
  }
}

std::string diff_configurations(const StoredRun& first, const StoredRun& second) {
  std::vector<TextRow> rows{{"", "A", "B"}};
  add_differences(Json::parse(first.configuration), Json::parse(second.configuration), "", rows);
  return rows.size() == 1 ? "The configurations are the same.\n" : "Configuration\n" + align_columns(rows, "  ");
}

std::string describe_side(const char* letter, const StoredRun& run) {
  std::string text = fmt::format("{}: {}", letter, describe_run(run));
  for (const Caveat& caveat : caveats_of(run)) {
    if (caveat.note != describe_stand_ins(run.labels)) text += caveat.note + '\n';
  }
  return text;
}

/// Each hit has its votes after it.
std::string mark_hits(std::span<const std::string> words, std::size_t count, const Gold& gold) {
  std::vector<std::string> marked;
  for (const std::string& word : words.first(std::min(count, words.size()))) {
    marked.push_back(gold.votes_for(word) == 0 ? word : fmt::format("{} ({})", word, gold.votes_for(word)));
  }
  return marked.empty() ? "-" : fmt::to_string(fmt::join(marked, ", "));
}

std::string diff_instances(const RunReader& reader, const StoredRun& first, const StoredRun& second,
                           const Metric& metric, std::size_t most) {
  const Dataset dataset = reader.dataset(first);
  if (!dataset.has_gold()) return "The dataset has no gold, so no instance is won or lost.\n";
  const auto before = instance_scores(reader, ScoredSystem({&first}), {&metric, 1}).front();
  const auto after = instance_scores(reader, ScoredSystem({&second}), {&metric, 1}).front();
  const std::array words{reader.predictions(first), reader.predictions(second)};
  const std::size_t shown_words = std::clamp<std::size_t>(metric.k, 3, 10);

  std::string text;
  std::size_t ties = before.size();
  for (const double sign : {1.0, -1.0}) {
    const auto gain = [&](std::size_t i) { return sign * (after[i] - before[i]); };
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < before.size(); ++i) {
      if (gain(i) > score_rounding) places.push_back(i);
    }
    std::ranges::stable_sort(places, std::ranges::greater(), gain);
    ties -= places.size();
    std::vector<TextRow> rows{{"instance", "target", "A", "B"}};
    for (const std::size_t i : std::span(places).first(std::min(most, places.size()))) {
      rows.push_back({std::to_string(i + 1), dataset.instances[i].target,
                      mark_hits(words[0][i], shown_words, dataset.gold[i]),
                      mark_hits(words[1][i], shown_words, dataset.gold[i])});
    }
    if (places.size() > most)
      rows.push_back({fmt::format("and {} more, which --instances shows", places.size() - most)});
    text += fmt::format("B {} {} by {}\n{}\n", sign > 0 ? "wins" : "loses", counted(places.size(), "instance"),
                        metric.name, places.empty() ? "" : align_columns(rows, "  "));
  }
  return fmt::format("{}They tie on {}. A gold word has its votes after it.\n", text, ties);
}

}  // namespace

std::string diff_runs(const RunReader& reader, const StoredRun& first, const StoredRun& second, const Metric& metric,
                      std::size_t most) {
  const std::string text = fmt::format("{}{}\n{}\n", describe_side("A", first), describe_side("B", second),
                                       diff_configurations(first, second));
  if (first.error || second.error) return text + "A failed run has no instances to compare.\n";
  if (first.dataset_digest != second.dataset_digest)
    return text + "The runs are on different data, so their instances are not compared.\n";
  return text + diff_instances(reader, first, second, metric, most);
}

}  // namespace lexgrid
