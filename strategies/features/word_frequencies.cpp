#include "strategies/features/word_frequencies.h"

#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "core/text_file.h"

namespace lexgrid {
namespace {

using Shares = std::unordered_map<std::string, double>;

/// After a header, list i holds the words whose share is 10^(-i/100).
Shares read_wordfreq(const std::filesystem::path& path) {
  Shares shares;
  try {
    const auto lists = nlohmann::json::from_msgpack(read_gzip_file(path, max_text_bytes));
    if (lists.at(0).at("format") != "cB") throw Error("{} is in a wordfreq format other than cB", path.string());
    for (std::size_t i = 1; i < lists.size(); ++i) {
      const double share = std::pow(10.0, -static_cast<double>(i - 1) / 100);
      for (const auto& word : lists[i]) shares[caseless(word.get_ref<const std::string&>())] += share;
    }
  } catch (const nlohmann::json::exception& error) {
    throw Error("{} is not a wordfreq list: {}", path.string(), error.what());
  }
  return shares;
}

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

/// A line that ends in a digit or in a spreadsheet's mark of a missing value is a faulty row instead.
bool is_title(std::string_view line) {
  const std::string small = lowercase(line);
  return !is_digit(to_code_points(line).back()) && !small.ends_with("n/a") && !small.ends_with('!');
}

bool is_header(std::string_view line, char separator) {
  const auto cells = split(line, separator);
  const std::string last = lowercase(cells.back());
  return cells.size() == 2 && (last.find("count") != std::string::npos || last.find("freq") != std::string::npos) &&
         separator != ' ';
}

Shares read_counts(const std::filesystem::path& path) {
  const std::string text = read_text(path);
  std::vector<std::string_view> lines = split(text, '\n');
  std::ranges::transform(lines, lines.begin(), without_empty_cells);
  const char separator = find_separator(lines);
  refuse_thousands_points(lines, separator, path);

  Shares shares;
  double total = 0;
  bool past_titles = false;
  std::size_t line_number = 0;
  for (const std::string_view line : lines) {
    ++line_number;
    const auto [word, count] = parse_entry(line, separator);
    if (line.empty()) continue;
    if (!count && !past_titles && is_title(line)) {
      past_titles = is_header(line, separator);
      continue;
    }
    past_titles = true;
    if (shares.size() > 1 && lowercase(word) == "total" && count == total) continue;
    if (!count || !std::isfinite(*count) || *count < 0) {
      throw Error(Location{path.string(), line_number},
                  "expected a word and a plain count, as in 'house 1520', not '{}'", abbreviate(line));
    }
    shares[caseless(word)] += *count;
    total += *count;
  }
  if (total <= 0) throw Error("{} holds no frequencies: each line needs a word, then its count", path.string());
  for (auto& [word, share] : shares) share /= total;
  return shares;
}

}  // namespace

ParameterSpec WordFrequencies::parameter() {
  return {.name = "list",
          .default_value = Resource{"wordfreq-{language}"},
          .help = "A wordfreq .msgpack.gz, or lines of a word and its count.",
          .resource = {.check = check_word_frequencies}};
}

const WordFrequencies& WordFrequencies::shared(const Parameters& parameters, Runtime& runtime) {
  const auto& list = parameters.get<Resource>("list");
  return runtime.shared<WordFrequencies>("frequencies " + list.digest, list.path);
}

WordFrequencies::WordFrequencies(const std::filesystem::path& path)
    : shares_(path.extension() == ".gz" ? read_wordfreq(path) : read_counts(path)) {}

double WordFrequencies::of(std::string_view word) const {
  const auto found = shares_.find(caseless(word));
  return found == shares_.end() ? 0 : found->second;
}

double WordFrequencies::zipf_of_phrase(std::string_view phrase) const {
  double rarity = 0;
  for (const std::string_view word : split_at_spaces(phrase)) rarity += std::pow(10, -zipf(word));
  return rarity == 0 ? 0 : std::max(0.0, -std::log10(rarity));
}

double WordFrequencies::zipf(std::string_view word) const {
  return std::round(100 * std::log10(std::max(1.0, of(word) * 1e9))) / 100;
}

void check_word_frequencies(const std::filesystem::path& path, const std::string& /*language*/) {
  const WordFrequencies readable(path);
}

}  // namespace lexgrid
