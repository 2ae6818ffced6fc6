#include "tests/support/program.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "core/io/environment.h"
#include "core/io/process.h"
#include "tests/support/fixtures.h"

namespace lexgrid::test {

std::string shell_word(const fs::path& path) {
  return '\'' + boost::replace_all_copy(path.string(), "'", R"('\'')") + '\'';
}

Finished shell(const std::string& command) {
  const TemporaryFolder folder;
  const std::string line =
      fmt::format("({}) >{} 2>{}; echo $?", command, shell_word(folder / "output"), shell_word(folder / "errors"));
  const int status = std::stoi(output_of("sh", {"-c", line}).value_or("-1"));
  return {status, contents_of(folder / "output"), contents_of(folder / "errors")};
}

std::string keep_cache() {
  const auto folder = environment_variable("LEXGRID_TEST_CACHE");
  return folder ? "LEXGRID_CACHE=" + shell_word(*folder) : "";
}

Finished Workspace::lexgrid(const std::string& arguments, const std::string& wrapper) const {
  return shell(fmt::format("cd {} && export LEXGRID_CACHE=cache LEXGRID_DATA={} && {} {} {}", shell_word(path()),
                           shell_word(public_data()), wrapper, shell_word(built_program("lexgrid")), arguments));
}

std::string Workspace::printed(const std::string& arguments) const {
  const Finished finished = lexgrid(arguments);
  EXPECT_EQ(finished.status, 0) << arguments << '\n' << finished.errors;
  return finished.output;
}

std::vector<std::string> Workspace::query(const std::string& sql) const {
  const SQLite::Database database((path() / "lexgrid.db").string(), SQLite::OPEN_READWRITE);
  SQLite::Statement statement(database, sql);
  std::vector<std::string> rows;
  while (statement.executeStep()) {
    std::string& row = rows.emplace_back();
    for (int i = 0; i < statement.getColumnCount(); ++i) {
      const SQLite::Column cell = statement.getColumn(i);
      row += (i > 0 ? "|" : "") + (cell.isFloat() ? fmt::to_string(cell.getDouble()) : cell.getString());
    }
  }
  return rows;
}

void Workspace::copy_model(const fs::path& from, const std::string& name) const {
  fs::copy(from, path() / name, fs::copy_options::overwrite_existing | fs::copy_options::recursive);
}

std::string Workspace::preload(const std::string& name) const {
  // The library is copied here because LD_PRELOAD cannot hold a path with a space.
  const std::string file = "lib" + name + ".so";
  fs::copy(built_program("../lib/" + file), path() / file, fs::copy_options::skip_existing);
  return "LD_PRELOAD=./" + file;
}

}  // namespace lexgrid::test
