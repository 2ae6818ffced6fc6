#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"
#include "core/rows/header.h"

namespace lexgrid {

/// One row in the layout that gold and predictions share: sentence, target, then any number of words.
struct Row {
  std::size_t line = 0;
  std::string sentence;
  std::string target;
  /// The cell under an `offset` heading, if there is one.
  std::string offset;
  /// Empty cells between words are kept.
  std::vector<std::string> words;
  /// One for each word, where they were given with numbers and not in an order.
  std::vector<std::size_t> votes;
};

inline constexpr std::size_t max_rows = 1'000'000;

/// Like `read_text`, but refuses too long a line or too many before it holds the file.
std::string read_rows_text(const std::filesystem::path& path, const std::string& encoding);

/// From delimited text or JSON Lines. Skips empty lines, a header and the titles above it. Throws for a row with no
/// target, for words that are headed as another kind, and where there are no rows.
std::vector<Row> parse_rows(std::string_view text, const std::string& file, WordKind kind);

/// Whether quotes around the cells of these tab-separated lines are a spreadsheet's, and not text.
bool quoted_by_spreadsheet(std::span<const Line> lines, std::size_t sentence_column);

/// What pairs a prediction with its gold row, whether or not a spreadsheet has quoted either.
std::string row_key(const std::string& sentence, const std::string& target);

/// CENTAL's files put this before and after the target in a sentence.
inline constexpr std::string_view target_mark = "<head>";

std::string without_marks(std::string_view sentence);

}  // namespace lexgrid
