#include "strategies/features/word_counts.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/error.h"
#include "core/text.h"
#include "core/text_file.h"

namespace lexgrid {
namespace {

std::string_view bare(std::string_view cell) {
  cell = trim(cell);
  return cell.size() > 2 && cell.starts_with('"') && cell.ends_with('"') ? cell.substr(1, cell.size() - 2) : cell;
}

struct Entry {
  std::string_view word;
  std::optional<double> count;
};

std::string_view without_empty_cells(std::string_view line) {
  return trim(line.substr(0, line.find_last_not_of("\t;, ") + 1));
}

/// The first that at least half of the lines hold.
char find_separator(const std::vector<std::string_view>& lines) {
  const auto filled = std::ranges::count_if(lines, [](std::string_view line) { return !line.empty(); });
  for (const char separator : {'\t', ';', ' '}) {
    const auto holds_it = [&](std::string_view line) { return line.find(separator) != std::string_view::npos; };
    if (2 * std::ranges::count_if(lines, holds_it) >= filled) return separator;
  }
  return ',';
}

/// The count is all that follows the separator, so that "the 1,234" is refused rather than misread.
Entry parse_entry(std::string_view line, char separator) {
  const std::size_t end = line.find(separator, 1);
  if (end == std::string_view::npos) return {line, std::nullopt};
  std::string_view word = line.substr(0, end);
  if (word.size() > 1 && word.ends_with(',')) word.remove_suffix(1);
  return {bare(word), parse_number<double>(bare(line.substr(end + 1)))};
}

/// Among whole numbers, "9.000" may well be nine thousand.
void refuse_thousands_points(const std::vector<std::string_view>& lines, char separator,
                             const std::filesystem::path& path) {
  const auto count_of = [&](std::string_view line) { return bare(line.substr(line.find(separator, 1) + 1)); };
  const auto is_whole = [&](std::string_view line) { return parse_number<std::size_t>(count_of(line)).has_value(); };
  const auto is_grouped = [&](std::string_view line) {
    const auto parts = split(count_of(line), '.');
    return parts.size() == 2 && parts[0].size() <= 3 && parse_number<unsigned>(parts[0]) > 0U && parts[1].size() == 3;
  };
  const auto grouped = std::ranges::find_if(lines, is_grouped);
  if (grouped == lines.end() || std::ranges::none_of(lines, is_whole)) return;
  throw Error(Location{path.string(), static_cast<std::size_t>(grouped - lines.begin()) + 1},
              "'{}' could be a fraction or thousands; write counts without separators, or all with a decimal point",
              count_of(*grouped));
}

/// The top rows hold the commonest words, so one whose count is missing or mangled must not pass for a title.
bool is_title(std::string_view line, char separator) {
  if (line.starts_with("# ")) return true;
  const auto cells = split(line, separator);
  if (cells.size() == 1 && is_word(line) && line == lowercase(line)) return false;
  const std::string last = lowercase(bare(cells.back()));
  if (cells.size() == 2 && (!is_letter(to_code_points(last + ' ').front()) || last == "n/a" || last == "na"))
    return false;
  return !is_digit(to_code_points(line).back()) && !line.ends_with('!');
}

}  // namespace

std::vector<WordCount> read_word_counts(const std::filesystem::path& path) {
  const std::string text = read_text(path);
  std::vector<std::string_view> lines = split(text, '\n');
  std::ranges::transform(lines, lines.begin(), without_empty_cells);
  const char separator = find_separator(lines);
  refuse_thousands_points(lines, separator, path);

  std::vector<WordCount> counts;
  double total = 0;
  bool past_titles = false;
  Location location{path.string()};
  for (const std::string_view line : lines) {
    ++location.line;
    const auto [word, count] = parse_entry(line, separator);
    if (line.empty()) continue;
    if (!count && !past_titles && is_title(line, separator)) {
      const bool is_header = separator != ' ' && split(line, separator).size() == 2 && !line.starts_with('#');
      past_titles = is_header && split(bare(word), ' ').size() <= 2;
      continue;
    }
    past_titles = true;
    if (counts.size() > 1 && lowercase(word) == "total" && count == total) continue;
    if (!count || !std::isfinite(*count) || *count < 0)
      throw Error(location, "expected a word and a plain count, as in 'house 1520', not '{}'", abbreviate(line));
    counts.push_back({std::string(word), *count});
    total += *count;
  }
  if (total <= 0) throw Error("{} holds no frequencies: each line needs a word, then its count", path.string());
  return counts;
}

}  // namespace lexgrid
