#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "results/store/database.h"
#include "results/store/records.h"

namespace lexgrid {

struct GridPoint {
  Labels labels;
  /// The key of what the point holds, whatever `--limit` is. Empty leaves that as it was last asked for.
  std::string contents;
};

/// The cells that one command asks of an experiment, in the order of its grid.
struct Request {
  Invocation asker;
  std::vector<GridPoint> points;
  /// They are all that the experiment's file has, so its other cells are lost. This is false after `--set`.
  bool is_whole = false;
};

/// Makes the request the newest that the database knows, which supersedes the runs that it has no use for. Does nothing
/// where the database has its asker already.
void record_request(Database& database, const Request& request);

// The two functions below work inside a transaction that their caller has begun.

/// The invocation's id, in a row that is added unless the database has its token.
std::int64_t store_invocation(SQLite::Database& connection, const Invocation& invocation, const Database& database);

/// Adds the cell with its settings, or records that it is asked for again. Returns its id.
std::int64_t store_cell_row(SQLite::Database& connection, const CellRecord& cell, std::int64_t result,
                            std::int64_t invocation);

}  // namespace lexgrid
