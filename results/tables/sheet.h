#pragma once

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
};

struct SheetColumn {
  std::string name;
  /// A heading over neighbouring columns.
  std::string group;
  bool numeric = false;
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
};

using TextRow = std::vector<std::string>;

/// Returns a row of these cells, with no marks.
inline SheetRow plain_row(const TextRow& cells) {
  SheetRow row;
  for (const std::string& cell : cells) row.entries.push_back({cell});
  return row;
}

/// Returns the text of a sheet that has nothing but these rows, for a listing in the terminal. The last cell of a row
/// that is shorter than the others may run past its column.
std::string format_listing(const std::vector<TextRow>& rows, std::string_view indent = {});

std::string to_text(std::span<const Sheet> sheets);
std::string to_markdown(std::span<const Sheet> sheets);
/// One rectangle, with the columns of all the sheets.
std::string to_csv(std::span<const Sheet> sheets);
/// No float, so that the caption and the placing stay the paper's own. It needs booktabs.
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
