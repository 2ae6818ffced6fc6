#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "core/error.h"

namespace SQLite {
class Database;
}

namespace lexgrid {

/// The file is cut off, corrupt or of another program.
class DamagedDatabase : public Error {
 public:
  using Error::Error;
};

/// An open run database of the current format. Use it from one thread at a time.
class Database {
 public:
  enum class Mode {
    existing,
    create,
    /// An existing one, of which an older format is read through a migrated copy, as it is where it cannot be written.
    untouched,
  };

  /// Throws, leaving the file untouched, if it is no lexgrid database or comes from a newer version.
  Database(std::filesystem::path path, Mode mode);
  /// A new one in memory.
  Database();
  ~Database();

  /// Each runs `work` in one transaction, and throws an Error that names the file if SQLite fails.
  void read(const std::function<void(SQLite::Database&)>& work) const;
  void write(const std::function<void(SQLite::Database&)>& work);
  /// Likewise, with the tables of `other` under the name `source`.
  void write_with(const Database& other, const std::function<void(SQLite::Database&)>& work);

  /// Writes one that is in memory to a file, atomically.
  void save_as(const std::filesystem::path& path) const;

  const std::filesystem::path& path() const { return path_; }

 private:
  class Copy;

  void open(const std::filesystem::path& file, int flags);
  void migrate();
  bool has_sweep() const;
  void transact(bool writing, const std::function<void(SQLite::Database&)>& work) const;

  std::filesystem::path path_;
  std::unique_ptr<Copy> copy_;
  std::unique_ptr<SQLite::Database> connection_;
};

/// Whether it begins as SQLite's files do.
bool is_sqlite_file(const std::filesystem::path& path);

}  // namespace lexgrid
