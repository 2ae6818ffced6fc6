#include "datasets/ls07_files.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <unordered_map>

#include <fmt/ranges.h>

#include "core/error.h"
#include "core/io/rows/headings.h"
#include "core/io/rows/row_warnings.h"
#include "core/text.h"

namespace lexgrid {
namespace {

struct Lexelt {
  std::string lemma;
  WordNetPos pos = WordNetPos::noun;
  /// The lemma with its first tag, under which its candidates are listed. CoInCo has other lists under other cases.
  std::string pooled_as;
};

std::optional<WordNetPos> last_tag_of(std::string_view lexelt) {
  if (lexelt.size() < 3 || lexelt[lexelt.size() - 2] != '.') return std::nullopt;
  const std::size_t place = std::string_view("nvarNVJRAj").find(lexelt.back());
  if (place == std::string_view::npos) return std::nullopt;
  return static_cast<WordNetPos>(std::string_view("nvarnvaraa")[place]);
}

/// Reads `bright.a`, CoInCo's `bright.J`, or `bar.n.v` for a noun's entry that turned out to be a verb.
std::optional<Lexelt> parse_lexelt(std::string_view text) {
  const auto pos = last_tag_of(text);
  if (!pos) return std::nullopt;
  std::string_view lemma = text.substr(0, text.size() - 2);
  const bool has_two_tags = text.back() >= 'a' && last_tag_of(lemma);
  const std::string_view pooled_as = has_two_tags ? lemma : text;
  if (has_two_tags) lemma.remove_suffix(2);
  return Lexelt{lowercase(lemma), *pos, std::string(pooled_as)};
}

struct ListLine {
  std::size_t number = 0;
  SubstitutionItem item;
  std::vector<std::string> entries;
  bool has_three_colons = false;
};

std::optional<ListLine> parse_list_line(std::string_view line) {
  const std::size_t colons = line.find("::");
  if (colons == std::string_view::npos) return std::nullopt;
  const std::string_view head = trim(line.substr(0, colons));
  const std::size_t gap = head.find_last_of(" \t");
  const std::string_view name = gap == std::string_view::npos ? "" : trim(head.substr(0, gap));
  const auto lexelt = parse_lexelt(name);
  if (!lexelt || name.find('\t') != std::string_view::npos) return std::nullopt;
  const bool has_three_colons = line.substr(colons).starts_with(":::");
  return ListLine{0,
                  {std::string(head.substr(gap + 1)), std::string(name), lexelt->lemma, lexelt->pos},
                  split_list(compose(line.substr(colons + (has_three_colons ? 3 : 2))), ';'),
                  has_three_colons};
}

struct SentenceLine {
  std::size_t number = 0;
  SubstitutionItem item;
  std::size_t token = 0;
  std::string_view sentence;
};

std::optional<SentenceLine> parse_sentence_line(std::string_view line) {
  const auto cells = split(trim(line), '\t');
  if (cells.size() != 4) return std::nullopt;
  const auto lexelt = parse_lexelt(trim(cells[0]));
  const auto token = parse_number<std::size_t>(trim(cells[2]));
  if (!lexelt || !token || split_at_spaces(cells[0]).size() > split_at_spaces(cells[3]).size()) return std::nullopt;
  return SentenceLine{
      0, {std::string(trim(cells[1])), std::string(trim(cells[0])), lexelt->lemma, lexelt->pos}, *token, cells[3]};
}

/// Whether one of the first lines can be parsed. Those above it are titles.
bool begins_with(std::string_view text, const auto& parse) {
  for (std::size_t seen = 0; seen <= most_title_lines && !text.empty();) {
    const std::string_view line = text.substr(0, text.find('\n'));
    if (parse(line)) return true;
    if (!trim(line).empty()) ++seen;
    text.remove_prefix(std::min(text.size(), line.size() + 1));
  }
  return false;
}

/// Skips empty lines and titles, and throws for any other line that is not of the `form`.
template <typename Line>
std::vector<Line> parse_lines(std::string_view text, const std::string& file, std::string_view form,
                              std::optional<Line> (*parse)(std::string_view)) {
  std::vector<Line> lines;
  const bool may_have_titles = begins_with(text, parse);
  std::size_t number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    if (std::optional<Line> parsed = parse(line)) {
      lines.emplace_back(std::move(*parsed)).number = number;
    } else if (!trim(line).empty() &&
               !(may_have_titles && lines.empty() && line.find("::") == std::string_view::npos)) {
      throw Error(Location{file, number}, "expected {}, not '{}'", form, abbreviate(line));
    }
  }
  return lines;
}

std::vector<ListLine> parse_list(std::string_view text, const std::string& file) {
  auto lines = parse_lines(text, file, "lemma.pos, an id, '::' and words split by semicolons", parse_list_line);
  // A word may hold a comma, so that is taken for the separator only in a file that has no other.
  if (std::ranges::any_of(lines, [](const ListLine& line) { return line.entries.size() > 1; })) return lines;
  const auto has_comma = [](const ListLine& line) {
    return !line.entries.empty() && line.entries.front().find(',') != std::string::npos;
  };
  if (2 * std::ranges::count_if(lines, has_comma) < std::ssize(lines)) return lines;
  for (ListLine& line : lines) {
    if (has_comma(line)) line.entries = split_list(line.entries.front(), ',');
  }
  return lines;
}

Gold gold_of(const ListLine& line, const std::string& file) {
  std::vector<GoldEntry> entries;
  for (const std::string_view entry : line.entries) {
    const std::size_t gap = entry.find_last_of(" \t");
    const auto votes = parse_number<std::uint32_t>(entry.substr(gap + 1));
    if (gap == std::string_view::npos || !votes || *votes == 0)
      throw Error(Location{file, line.number}, "expected a gold word and its votes, as in 'clever 3', not '{}'",
                  abbreviate(entry));
    const std::string_view word = entry.substr(0, gap);
    entries.push_back({std::string(trim(word)), *votes, 0, word.ends_with(' ')});
  }
  // The scorers take the first word for the commonest, and the whole order for the ideal one.
  std::ranges::stable_sort(entries, std::ranges::greater{}, &GoldEntry::votes);
  return Gold::of_entries(std::move(entries), ScoringRule::ls07);
}

template <typename Line>
void refuse_repeated_ids(const std::vector<Line>& lines, const std::string& file) {
  std::unordered_map<std::string_view, std::size_t> firsts;
  for (const Line& line : lines) {
    if (const auto [first, is_new] = firsts.emplace(line.item.id, line.number); !is_new)
      throw Error(Location{file, line.number}, "line {} has the id {} too", first->second, line.item.id);
  }
}

Instance instance_of(const SentenceLine& line, const std::string& language, const std::string& file) {
  const auto tokens = split_at_spaces(line.sentence);
  if (line.token >= tokens.size())
    throw Error(Location{file, line.number}, "the target is token {}, counted from 0, but the sentence has {}",
                line.token, tokens.size());
  std::size_t begin = 0;
  for (const std::string_view token : std::span(tokens).first(line.token)) begin += token.size() + 1;
  const std::string target(tokens[line.token]);
  return {language, fmt::to_string(fmt::join(tokens, " ")), target, Span{begin, begin + target.size()}};
}

void add_sentences(std::string_view text, const std::string& file, const std::string& language, Dataset& dataset) {
  auto lines = parse_lines(text, file, "lemma.pos, an id, the target's token index and a sentence, split by tabs",
                           parse_sentence_line);
  refuse_repeated_ids(lines, file);
  for (SentenceLine& line : lines) {
    dataset.instances.push_back(instance_of(line, language, file));
    dataset.items.push_back(std::move(line.item));
    dataset.lines.push_back(line.number);
  }
}

/// Returns the rows of `sentences` that have gold, with it.
Dataset with_gold(Dataset sentences, const std::vector<ListLine>& lines, const std::string& file) {
  std::map<std::string, const ListLine*> unused;
  for (const ListLine& line : lines) unused[line.item.id] = &line;
  Dataset dataset;
  for (std::size_t row = 0; row < sentences.items.size(); ++row) {
    const auto found = unused.extract(sentences.items[row].id);
    if (found.empty() || found.mapped()->entries.empty()) {
      dataset.ids_left_out.insert(sentences.items[row].id);
      continue;
    }
    dataset.gold.push_back(gold_of(*found.mapped(), file));
    dataset.instances.push_back(std::move(sentences.instances[row]));
    dataset.items.push_back(std::move(sentences.items[row]));
    dataset.lines.push_back(sentences.lines[row]);
  }
  if (!unused.empty())
    throw Error(Location{file, unused.begin()->second->number}, "no sentence has the id {}", unused.begin()->first);
  if (dataset.items.empty()) throw Error("{} has no gold word", file);
  return dataset;
}

void add_candidates(std::string_view text, const std::string& file, Dataset& dataset) {
  std::unordered_map<std::string, std::set<std::string>> pools;
  std::size_t number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    if (trim(line).empty()) continue;
    const std::size_t colons = line.find("::");
    if (colons == std::string_view::npos)
      throw Error(Location{file, number}, "expected lemma.pos::word;word, not '{}'", abbreviate(line));
    std::set<std::string>& pool = pools[std::string(trim(line.substr(0, colons)))];
    for (std::string& word : split_list(compose(line.substr(colons + 2)), ';')) pool.insert(std::move(word));
  }
  for (SubstitutionItem& item : dataset.items) {
    const std::string key = parse_lexelt(item.lexelt).value_or(Lexelt()).pooled_as;
    // One of CoInCo's lists has no tag.
    const auto pool = pools.find(pools.contains(key) ? key : item.lemma);
    if (pool == pools.end()) throw Error("{} has no line for {}, which the id {} needs", file, key, item.id);
    item.candidates.assign(pool->second.begin(), pool->second.end());
  }
}

}  // namespace

