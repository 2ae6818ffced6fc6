#include "results/store/feature_rows.h"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "core/cache/digest.h"
#include "core/error.h"
#include "results/store/encoding.h"

namespace lexgrid {
namespace {

using WordLists = std::vector<std::vector<std::string>>;

/// Each list is sorted, so that runs which scored the same words in another order share it.
std::int64_t store_word_lists(SQLite::Database& connection, const WordLists& lists) {
  std::vector<std::string> rows;
  KeyBuilder builder("scored words");
  for (std::vector<std::string> words : lists) {
    std::ranges::sort(words);
    words.erase(std::ranges::unique(words).begin(), words.end());
    builder.add(rows.emplace_back(encode_words(words)));
  }
  const std::string key = builder.finish();
  if (const auto id = Query(connection, "SELECT id FROM word_lists WHERE key = ?").with(key).first_number()) return *id;
  Query(connection, "INSERT INTO word_lists VALUES (NULL, ?)").run(key);
  const std::int64_t id = connection.getLastInsertRowid();
  Query insert(connection, "INSERT INTO word_list_rows VALUES (?, ?, ?)");
  for (std::size_t i = 0; i < rows.size(); ++i) insert.run(id, i + 1, rows[i]);
  return id;
}

std::int64_t store_feature_key(SQLite::Database& connection, const std::string& key) {
  if (const auto id = Query(connection, "SELECT id FROM feature_keys WHERE key = ?").with(key).first_number())
    return *id;
  Query(connection, "INSERT INTO feature_keys VALUES (NULL, ?)").run(key);
  return connection.getLastInsertRowid();
}

void store_feature_values(SQLite::Database& connection, std::int64_t id, const FeatureValues& feature,
                          const WordLists& lists) {
  const std::size_t width = feature.columns.size();
  const auto size_of_values = [&](const std::vector<std::string>& words) { return words.size() * width; };
  if (!std::ranges::equal(lists, feature.values, {}, size_of_values, &std::vector<double>::size))
    throw Error("the values of the feature {} do not fit the words that were scored", feature.key);
  Query insert(connection, "INSERT OR IGNORE INTO feature_values VALUES (?, ?, ?, ?)");
  for (std::size_t i = 0; i < lists.size(); ++i) {
    for (std::size_t row = 0; row < lists[i].size(); ++row)
      insert.run(id, i + 1, lists[i][row],
                 encode_feature_row(std::span(feature.values[i]).subspan(row * width, width)));
  }
}

}  // namespace

void store_features(SQLite::Database& connection, std::int64_t result, const RunResult& run) {
  if (run.features.empty()) return;
  const std::int64_t list = store_word_lists(connection, run.scored_words);
  Query is_stored(connection, "SELECT 1 FROM result_features WHERE feature = ? AND list = ?");
  Query insert(connection, "INSERT INTO result_features VALUES (?, ?, ?, ?, ?)");
  std::size_t place = 0;
  for (const FeatureValues& feature : run.features) {
    const std::int64_t id = store_feature_key(connection, feature.key);
    if (!is_stored.with(id, list).next()) store_feature_values(connection, id, feature, run.scored_words);
    insert.run(result, ++place, id, list, encode_words(feature.columns));
  }
}

}  // namespace lexgrid
