#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "results/selection/caveat.h"

namespace lexgrid {

/// One cell of a table. Its text is plain, and each format escapes it.
struct Entry {
  /// Empty for a missing value.
  std::string text;
  /// The standard deviation over seeds, written like the text.
  std::string spread;
  /// Against the baseline, after correction.
  std::optional<double> p_value;
  bool significant = false;
  bool best = false;
  Caveats caveats;
  bool second_best = false;
  /// From the baseline, with its sign. Like the ends of the interval, it is empty where the table has none.
  std::string difference;
  std::string low;
  std::string high;
};

struct SheetColumn {
  std::string name;
  /// A heading over neighbouring columns.
  std::string group;
  bool numeric = false;
  /// Whether its numbers lie between -1 and 1.
  bool holds_shares = false;
  /// What a macro calls it, where its name is only the end of that.
  std::string whole_name;
};

struct SheetRow {
  std::vector<Entry> entries;
  /// A heading over neighbouring rows.
  std::string group;
  /// Those that hold for all its entries.
  Caveats caveats;
  /// The ids of the runs behind it.
  std::vector<std::string> runs;
};

/// A table with all that must be read with it, in no format yet.
struct Sheet {
  std::string title;
  /// What all its runs have in common.
  std::string subtitle;
  std::vector<SheetColumn> columns;
  std::vector<SheetRow> rows;
  std::vector<std::string> notes;
  std::string signature;

  /// What a paper says in the place of the title and the notes. A sheet without a caption keeps those.
  struct Print {
    /// Tells it from the other sheets of one table, such as "Spanish".
    std::string name;
    /// Sentences for a suggested caption.
    std::vector<std::string> caption;
    /// Sentences without which its numbers would be misread, other than those of its caveats.
    std::vector<std::string> legend;
    /// Names such as "Template 2", which an edit of the grid may give to other runs.
    std::vector<std::string> numbered_names;
  } print;
};

using TextRow = std::vector<std::string>;

/// Returns a row of these cells, with no marks.
inline SheetRow plain_row(const TextRow& cells) {
  SheetRow row;
  for (const std::string& cell : cells) row.entries.push_back({cell});
  return row;
}

/// Adds the text unless it is empty or there already.
inline void add_once(std::vector<std::string>& texts, const std::string& text) {
  if (!text.empty() && std::ranges::count(texts, text) == 0) texts.push_back(text);
}

/// A row that is shorter than its sheet has empty entries at its end.
inline Entry entry_at(const SheetRow& row, std::size_t column) {
  return column < row.entries.size() ? row.entries[column] : Entry();
}

/// Such as " ± 0.01", or nothing.
inline std::string spread_of(const Entry& entry) {
  return entry.spread.empty() ? "" : " ± " + entry.spread;
}

/// Such as " (+0.02) [0.45, 0.55]", or nothing.
inline std::string details_of(const Entry& entry) {
  return (entry.difference.empty() ? "" : " (" + entry.difference + ')') +
         (entry.low.empty() ? "" : " [" + entry.low + ", " + entry.high + ']');
}

/// Returns the text of a sheet that has nothing but these rows, for a listing in the terminal. The last cell of a row
/// that is shorter than the others may run past its column.
std::string format_listing(const std::vector<TextRow>& rows, std::string_view indent = {});

std::string to_text(std::span<const Sheet> sheets);
std::string to_markdown(std::span<const Sheet> sheets);
/// One rectangle, with the columns of all the sheets.
std::string to_csv(std::span<const Sheet> sheets);
/// The tables alone, for a float of the paper's own. It needs booktabs.
std::string to_latex(std::span<const Sheet> sheets);
std::string to_json(std::span<const Sheet> sheets);

struct SheetFormat {
  std::string_view name;
  std::string_view extension;
  std::string (*write)(std::span<const Sheet> sheets);
};

inline constexpr std::array sheet_formats{
    SheetFormat{"text", ".txt", to_text}, SheetFormat{"markdown", ".md", to_markdown},
    SheetFormat{"csv", ".csv", to_csv}, SheetFormat{"latex", ".tex", to_latex}, SheetFormat{"json", ".json", to_json}};

}  // namespace lexgrid
