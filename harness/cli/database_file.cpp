#include "harness/cli/database_file.h"

#include <optional>

#include "core/cache/digest.h"
#include "core/io/environment.h"
#include "core/io/files.h"
#include "core/io/process.h"
#include "core/io/text_file.h"
#include "harness/config/document.h"
#include "harness/run/cache_contents.h"

namespace lexgrid {
namespace {

namespace fs = std::filesystem;

/// It holds the path of the database into which the file was last run.
fs::path database_record(const fs::path& file) {
  return cache_folder() / outputs_folder / sha256("database of " + fs::weakly_canonical(fs::absolute(file)).string());
}

bool is_missing_default(const Arguments& arguments) {
  return arguments.text("db") == database_option().default_value && !fs::exists(arguments.text("db"));
}

std::optional<fs::path> other_database(const fs::path& file) {
  std::error_code unreadable;
  const fs::path record = database_record(file);
  for (const fs::path& path :
       {fs::is_regular_file(record, unreadable) ? fs::path(read_file(record, max_text_bytes)) : fs::path(),
        file.parent_path() / database_option().default_value}) {
    if (fs::is_regular_file(path, unreadable)) return fs::proximate(path);
  }
  return std::nullopt;
}

}  // namespace

Database open_database(const Arguments& arguments) {
  if (!arguments.file.empty() && is_missing_default(arguments)) {
    if (const auto other = other_database(find_experiment(arguments.file)))
      throw Error("there is no {} in this folder; for the runs of {}, add --db {}", arguments.text("db"),
                  arguments.file, for_shell(*other));
  }
  return {arguments.text("db"), Database::Mode::existing};
}

Database create_database(const Arguments& arguments, Reporter& reporter) {
  const fs::path file = find_experiment(arguments.operands.front());
  if (const auto other = is_missing_default(arguments) ? other_database(file) : std::nullopt) {
    reporter.warn(fmt::format("this starts a second database, {}; to go on with the first, add --db {}",
                              fs::absolute(arguments.text("db")).string(), for_shell(*other)));
  }
  if (can_create(database_record(file)))
    write_atomically(database_record(file), fs::absolute(arguments.text("db")).string());
  return {arguments.text("db"), Database::Mode::create};
}

}  // namespace lexgrid
