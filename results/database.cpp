#include "results/database.h"

#include <array>
#include <string_view>
#include <system_error>

#include <SQLiteCpp/SQLiteCpp.h>
#include <sqlite3.h>

#include "core/error.h"
#include "core/files.h"
#include "results/sql.h"

namespace lexgrid {

std::string_view schema_text();

namespace {

constexpr int application_id = 0x4C584752;  // "LXGR"
constexpr int busy_timeout_ms = 120'000;

/// Step i takes a database of format i to the next. A released step never changes.
const std::array migrations{schema_text};

/// 0 for a database with nothing in it.
std::size_t format_of(SQLite::Database& connection, const std::filesystem::path& path) {
  if (connection.execAndGet("SELECT count(*) FROM sqlite_master").getInt() == 0) return 0;
  if (connection.execAndGet("PRAGMA application_id").getInt() != application_id) {
    throw Error("{} is not a lexgrid database", path.string());
  }
  const std::size_t format = connection.execAndGet("PRAGMA user_version").getUInt();
  if (format > migrations.size()) {
    throw Error("{} comes from a newer lexgrid: it has format {}, and this one reads up to {}", path.string(), format,
                migrations.size());
  }
  return format;
}

}  // namespace

Database::Database(std::filesystem::path path, Mode mode) : path_(std::move(path)) {
  if (mode == Mode::create) {
    create_folder(path_.parent_path());
  } else if (!std::filesystem::exists(path_)) {
    throw Error("there is no database {}; make one with 'lexgrid run', or name another with --db", path_.string());
  }
  // Readers open it for writing too, where they may, to roll back what a killed writer left. The journal stays in
  // SQLite's default mode, since WAL does not work on network file systems.
  const int flags = SQLite::OPEN_READWRITE | (mode == Mode::create ? SQLite::OPEN_CREATE : 0);
  try {
    connection_ = std::make_unique<SQLite::Database>(std::filesystem::absolute(path_).string(), flags, busy_timeout_ms);
  } catch (const SQLite::Exception& error) {
    throw Error("cannot open the database {}: {}", path_.string(), error.what());
  }

  std::size_t format = 0;
  read([&](SQLite::Database& connection) { format = format_of(connection, path_); });
  if (format == migrations.size()) return;
  if (format == 0 && mode == Mode::existing) throw Error("{} holds no runs", path_.string());
  write([&](SQLite::Database& connection) {
    // Asked again under the lock, since another process may have come first.
    for (auto step = format_of(connection, path_); step < migrations.size(); ++step) {
      connection.exec(std::string(migrations.at(step)()));
    }
    connection.exec(
        fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", application_id, migrations.size()));
  });
}

Database::~Database() = default;

void Database::read(const std::function<void(SQLite::Database&)>& work) const {
  transact(false, work);
}

void Database::write(const std::function<void(SQLite::Database&)>& work) {
  transact(true, work);
}

void Database::attach(const std::filesystem::path& other, const std::string& alias) {
  Query(*connection_, "ATTACH ? AS ?").run(std::filesystem::absolute(other).string(), alias);
}

void Database::transact(bool writing, const std::function<void(SQLite::Database&)>& work) const {
  try {
    SQLite::Transaction transaction(
        *connection_, writing ? SQLite::TransactionBehavior::IMMEDIATE : SQLite::TransactionBehavior::DEFERRED);
    work(*connection_);
    transaction.commit();
  } catch (const SQLite::Exception& error) {
    if (error.getErrorCode() == SQLITE_NOTADB) throw Error("{} is not a lexgrid database", path_.string());
    const int system_error = error.getErrorCode() == SQLITE_IOERR ? sqlite3_system_errno(connection_->getHandle()) : 0;
    throw Error("cannot {} the database {}: {}{}", writing ? "write" : "read", path_.string(), error.what(),
                system_error == 0 ? "" : fmt::format(" ({})", std::generic_category().message(system_error)));
  }
}

bool is_sqlite_file(const std::filesystem::path& path) {
  constexpr std::string_view mark = "SQLite format 3";
  std::string start(mark.size(), ' ');
  if (std::filesystem::is_regular_file(path)) File(path, File::Mode::read).read_some(start);
  return start == mark;
}

}  // namespace lexgrid
