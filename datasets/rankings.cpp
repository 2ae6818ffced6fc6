#include "datasets/rankings.h"

#include <algorithm>
#include <span>

#include "core/io/text_file.h"
#include "core/text.h"

namespace lexgrid {
namespace {

constexpr auto absent = std::string_view::npos;
/// SemEval's annotators wrote this for a proper noun.
constexpr std::string_view placeholder = "pn";
constexpr std::size_t max_ranked_words = 200;

bool is_semeval_line(std::string_view line) {
  const std::size_t brace = line.find('{');
  return brace != absent && lowercase(trim(line.substr(0, brace))).ends_with("rankings:");
}

void add_word(WordRanking& ranking, std::string_view word, std::size_t rank, const Location& location) {
  if (word.empty() || word == placeholder || std::ranges::count(ranking, word, &RankedWord::word) > 0) return;
  if (ranking.size() == max_ranked_words) throw Error(location, "a ranking has more than {} words", max_ranked_words);
  ranking.push_back({std::string(word), rank});
}

WordRanking parse_semeval_line(std::string_view line, const Location& location) {
  WordRanking ranking;
  std::string_view rest = is_semeval_line(line) ? line.substr(line.find('{')) : line;
  for (std::size_t rank = 0; !rest.empty(); ++rank) {
    const std::size_t close = rest.find('}');
    if (!rest.starts_with('{') || close == absent || rest.find('{', 1) < close) {
      throw Error(location, "expected a line such as 'Sentence 2 rankings: {{clear}} {{light, lit}}', not '{}'",
                  abbreviate(line));
    }
    for (const std::string_view word : split(rest.substr(1, close - 1), ','))
      add_word(ranking, trim(word), rank, location);
    rest = trim(rest.substr(close + 1));
  }
  return ranking;
}

Row read_marked_sentence(const std::string& marked, const Location& location) {
  Row row{location.line, without_marks(marked)};
  const std::size_t open = marked.find(target_mark);
  if (open == absent) return row;
  const std::size_t start = open + target_mark.size();
  const std::size_t close = marked.find(target_mark, start);
  if (close == absent) throw Error(location, "the target must stand between two marks, as in {0}word{0}", target_mark);
  row.target = trim(std::string_view(marked).substr(start, close - start));
  row.offset = std::to_string(to_code_points(marked.substr(0, open)).size());
  return row;
}

/// Where a file has no such column, the simplest word is still the target in many rows, but not in nearly all.
bool has_target_column(const std::vector<Row>& rows, const std::string& file) {
  const auto marked =
      std::ranges::count_if(rows, [](const Row& row) { return !row.target.empty() && !row.words.empty(); });
  const auto repeated = std::ranges::count_if(
      rows, [](const Row& row) { return !row.words.empty() && caseless(row.words.front()) == caseless(row.target); });
  if (marked >= 20 && 2 * repeated > marked && 10 * repeated < 9 * marked) {
    throw Error("{}: the second column repeats the target in {} of {} rows; repeat it in all, or remove the column",
                file, repeated, marked);
  }
  return 10 * repeated >= 9 * marked;
}

}  // namespace

std::vector<Row> marked_rows(Table table) {
  const std::string& file = table.file;
  std::vector<Line>& lines = table.lines;
  // Titles and a header stand above the first marked sentence.
  const auto is_marked = [](const Line& line) { return line.cells.front().find(target_mark) != absent; };
  const auto is_heading = [&](const Line& line) {
    return !is_marked(line) && split_at_spaces(line.cells.front()).size() < 3;
  };
  lines.erase(lines.begin(), std::ranges::find_if_not(lines, is_heading));
  if (std::ranges::none_of(lines, is_marked))
    throw Error(
        "{0} marks no target in its first column; write each sentence as in 'a {1}vast{1} hall', then its words", file,
        target_mark);

  remove_spreadsheet_quotes(table, 0);
  std::vector<Row> rows;
  for (const Line& line : lines) {
    Row& row = rows.emplace_back(read_marked_sentence(line.cells.front(), {file, line.number}));
    for (const std::string& cell : std::span(line.cells).subspan(1)) {
      if (!cell.empty()) row.words.push_back(cell);
    }
  }
  const bool with_target = has_target_column(rows, file);
  for (Row& row : rows) {
    if (with_target && !row.words.empty()) row.words.erase(row.words.begin());
    std::erase(row.words, placeholder);
  }
  return rows;
}

std::vector<WordRanking> read_rankings(const std::filesystem::path& path) {
  const std::string text = compose(read_text(path, resource_encoding()));
  const auto lines = split(text, '\n');
  std::vector<WordRanking> rankings;
  if (const auto first = std::ranges::find_if(lines, is_semeval_line); first != lines.end()) {
    for (auto line = first; line != lines.end(); ++line) {
      const Location location{path.string(), static_cast<std::size_t>(line - lines.begin()) + 1};
      rankings.push_back(parse_semeval_line(trim(*line), location));
    }
  } else if (text.find(target_mark) != absent) {
    for (const Row& row : marked_rows(split_table(text, path.string()))) {
      WordRanking& ranking = rankings.emplace_back();
      for (const std::string& word : row.words) add_word(ranking, word, ranking.size(), {path.string(), row.line});
    }
  }
  std::erase_if(rankings,
                [](const WordRanking& words) { return words.empty() || words.front().rank == words.back().rank; });
  if (rankings.empty()) {
    throw Error("{} holds no rankings; write lines such as 'Sentence 1 rankings: {{big}} {{huge, vast}}'",
                path.string());
  }
  return rankings;
}

}  // namespace lexgrid
