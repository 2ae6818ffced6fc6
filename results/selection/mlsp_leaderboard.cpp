#include "results/selection/mlsp_leaderboard.h"

#include <algorithm>
#include <array>

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/io/text_file.h"
#include "core/text.h"
#include "datasets/published.h"

namespace lexgrid {
namespace {

/// A line of the notebook's output has a submission's file, team, language and run, and then these.
constexpr std::array mlsp_metrics{"Accuracy@1@top1", "Accuracy@2@top1", "Accuracy@3@top1", "ACC@1", "Potential@3",
                                  "Potential@5",     "Potential@10",    "MAP@3",           "MAP@5", "MAP@10"};
constexpr std::size_t first_mlsp_metric = 4;
constexpr std::string_view all_languages = "All";

std::string printed_by(const std::filesystem::path& notebook) {
  std::string text;
  try {
    const auto parsed = nlohmann::json::parse(read_text(notebook));
    for (const auto& cell : parsed.at("cells")) {
      for (const auto& output : cell.value("outputs", nlohmann::json::array())) {
        for (const auto& line : output.value("text", nlohmann::json::array())) text += line.get<std::string>();
      }
    }
  } catch (const nlohmann::json::exception& error) {
    throw Error("{} is no notebook: {}", notebook.string(), error.what());
  }
  return text;
}

/// The printed run is only the last character of the file's name, so it does not tell "1" from "A1". A run "A1" is one
/// language's part of the team's first submission for all languages, which is therefore named so too.
std::string submission_name(const std::filesystem::path& file, std::string_view team, std::string_view language) {
  const std::string stem = file.stem();
  const std::string_view run = split(stem, '_').back();
  if (run == "ls") return std::string(team);
  return fmt::format("{} {}{}", team, language == all_languages && !run.starts_with('A') ? "A" : "", run);
}

Leaderboard leaderboard_in(std::string_view printed, std::string_view language, const StoredRun& own) {
  Leaderboard board{"MLSP 2024", mlsp_metrics.front(),
                    "MLSP 2024's entries were scored before its test sets were cleaned, so on slightly other data."};
  for (const std::string_view line : split(printed, '\n')) {
    const auto cells = split(line, '\t');
    // One line says that a submission could not be parsed. The dummies are the organisers' tests of their scorer.
    if (cells.size() != first_mlsp_metric + mlsp_metrics.size() || cells[2] != language ||
        cells[1].starts_with("dummy"))
      continue;
    StoredRun& entry = board.entries.emplace_back(blank_entry(board.task, own));
    entry.name = submission_name(cells[0], cells[1], language);
    for (std::size_t i = 0; i < mlsp_metrics.size(); ++i) {
      const auto score = parse_number<double>(cells[first_mlsp_metric + i]);
      if (!score)
        throw Error("MLSP's leaderboard has '{}' for a score of {}", cells[first_mlsp_metric + i], entry.name);
      entry.quoted_scores[mlsp_metrics.at(i)] = *score;
    }
  }
  if (board.entries.empty()) throw Error("MLSP's leaderboard has no entries for {}", language);
  std::ranges::sort(board.entries, {}, [&](const StoredRun& entry) {
    return std::pair(-entry.quoted_scores.at(board.metric), entry.name);
  });
  return board;
}

}  // namespace

std::vector<const StoredRun*> runs_on_mlsp_test_sets(const RunReader& reader, std::span<const StoredRun> runs) {
  std::vector<const StoredRun*> found;
  std::set<std::string> seen;
  for (const StoredRun& run : runs) {
    if (run.error || mlsp_name_of(run.language).empty() || !seen.insert(run.dataset_digest).second) continue;
    const Dataset dataset = reader.dataset(run);
    const bool has_other_rule = (dataset.has_gold() || run.has_scores_only()) && run.rule != ScoringRule::mlsp;
    if (!has_other_rule && is_mlsp_test_set(dataset.instances, run.language)) found.push_back(&run);
  }
  return found;
}

Leaderboards read_mlsp_leaderboards(const std::filesystem::path& notebook, std::span<const StoredRun* const> runs) {
  const std::string printed = printed_by(notebook);
  Leaderboards boards;
  std::set<std::string> languages;
  for (const StoredRun* run : runs) {
    boards[run->dataset_digest] = leaderboard_in(printed, mlsp_name_of(run->language), *run);
    languages.insert(run->language);
  }
  if (languages.size() != mlsp_languages().size() || runs.size() != languages.size()) return boards;
  Leaderboard& pooled = boards[pooled_leaderboard] = leaderboard_in(printed, all_languages, {});
  for (const StoredRun* run : runs) pooled.parts.insert(run->dataset_digest);
  return boards;
}

}  // namespace lexgrid
