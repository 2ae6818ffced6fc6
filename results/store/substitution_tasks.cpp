#include "results/store/substitution_tasks.h"

#include <algorithm>

namespace lexgrid {
namespace {

std::optional<std::vector<std::string>> ranking_at(const RunResult& result, std::size_t row) {
  return decode_trace(result.traces[row], result.predictions[row]).substitution.ranking;
}

bool is_ranking_of_candidates(const Dataset& dataset, const RunResult& result) {
  std::size_t words = 0;
  std::size_t candidates = 0;
  std::size_t shared = 0;
  for (std::size_t row = 0; row < dataset.items.size(); ++row) {
    const std::vector<std::string>& given = dataset.items[row].candidates;
    const std::vector<std::string> own = ranking_at(result, row).value_or(result.predictions[row]);
    if (own.empty()) continue;
    words += own.size();
    candidates += given.size();
    for (const std::string& word : own) shared += std::ranges::binary_search(given, word) ? 1 : 0;
  }
  return 10 * shared >= 9 * words && 2 * shared > candidates;
}

}  // namespace

std::optional<std::string> task_tag(const FinishedRun& run) {
  const auto& items = run.dataset->items;
  if (std::ranges::all_of(items, [](const SubstitutionItem& item) { return item.candidates.empty(); })) return {};
  if (are_all_files(run.generations))
    return is_ranking_of_candidates(*run.dataset, run.result) ? ranking_only_tag : proposals_only_tag;
  if (!ranking_at(run.result, 0)) return proposals_only_tag;
  if (std::ranges::all_of(run.result.predictions, [](const auto& words) { return words.empty(); }))
    return ranking_only_tag;
  return {};
}

std::vector<std::vector<std::string>> ranked_words(const RunReader& reader, const StoredRun& run) {
  auto words = reader.predictions(run);
  if (run.origin != Origin::grid) return words;
  const std::vector<Trace> traces = reader.traces(run);
  for (std::size_t row = 0; row < words.size(); ++row)
    words[row] = traces.at(row).substitution.ranking.value_or(words[row]);
  return words;
}

}  // namespace lexgrid
