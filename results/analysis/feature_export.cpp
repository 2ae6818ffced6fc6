#include "results/analysis/feature_export.h"

#include <map>
#include <utility>

#include <fmt/format.h>

#include "core/error.h"
#include "results/store/sql.h"
#include "results/tables/csv.h"

namespace lexgrid {
namespace {

/// The features of one instance, as cells of CSV that each begin with their comma.
struct FeatureCells {
  std::string header;
  std::map<std::string, std::string> by_word;
};

/// The view gives each word's features in the ranker's order.
FeatureCells read_feature_cells(Query& rows) {
  FeatureCells cells;
  std::string first_word;
  while (rows.next()) {
    const std::string word = rows.text(0);
    if (cells.by_word.empty()) first_word = word;
    if (word == first_word) cells.header += ',' + csv_text(rows.text(1));
    cells.by_word[word] += rows.count(2) == 0 ? fmt::format(",{}", rows.real(3)) : ",";
  }
  return cells;
}

}  // namespace

void export_features(const RunReader& reader, const StoredRun& run, const Dataset& dataset,
                     const std::function<void(const std::string&)>& write) {
  bool has_header = false;
  reader.database().read([&](SQLite::Database& connection) {
    Query rows(connection,
               "SELECT word, feature, value IS NULL, value FROM features WHERE run_id = ? AND instance = ?");
    for (std::size_t row = 0; row < dataset.instances.size(); ++row) {
      const FeatureCells cells = read_feature_cells(rows.with(run.id, row + 1));
      if (!cells.by_word.empty() && !std::exchange(has_header, true))
        write("instance,sentence,target,word,votes" + cells.header + '\n');
      const Instance& instance = dataset.instances[row];
      for (const auto& [word, values] : cells.by_word) {
        write(fmt::format("{},{},{},{},{}{}\n", row + 1, csv_text(instance.sentence), csv_text(instance.target),
                          csv_text(word), dataset.has_gold() ? std::to_string(dataset.votes_for(row, word)) : "",
                          values));
      }
    }
  });
  if (!has_header) {
    throw Error(
        "run {} has no features. They are stored where the last ranker is 'weighted' or 'learned'; delete a run that "
        "was made before lexgrid stored them, and run it again",
        run.id);
  }
}

}  // namespace lexgrid
