#include "results/store/database.h"

#include <array>
#include <optional>
#include <random>
#include <string_view>
#include <system_error>

#include <SQLiteCpp/SQLiteCpp.h>
#include <sqlite3.h>

#include "core/error.h"
#include "core/io/address.h"
#include "core/io/files.h"
#include "results/store/format_4.h"
#include "results/store/lease.h"
#include "results/store/sql.h"

namespace lexgrid {

std::string_view format_1_text();
std::string_view format_2_text();
std::string_view format_3_text();
std::string_view format_4_text();
std::string_view format_5_text();
std::string_view format_6_text();
std::string_view views_text();

namespace {

constexpr int application_id = 0x4C584752;  // "LXGR"
constexpr int busy_timeout_ms = 120'000;

struct Migration {
  std::string_view (*script)();
  /// What SQL cannot do, if anything. It runs after the script.
  void (*finish)(SQLite::Database& connection) = nullptr;
};

/// Step i takes a database of format i to the next. A released step never changes.
constexpr std::array migrations{Migration{format_1_text}, Migration{format_2_text},
                                Migration{format_3_text}, Migration{format_4_text, add_settings_to_old_cells},
                                Migration{format_5_text}, Migration{format_6_text}};

/// 0 for a database with nothing in it.
std::size_t format_of(SQLite::Database& connection, const std::filesystem::path& path) {
  if (connection.execAndGet("SELECT count(*) FROM sqlite_master").getInt() == 0) return 0;
  if (connection.execAndGet("PRAGMA application_id").getInt() != application_id) {
    throw DamagedDatabase("{} is not a lexgrid database", path.string());
  }
  const std::size_t format = connection.execAndGet("PRAGMA user_version").getUInt();
  if (format > migrations.size()) {
    throw Error("{} comes from a newer lexgrid: it has format {}, and this one reads up to {}", path.string(), format,
                migrations.size());
  }
  return format;
}

}  // namespace

/// A temporary file.
class Database::Copy {
 public:
  Copy() = default;
  Copy(const Copy&) = delete;
  Copy& operator=(const Copy&) = delete;
  ~Copy() {
    std::error_code ignored;
    std::filesystem::remove(path, ignored);
  }

  std::filesystem::path path =
      std::filesystem::temp_directory_path() / fmt::format("lexgrid-{:08x}.db", std::random_device{}());
};

Database::Database(std::filesystem::path path, Mode mode) : path_(std::move(path)) {
  Lease::wait_for_other_hosts(path_);
  if (mode == Mode::create) {
    create_folder(path_.parent_path());
  } else if (!std::filesystem::exists(path_)) {
    throw Error("there is no database {}; make one with 'lexgrid run', or name another with --db", path_.string());
  }
  // Readers open it for writing too, where they may, to roll back what a killed writer left. The journal stays in
  // SQLite's default mode, since WAL does not work on network file systems.
  open(std::filesystem::absolute(path_), SQLite::OPEN_READWRITE | (mode == Mode::create ? SQLite::OPEN_CREATE : 0));

  std::size_t format = 0;
  read([&](SQLite::Database& connection) { format = format_of(connection, path_); });
  if (format == migrations.size()) return;
  if (format == 0 && mode != Mode::create) throw DamagedDatabase("{} holds no runs", path_.string());
  const bool read_only = sqlite3_db_readonly(connection_->getHandle(), "main") == 1;
  if (mode == Mode::untouched || (mode == Mode::existing && read_only)) {
    copy_ = std::make_unique<Copy>();
    connection_->backup(copy_->path.c_str(), SQLite::Database::Save);
    open(copy_->path, SQLite::OPEN_READWRITE);
  }
  migrate();
  // A change to the copy would be lost.
  if (copy_) open(copy_->path, SQLite::OPEN_READONLY);
}

Database::Database() : path_(":memory:") {
  open(path_, SQLite::OPEN_READWRITE);
  migrate();
}

void Database::open(const std::filesystem::path& file, int flags) {
  try {
    connection_ = std::make_unique<SQLite::Database>(file.string(), flags | SQLite::OPEN_NOMUTEX, busy_timeout_ms);
  } catch (const SQLite::Exception& error) {
    throw Error("cannot open the database {}: {}", path_.string(), error.what());
  }
}

void Database::migrate() {
  define_function(*connection_, "without_passwords", without_passwords);
  write([&](SQLite::Database& connection) {
    connection.exec("PRAGMA secure_delete = ON");
    // Asked again under the lock, since another process may have come first.
    for (auto step = format_of(connection, path_); step < migrations.size(); ++step) {
      const auto& [script, finish] = migrations.at(step);
      connection.exec(std::string(script()));
      if (finish != nullptr) finish(connection);
    }
    connection.exec(fmt::format("{} PRAGMA application_id = {}; PRAGMA user_version = {}", views_text(), application_id,
                                migrations.size()));
  });
}

Database::~Database() = default;

void Database::read(const std::function<void(SQLite::Database&)>& work) const {
  transact(false, work);
}

void Database::write(const std::function<void(SQLite::Database&)>& work) {
  // Only a sweep's merge job writes from another machine unasked. Without one, no hard links are needed.
  std::optional<Lease> lease;
  if (!connection_->getFilename().starts_with(':') && !Lease::is_held(path_) && has_sweep()) lease.emplace(path_);
  transact(true, work);
}

bool Database::has_sweep() const {
  bool found = false;
  read([&](SQLite::Database& connection) {
    found = connection.tableExists("invocations") &&
            Query(connection, "SELECT 1 FROM invocations WHERE command LIKE 'lexgrid submit %'").next();
  });
  return found;
}

void Database::write_with(const Database& other, const std::function<void(SQLite::Database&)>& work) {
  Query(*connection_, "ATTACH ? AS source").run(other.connection_->getFilename());
  const auto detach = [](SQLite::Database* connection) { connection->tryExec("DETACH source"); };
  const std::unique_ptr<SQLite::Database, decltype(detach)> attached(connection_.get());
  write(work);
}

void Database::save_as(const std::filesystem::path& path) const {
  sqlite3_int64 size = 0;
  const std::unique_ptr<unsigned char, decltype(&sqlite3_free)> bytes(
      sqlite3_serialize(connection_->getHandle(), "main", &size, 0), sqlite3_free);
  if (!bytes) throw std::bad_alloc();
  write_atomically(path, {reinterpret_cast<const char*>(bytes.get()), static_cast<std::size_t>(size)});
}

void Database::transact(bool writing, const std::function<void(SQLite::Database&)>& work) const {
  try {
    SQLite::Transaction transaction(
        *connection_, writing ? SQLite::TransactionBehavior::IMMEDIATE : SQLite::TransactionBehavior::DEFERRED);
    work(*connection_);
    transaction.commit();
  } catch (const SQLite::Exception& error) {
    if (error.getErrorCode() == SQLITE_NOTADB) throw DamagedDatabase("{} is not a lexgrid database", path_.string());
    if (error.getErrorCode() == SQLITE_CORRUPT)
      throw DamagedDatabase("{} is damaged: {}", path_.string(), error.what());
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
