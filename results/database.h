#pragma once

#include <filesystem>
#include <functional>
#include <memory>

namespace SQLite {
class Database;
}

namespace lexgrid {

/// An open run database of the current format. Use it from one thread.
class Database {
 public:
  enum class Mode { existing, create };

  /// Throws, leaving the file untouched, if it is no lexgrid database or comes from a newer version.
  Database(std::filesystem::path path, Mode mode);
  ~Database();

  /// Each runs `work` in one transaction, and throws an Error that names the file if SQLite fails.
  void read(const std::function<void(SQLite::Database&)>& work) const;
  void write(const std::function<void(SQLite::Database&)>& work);

  const std::filesystem::path& path() const { return path_; }

 private:
  void transact(bool writing, const std::function<void(SQLite::Database&)>& work) const;

  std::filesystem::path path_;
  std::unique_ptr<SQLite::Database> connection_;
};

}  // namespace lexgrid
