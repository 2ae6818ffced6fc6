#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

namespace SQLite {
class Database;
}

namespace lexgrid {

/// An open run database of the current format. Use it from one thread at a time.
class Database {
 public:
  enum class Mode { existing, create };

  /// Throws, leaving the file untouched, if it is no lexgrid database or comes from a newer version.
  Database(std::filesystem::path path, Mode mode);
  ~Database();

  /// Each runs `work` in one transaction, and throws an Error that names the file if SQLite fails.
  void read(const std::function<void(SQLite::Database&)>& work) const;
  void write(const std::function<void(SQLite::Database&)>& work);

  /// Lets statements name the tables of another run database after `alias`.
  void attach(const std::filesystem::path& other, const std::string& alias);

  const std::filesystem::path& path() const { return path_; }

 private:
  void transact(bool writing, const std::function<void(SQLite::Database&)>& work) const;

  std::filesystem::path path_;
  std::unique_ptr<SQLite::Database> connection_;
};

/// Whether it begins as SQLite's files do.
bool is_sqlite_file(const std::filesystem::path& path);

}  // namespace lexgrid
