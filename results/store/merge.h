#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>

#include "results/store/database.h"

namespace lexgrid {

struct Merged {
  /// Finished runs that the database lacked.
  std::size_t added = 0;
  /// Runs that both had finished, with other hits in each. The database keeps its own.
  std::size_t differing = 0;

  void operator+=(const Merged& more) {
    added += more.added;
    differing += more.differing;
  }
};

/// Adds all of another database, which stays as it is, in one transaction. A second time changes nothing. With `unit`,
/// that name is recorded in the same transaction.
Merged merge_into(Database& database, const std::filesystem::path& source, const std::string& unit = "");

/// Why the file cannot be merged, if it is no whole lexgrid database. Throws for any other trouble with it.
std::optional<std::string> damage_of(const std::filesystem::path& source);

std::set<std::string> merged_units(const Database& database);

}  // namespace lexgrid
