#pragma once

#include <span>
#include <string>
#include <vector>

#include "results/tables/sheet.h"

// How a paper's table or figure says its caveats: briefly, and each of them once.
namespace lexgrid {

/// Returns the caveats with their brief sentences for notes, and each sentence once.
Caveats briefly(const Caveats& caveats);

/// Returns the caveats that all of `holders` have, and removes them there.
Caveats take_shared(std::span<Caveats* const> holders);

/// Removes and returns the caveats that all the rows have, unless there is only one row.
Caveats take_shared(Sheet& sheet);

/// A sheet whose caveats are brief, and have moved to the widest place for which they hold.
struct MarkedSheet {
  explicit MarkedSheet(Sheet whole);

  /// Its rows and entries keep the caveats that hold for nothing wider.
  Sheet sheet;
  Caveats of_table;
  /// By column. Those of a group of columns are with each of its columns.
  std::vector<Caveats> of_columns;
  std::vector<Caveats> of_column_groups;
  /// By row. Those of a group of rows are with its first row.
  std::vector<Caveats> of_row_groups;
};

/// Gives each brief caveat a symbol, such as "†", in the order in which they are met.
class Symbols {
 public:
  std::vector<std::string> of(const Caveats& caveats);

  struct Meaning {
    std::string symbol;
    std::string sentence;
  };
  const std::vector<Meaning>& meanings() const { return meanings_; }

 private:
  std::vector<Meaning> meanings_;
};

}  // namespace lexgrid