std::filesystem::path file_of_dataset(const std::filesystem::path& path) {
  std::error_code absent;
  return exists(path / "sentences", absent) ? path / "sentences" : path;
}

bool is_ls07_list(std::string_view text) {
  return begins_with(text, parse_list_line);
}

bool is_ls07_sentences(std::string_view text) {
  return begins_with(text, parse_sentence_line);
}

Dataset read_ls07_dataset(const std::filesystem::path& path, std::string_view text, const std::string& language,
                          const Encoding& encoding) {
  struct Part {
    std::string file;
    std::string text;
  };
  const std::string own = is_ls07_list(text) ? "gold" : "sentences";
  const auto part = [&](const char* name) -> std::optional<Part> {
    if (name == own) return Part{path.string(), std::string(text)};
    const std::filesystem::path beside = path.parent_path() / name;
    if (path.filename() != own || !exists(beside)) return std::nullopt;
    return Part{beside.string(), read_text(beside, encoding)};
  };

  Dataset dataset;
  const auto sentences = part("sentences");
  if (sentences) add_sentences(sentences->text, sentences->file, language, dataset);
  if (const auto gold = part("gold")) {
    const std::vector<ListLine> lines = parse_list(gold->text, gold->file);
    refuse_repeated_ids(lines, gold->file);
    for (const ListLine& line : sentences ? std::span<const ListLine>() : lines) {
      // Each gets a sentence of its own, since resampling keeps the instances of a sentence together.
      dataset.instances.push_back({language, "instance " + line.item.id, line.item.lemma, std::nullopt});
      dataset.items.push_back(line.item);
      dataset.lines.push_back(line.number);
    }
    dataset = with_gold(std::move(dataset), lines, gold->file);
  }
  if (const auto candidates = part("candidates")) add_candidates(candidates->text, candidates->file, dataset);
  return dataset;
}

