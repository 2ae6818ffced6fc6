#include "results/store/merge.h"

#include "core/error.h"
#include "results/store/sql.h"

namespace lexgrid {

std::string_view merge_text();

Merged merge_into(Database& database, const std::filesystem::path& source, const std::string& unit) {
  const Database other(source, Database::Mode::untouched);
  if (std::error_code in_memory; std::filesystem::equivalent(source, database.path(), in_memory))
    throw Error("{} cannot be merged into itself; name the other database with --db", source.string());
  Merged merged;
  database.write_with(other, [&](SQLite::Database& connection) {
    connection.exec(std::string(merge_text()));
    {
      Query counts(connection, "SELECT total(taken), total(NOT alike) FROM result_ids");
      counts.next();
      merged = {counts.count(0), counts.count(1)};
    }
    connection.exec("DROP TABLE result_ids; DROP TABLE invocation_ids");
    if (!unit.empty()) Query(connection, "INSERT OR IGNORE INTO main.merged_units VALUES (?)").run(unit);
  });
  return merged;
}

std::optional<std::string> damage_of(const std::filesystem::path& source) {
  try {
    Database(source, Database::Mode::untouched).read([&](SQLite::Database& connection) {
      if (connection.execAndGet("PRAGMA quick_check(1)").getString() != "ok")
        throw DamagedDatabase("{} is damaged", source.string());
    });
  } catch (const DamagedDatabase& error) {
    return error.what();
  }
  return std::nullopt;
}

std::set<std::string> merged_units(const Database& database) {
  std::set<std::string> names;
  database.read([&](SQLite::Database& connection) {
    for (Query row(connection, "SELECT name FROM merged_units"); row.next();) names.insert(row.text(0));
  });
  return names;
}

}  // namespace lexgrid
