#include "results/store/request.h"

#include "results/store/settings_rows.h"
#include "results/store/sql.h"

namespace lexgrid {
namespace {

/// The text of a point, from the first nine parameters of a statement. The migrations make the same.
constexpr auto point_text = "json_array(?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)";

/// The tenth parameter is the experiment.
template <typename... Values>
Query& with_point(Query& query, const Labels& labels, const Values&... more) {
  return query.with(labels.dataset, labels.model, labels.context, labels.filter, labels.ranker, labels.post_filter,
                    labels.candidates, labels.stand_ins, labels.precision, labels.experiment, more...);
}

std::optional<std::int64_t> known_invocation(SQLite::Database& connection, const Invocation& invocation) {
  return Query(connection, "SELECT id FROM invocations WHERE token = ? AND token <> ''")
      .with(invocation.token)
      .first_number();
}

}  // namespace

std::int64_t store_invocation(SQLite::Database& connection, const Invocation& invocation, const Database& database) {
  if (const auto id = known_invocation(connection, invocation)) return *id;
  // A folder that is moved or copied keeps to its own file.
  const auto folder = std::filesystem::absolute(database.path()).lexically_normal().parent_path();
  const std::string file = std::filesystem::path(invocation.file).lexically_relative(folder);
  Query(connection,
        "INSERT INTO invocations VALUES (NULL, coalesce(nullif(?, ''), strftime('%Y-%m-%dT%H:%M:%SZ')), ?, ?, ?, ?, ?, "
        "?)")
      .run(invocation.started_at, invocation.command, invocation.host, invocation.version, invocation.git_state,
           invocation.token, file);
  return connection.getLastInsertRowid();
}

void record_request(Database& database, const Request& request) {
  database.write([&](SQLite::Database& connection) {
    if (request.points.empty() || known_invocation(connection, request.asker)) return;
    const std::int64_t asker = store_invocation(connection, request.asker, database);
    const std::string& experiment = request.points.front().labels.experiment;
    // What `--set` adds stands after the file's own cells, and what it repeats keeps its place.
    Query end(connection, "SELECT coalesce(max(place) + 1, 0) FROM grid_points WHERE experiment = ?");
    std::int64_t place = request.is_whole ? 0 : end.with(experiment).first_number().value_or(0);
    Query ask(connection,
              fmt::format("INSERT INTO grid_points VALUES (?10, {}, ?11, ?12, ?13) ON CONFLICT DO UPDATE SET "
                          "contents = iif(?11 = '', contents, ?11), invocation = ?12, place = iif(?14, ?13, place)",
                          point_text));
    for (const auto& [labels, contents] : request.points)
      with_point(ask, labels, contents, asker, place++, request.is_whole).next();
    if (!request.is_whole) return;
    Query(connection,
          "UPDATE grid_points SET contents = NULL, invocation = ?1, place = place + ?2 WHERE experiment = ?3 AND "
          "invocation < ?1")
        .run(asker, place, experiment);
  });
}

std::int64_t store_cell_row(SQLite::Database& connection, const CellRecord& cell, std::int64_t result,
                            std::int64_t invocation) {
  const Labels& labels = cell.labels;
  const bool is_imported = cell.settings.source == SourceKind::none;
  if (!is_imported) {
    Query point(connection,
                fmt::format("INSERT INTO grid_points VALUES (?10, {}, ?11, ?12, ?13) ON CONFLICT DO UPDATE SET "
                            "contents = ?11, invocation = ?12 WHERE ?12 > invocation",
                            point_text));
    with_point(point, labels, cell.contents, invocation, cell.place).next();
  }
  Query insert(
      connection,
      fmt::format(
          "INSERT INTO cells (dataset, model, context, filter, ranker, post_filter, candidates, stand_ins, precision, "
          "experiment, contents, invocation, place, result, row_limit, configuration, point) "
          "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, {}) ON CONFLICT DO UPDATE "
          "SET "
          "contents = ?11, invocation = max(invocation, ?12), place = ?13, configuration = ?16 RETURNING id, "
          "invocation",
          is_imported ? "NULL" : point_text));
  with_point(insert, labels, cell.contents, invocation, cell.place, result, labels.row_limit, cell.configuration)
      .next();
  const std::int64_t id = insert.integer(0);
  // A command that finishes late must not bring back the names that a later one has changed.
  if (insert.integer(1) == invocation) store_settings(connection, id, cell.settings);
  return id;
}

}  // namespace lexgrid
