#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/columns.h"
#include "core/io/rows/headings.h"
#include "core/io/rows/table.h"
#include "core/reporter.h"

namespace lexgrid {

/// How to read a file of sentences, targets and words.
struct RowFormat {
  WordKind kind = WordKind::gold;
  std::string encoding = "utf-8";
  ColumnChoice columns;
  /// What the user's flags for this file begin with, such as "--gold-". It is empty if the settings are keys of an
  /// experiment.
  std::string flag_prefix;

  Encoding text_encoding() const { return {encoding, setting("encoding", "windows-1252")}; }
  /// Returns the flag or the YAML with which the user would give this setting, for error messages.
  std::string setting(std::string_view key, std::string_view value) const;
  std::string columns_setting(std::string_view key, std::string_view value) const;
};

/// Which column holds what, counted from 0.
struct Columns {
  std::size_t sentence = 0;
  std::size_t target = 1;
  std::optional<std::size_t> offset;
  /// The columns of words, best word first.
  std::vector<std::size_t> words;
  /// Whether the last filled cell of each row is left out of its words.
  bool without_last = false;
  bool has_header = false;
  /// The words are a token's index and then cells such as "1:big", as in BenchLS.
  bool is_ranked = false;
};

/// Decides which column holds what: by the user's choice first, then by the header, then by the cells. Removes the
/// header, its repeats and the titles above it. Throws, with the setting that would settle it, where a column's meaning
/// stays in doubt.
Columns take_columns(Table& table, const RowFormat& format, Reporter& reporter);

/// Returns the columns that a heading, a number or a range stands for. `header` is null for a file without one.
std::vector<std::size_t> columns_named(const std::string& name, const Line* header, const Table& table);

// These two functions choose the columns of words among `others`, the columns that have no role yet.

void choose_headed_words(const Table& table, const Line& header, const std::vector<std::size_t>& others,
                         const RowFormat& format, Columns& columns, Reporter& reporter);

void choose_unheaded_words(const Table& table, const std::vector<std::size_t>& others, const RowFormat& format,
                           Columns& columns, Reporter& reporter);

}  // namespace lexgrid
