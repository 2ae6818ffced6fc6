#include "datasets/word_levels.h"

#include <algorithm>
#include <utility>

#include "core/cefr.h"
#include "core/error.h"
#include "core/io/rows/headings.h"
#include "core/io/rows/row_warnings.h"
#include "core/io/rows/rows.h"
#include "core/io/rows/table.h"
#include "core/io/text_file.h"
#include "core/text.h"

namespace lexgrid {
namespace {

struct LevelColumns {
  std::size_t word = 0;
  std::optional<std::size_t> example;
  std::size_t level = 0;
  std::size_t count = 0;
};

/// The column of the earliest of these names that heads one.
std::optional<std::size_t> column_of(const Line& line, std::initializer_list<std::string_view> names,
                                     const std::string& file) {
  for (const std::string_view name : names) {
    const auto found = std::ranges::find(line.cells, name, heading_of);
    if (found == line.cells.end()) continue;
    if (std::ranges::count(line.cells, name, heading_of) > 1) {
      throw Error(Location{file, line.number}, "two columns are headed '{}'; keep one", *found);
    }
    return found - line.cells.begin();
  }
  return std::nullopt;
}

int level_in(std::string_view cell) {
  return cefr_level(capitalize(unwrap(cell)));
}

/// Removes the header, its repeats, and the titles above the table.
LevelColumns take_level_header(std::vector<Line>& lines, bool with_examples, const std::string& file) {
  const auto is_data = [](const Line& line) { return std::ranges::any_of(line.cells, level_in); };
  for (std::size_t i = 0; i < lines.size() && i <= most_title_lines && !is_data(lines[i]); ++i) {
    const Line header = lines[i];
    const auto word =
        column_of(header, {"word", "headword", "baseword", "lemma", "target", "phrase", "sensekey"}, file);
    const auto level = column_of(header, {"level", "cefr", "cefrlevel"}, file);
    if (!word || !level) continue;
    const auto example = column_of(header, {"example", "examplesentence", "sentence", "context"}, file);
    if (with_examples && !example) throw Error(Location{file, header.number}, "no column is headed 'example'");
    std::erase_if(lines, [&](const Line& line) { return line.number < header.number || line.cells == header.cells; });
    return {*word, with_examples ? example : std::nullopt, *level, header.cells.size()};
  }
  const auto first_row = std::ranges::find_if(lines, [](const Line& line) { return line.cells.size() > 1; });
  if (std::cmp_less_equal(first_row - lines.begin(), most_title_lines)) lines.erase(lines.begin(), first_row);
  return with_examples ? LevelColumns{0, 1, 2, 3} : LevelColumns{0, std::nullopt, 1, 2};
}

std::vector<WordLevel> read_levels(const std::filesystem::path& path, bool with_examples, Reporter& reporter) {
  const std::string file = path.string();
  Table table = read_table(path, resource_encoding());
  std::vector<Line>& lines = table.lines;
  const LevelColumns columns = take_level_header(lines, with_examples, file);
  const char* layout = with_examples ? "a word, an example and a level" : "a word and a level";
  if (lines.empty()) throw Error("{} holds no rows of {}", file, layout);
  remove_spreadsheet_quotes(table, columns.example.value_or(columns.word));
  RowWarnings blank_words(reporter);
  std::vector<WordLevel> rows;
  for (const Line& line : lines) {
    const Location location{file, line.number};
    const auto cell = [&](std::optional<std::size_t> column) { return column ? compose(line.cell(*column)) : ""; };
    if (cell(columns.word).empty()) {
      blank_words.add(location, "the row has no word, so it is skipped");
      continue;
    }
    if (line.cells.size() > columns.count || line.cells.size() <= columns.level) {
      throw Error(location, "expected {}, but the row has {}", layout, counted(line.cells.size(), "cell"));
    }
    const WordLevel& row =
        rows.emplace_back(line.number, cell(columns.word), level_in(cell(columns.level)), cell(columns.example));

    if (row.level == 0) {
      throw Error(location, "the level must be A1, A2, B1, B2, C1 or C2, not '{}'", abbreviate(cell(columns.level)));
    }
  }
  return rows;
}

}  // namespace

std::vector<WordLevel> read_level_examples(const std::filesystem::path& path, Reporter& reporter) {
  return read_levels(path, true, reporter);
}

std::vector<WordLevel> read_level_list(const std::filesystem::path& path, Reporter& reporter) {
  return read_levels(path, false, reporter);
}

std::vector<std::filesystem::path> level_list_companions(const std::filesystem::path& path) {
  const auto advanced = path.parent_path() / "octanove-vocabulary-profile-c1c2-1.0.csv";
  if (path.filename() != "cefrj-vocabulary-profile-1.5.csv" || !std::filesystem::exists(advanced)) return {};
  return {advanced};
}

bool is_sense_list(const std::filesystem::path& path) {
  const std::vector<Line> lines = read_table(path, resource_encoding()).lines;
  return !lines.empty() && lines.back().cells.size() == 2 &&
         lines.back().cells[0].find('%') != std::string_view::npos &&
         std::ranges::count(lines.back().cells[0], ':') == 4;
}

}  // namespace lexgrid
