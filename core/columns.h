#pragma once

#include <string>
#include <vector>

namespace lexgrid {

/// What a user says of a file's columns, where its header and its cells cannot tell. A column is given by its heading
/// or by its number from 1. Whatever is left empty is found from the file.
struct ColumnChoice {
  std::string sentence;
  std::string target;
  /// Where the target starts, in characters from 0.
  std::string offset;
  /// These two also take ranges, as in "3-6" and "3-". `ignore` takes "last" for the last filled cell of each row.
  std::vector<std::string> words;
  std::vector<std::string> ignore;
  /// What separates several words in one cell: some signs, "space" or "none".
  std::string split;
  /// Of a workbook.
  std::string sheet;

  bool operator==(const ColumnChoice&) const = default;
};

}  // namespace lexgrid