std::vector<Row> parse_ls07_answers(std::string_view text, const std::string& file, Reporter& reporter) {
  std::vector<Row> rows;
  RowWarnings repeats(reporter);
  std::unordered_map<std::string, std::size_t> firsts;
  for (const ListLine& line : parse_list(text, file)) {
    if (const auto [first, is_new] = firsts.emplace(line.item.id, line.number); !is_new) {
      repeats.add({file, line.number}, fmt::format("line {} has this id too, and counts in its place", first->second));
      continue;
    }
    std::vector<std::string> words;
    for (const std::string& entry : line.entries) std::ranges::move(split_list(entry, '\t'), std::back_inserter(words));
    rows.push_back({.line = line.number,
                    .target = line.item.lemma,
                    .words = std::move(words),
                    .id = line.item.id,
                    .are_guesses = !line.has_three_colons});
  }
  const auto has_votes = [](const Row& row) {
    return !row.words.empty() && std::ranges::all_of(row.words, [](std::string_view word) {
      return word.find(' ') != std::string_view::npos && parse_number<double>(word.substr(word.rfind(' ') + 1));
    });
  };
  if (2 * static_cast<std::size_t>(std::ranges::count_if(rows, has_votes)) > rows.size())
    throw Error("{} has a number after each word, as gold has; write the words alone, from the best on", file);
  return rows;
}

std::string ls07_answer_line(const SubstitutionItem& item, std::span<const std::string> words, bool are_guesses) {
  std::vector<std::string> written(words.begin(), words.end());
  // The layout has no way to quote its separator, so such a word stays one wrong answer under another spelling.
  for (std::string& word : written) std::ranges::replace(word, ';', ',');
  return fmt::format("{} {} {} {}\n", item.lexelt, item.id, are_guesses ? "::" : ":::", fmt::join(written, ";"));
}

}  // namespace lexgrid
