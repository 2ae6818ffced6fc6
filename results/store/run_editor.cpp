#include "results/store/run_editor.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "results/store/feature_rows.h"
#include "results/store/sql.h"

namespace lexgrid {
namespace {

using Connection = SQLite::Database;

void check_plain(const std::string& text, const char* what) {
  constexpr std::size_t longest = 200;
  if (text.empty() || repair_utf8(text) != text || on_one_line(text) != text || trim(text) != text ||
      to_code_points(text).size() > longest) {
    throw Error("{} is UTF-8 text on one line, of 1 to {} characters, with no space at either end", what, longest);
  }
}

}  // namespace

void tag_runs(Database& database, std::span<const StoredRun* const> runs, const std::string& tag, bool remove) {
  check_tag(tag);
  database.write([&](Connection& connection) {
    Query change(connection, remove ? "DELETE FROM result_tags WHERE result = ? AND tag = ?"
                                    : "INSERT OR IGNORE INTO result_tags VALUES (?, ?)");
    for (const StoredRun* run : runs) change.run(run->result, tag);
  });
}

void rename_run(Database& database, const StoredRun& run, const std::string& name) {
  database.write([&](Connection& connection) {
    Query(connection, "UPDATE results SET name = nullif(?, '') WHERE id = ?").run(name, run.result);
  });
}

void delete_runs(Database& database, std::span<const StoredRun* const> runs) {
  database.write([&](Connection& connection) {
    const auto for_each_run = [&](const std::string& sql) {
      Query remove(connection, sql);
      for (const StoredRun* run : runs) remove.run(run->result);
    };
    // What only the deleted runs had superseded is the latest again.
    connection.exec("CREATE TEMP TABLE deleted (id INTEGER PRIMARY KEY)");
    for_each_run("INSERT OR IGNORE INTO deleted VALUES (?)");
    connection.exec(R"(
      UPDATE grid_points AS g SET contents = coalesce((
        SELECT contents FROM cells c WHERE c.experiment = g.experiment AND c.point = g.point AND result NOT IN deleted
        ORDER BY invocation DESC, id DESC), contents)
      WHERE (experiment, point, contents) IN (SELECT experiment, point, contents FROM cells WHERE result IN deleted);
      UPDATE current_inputs AS n SET digest = last.digest
      FROM (SELECT experiment, m.name, digest, max(invocation)
            FROM cells c JOIN results r ON r.id = c.result JOIN cell_inputs m ON m.cell = c.id
            WHERE r.error IS NULL AND r.id NOT IN deleted AND m.name <> 'state' GROUP BY 1, 2) AS last
      WHERE (last.experiment, last.name) = (n.experiment, n.name) AND (n.experiment, n.name, n.digest) IN (
        SELECT experiment, name, digest FROM cells c JOIN cell_inputs ON cell = c.id WHERE result IN deleted);
      CREATE TEMP TABLE their_features AS SELECT DISTINCT feature FROM result_features WHERE result IN deleted;
      DROP TABLE deleted)");
    for (const char* table : {"cell_inputs", "cell_components"})
      for_each_run(fmt::format("DELETE FROM {} WHERE cell IN (SELECT id FROM cells WHERE result = ?)", table));
    for (const char* table : result_tables) for_each_run(fmt::format("DELETE FROM {} WHERE result = ?", table));
    for_each_run("DELETE FROM cells WHERE result = ?");
    for_each_run("DELETE FROM results WHERE id = ?");
    connection.exec(R"(
      DELETE FROM passes WHERE id NOT IN (SELECT pass FROM result_passes);
      DELETE FROM pass_rows WHERE pass NOT IN (SELECT id FROM passes);
      DELETE FROM datasets WHERE id NOT IN (SELECT dataset FROM results WHERE dataset IS NOT NULL)
        AND key NOT IN (SELECT coalesce(configuration ->> '$.training_rows', '') FROM cells);
      DELETE FROM dataset_rows WHERE dataset NOT IN (SELECT id FROM datasets);
      DELETE FROM filterings WHERE id NOT IN (SELECT filtering FROM results WHERE filtering IS NOT NULL);
      DELETE FROM filtering_rows WHERE filtering NOT IN (SELECT id FROM filterings);
      DELETE FROM components WHERE id NOT IN (SELECT component FROM cell_components);
      DELETE FROM component_settings WHERE component NOT IN (SELECT id FROM components);
      DELETE FROM word_lists WHERE id NOT IN (SELECT list FROM result_features);
      DELETE FROM word_list_rows WHERE list NOT IN (SELECT id FROM word_lists);
      DELETE FROM feature_keys WHERE id NOT IN (SELECT feature FROM result_features))");
    // EXCEPT, since NOT IN with several columns would scan its whole list for each row that it does not find.
    connection.exec(fmt::format(R"(
      DELETE FROM feature_values WHERE (feature, instance, word) IN (
        SELECT feature, instance, word FROM feature_values WHERE feature IN their_features
        EXCEPT {} WHERE feature IN their_features);
      DROP TABLE their_features)",
                                used_feature_values));
  });
}

void check_run_name(const std::string& name, const std::string& key, const std::string& dataset_digest,
                    std::span<const StoredRun> runs) {
  check_plain(name, "a run's name");
  for (const StoredRun& other : runs) {
    if (other.id == name) throw Error("'{}' is a run's id, so it cannot be a name", name);
    if (other.name == name && other.key != key && other.dataset_digest == dataset_digest && other.latest) {
      throw Error("run {} on {} has the name '{}' already; rename or delete it, or choose another name", other.id,
                  describe_dataset(other.labels), name);
    }
  }
}

void check_tag(const std::string& tag) {
  check_plain(tag, "a tag");
  if (split_at_spaces(tag).size() > 1) throw Error("the tag '{}' is more than one word", tag);
}

}  // namespace lexgrid
