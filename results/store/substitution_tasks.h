#pragma once

#include <optional>
#include <string>
#include <vector>

#include "results/store/run_reader.h"
#include "results/store/run_writer.h"

// Lexical substitution has two tasks: to propose words, and to rank the candidates that the dataset gives. A run that
// does only one still has scores for both, so it carries a tag by which tables mark those of the other.
namespace lexgrid {

inline constexpr const char* proposals_only_tag = "proposals-only";
inline constexpr const char* ranking_only_tag = "ranking-only";

/// Empty for a run that does both, and on data that gives no candidates. A file does not say which task it answers. It
/// counts as a ranking where nine in ten of its words are given candidates, and it has over half of those.
std::optional<std::string> task_tag(const FinishedRun& run);

/// Whether the metric scores the ranking, and not the proposals.
inline bool scores_ranking(const Metric& metric) {
  return metric.name.starts_with("GAP");
}

/// For each instance, the words that those metrics scored.
std::vector<std::vector<std::string>> ranked_words(const RunReader& reader, const StoredRun& run);

}  // namespace lexgrid
