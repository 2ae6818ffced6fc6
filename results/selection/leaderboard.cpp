#include "results/selection/leaderboard.h"

#include <algorithm>
#include <set>

#include "core/error.h"
#include "core/io/rows/table.h"
#include "core/io/text_file.h"
#include "core/text.h"
#include "datasets/catalogue.h"
#include "metrics/metric.h"
#include "results/selection/mlsp_leaderboard.h"

namespace lexgrid {
namespace {

/// The file is pinned, and its columns are Team, Lang, Run and then the metrics.
Leaderboard read_leaderboard(const std::filesystem::path& path, const StoredRun& own) {
  constexpr std::size_t first_metric = 3;
  const std::vector<Line> lines = read_table(path, {}).lines;
  Leaderboard board{"TSAR-2022", "ACC@1"};
  for (const Line& line : std::span(lines).subspan(1)) {
    StoredRun& entry = board.entries.emplace_back(blank_entry(board.task, own));
    entry.name = fmt::format("{} {}", line.cells.at(0), line.cells.at(2));
    for (std::size_t i = first_metric; i < line.cells.size(); ++i) {
      const auto score = parse_number<double>(line.cells[i]);
      if (!score) throw Error({path.string(), line.number}, "'{}' is not a score", line.cells[i]);
      entry.quoted_scores[parse_metric(lines.front().cells.at(i)).name] = *score;
    }
  }
  return board;
}

Leaderboards load_tsar_leaderboards(std::span<const StoredRun> runs, bool extended, Reporter& reporter) {
  std::set<std::string> languages;
  for (const StoredRun& run : runs) {
    if (run.labels.row_limit == 0) languages.insert(run.language);
  }
  Leaderboards boards;
  for (const std::string& language : languages) {
    const auto test_set = find_in_catalogue(fmt::format("tsar2022-{}-test", language));
    const auto results = find_in_catalogue(fmt::format("tsar2022-{}-{}", language, extended ? "extended" : "official"));
    if (!test_set || !results) continue;
    Reporter quiet;
    const std::string digest = read_dataset(fetch(*test_set, reporter), {language}, quiet).digest();
    const auto own = std::ranges::find(runs, digest, &StoredRun::dataset_digest);
    if (own != runs.end()) boards[digest] = read_leaderboard(fetch(*results, reporter), *own);
  }
  return boards;
}

}  // namespace

std::size_t Leaderboard::rank_of(double score) const {
  const auto is_ahead = [&](const StoredRun& entry) { return entry.quoted_scores.at(metric) > floor_score(score); };
  return 1 + static_cast<std::size_t>(std::ranges::count_if(entries, is_ahead));
}

const StoredRun* Leaderboard::entry_named(const std::string& name) const {
  const auto found = std::ranges::find(entries, name, &StoredRun::name);
  return found == entries.end() ? nullptr : &*found;
}

StoredRun blank_entry(const std::string& task, const StoredRun& own) {
  return {.origin = Origin::quoted,
          .labels = {task + " leaderboard", own.labels.dataset},
          .language = own.language,
          .instances = own.instances,
          .dataset_digest = own.dataset_digest,
          .data_name = own.data_name};
}

Leaderboards load_leaderboards(const RunReader& reader, std::span<const StoredRun> runs, bool extended,
                               Reporter& reporter) {
  Leaderboards boards = load_tsar_leaderboards(runs, extended, reporter);
  const std::vector<const StoredRun*> on_mlsp = runs_on_mlsp_test_sets(reader, runs);
  if (const auto notebook = find_in_catalogue("mlsp2024-official"); notebook && !on_mlsp.empty())
    boards.merge(read_mlsp_leaderboards(fetch(*notebook, reporter), on_mlsp));
  return boards;
}

}  // namespace lexgrid
