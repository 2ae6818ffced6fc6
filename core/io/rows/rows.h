#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/rows/columns.h"

namespace lexgrid {

/// One row in the layout that gold and predictions share: sentence, target, then any number of words.
struct Row {
  std::size_t line = 0;
  std::string sentence;
  std::string target;
  /// Where the target starts, in characters, if the file says.
  std::string offset;
  /// Empty cells between words are kept.
  std::vector<std::string> words;
  /// The votes for each word, if the file gives counts. Otherwise it is empty.
  std::vector<std::size_t> votes;
  /// The answers of LS07 and SWORDS name their instance by this, and have no sentence.
  std::string id;
  /// Whether the words are equal guesses at the best one, as in LS07's files for `best`, and so have no order.
  bool are_guesses = false;
};

struct RowFile {
  /// The file's name, for error messages.
  std::string name;
  std::vector<Row> rows;
  /// Whether the file has the shared tasks' own layout, or lists in JSON, so a cell is meant as one word.
  bool has_plain_cells = false;
  /// Whether the words come from lists in JSON, which have null for a missing word.
  bool has_lists = false;
  /// See Columns::is_ranked.
  bool is_ranked = false;
  /// Whether the file has the columns of MLSP's combined files: id, language, sentence, target, complexity, words.
  bool is_mlsp = false;
};

/// Parses delimited text or JSON. Skips empty lines, a header and the titles above it. Throws for a row with no target,
/// for columns that are in doubt, and where there are no rows.
RowFile parse_rows(std::string_view text, const std::string& file, const RowFormat& format, Reporter& reporter);

/// Does the same as `parse_rows` for a file, which may also be packed or a workbook. A file past the limits is refused
/// before it is loaded.
RowFile read_rows(const std::filesystem::path& path, const RowFormat& format, Reporter& reporter);

/// Returns the text that `read_rows` parses where the file is no workbook.
std::string read_row_text(const std::filesystem::path& path, const RowFormat& format);

/// Does the same as `parse_rows` for a table that has been read already.
RowFile rows_of_table(Table table, const RowFormat& format, Reporter& reporter);

/// Returns the key that pairs a prediction with its gold row, whether or not a spreadsheet has quoted either.
std::string row_key(const std::string& sentence, const std::string& target);

/// CENTAL's files put this before and after the target in a sentence.
inline constexpr std::string_view target_mark = "<head>";
std::string without_marks(std::string_view sentence);

}  // namespace lexgrid
