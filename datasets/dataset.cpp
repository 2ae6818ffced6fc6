#include "datasets/dataset.h"

#include <algorithm>
#include <unordered_map>

#include "core/digest.h"
#include "core/error.h"
#include "core/rows/rows.h"
#include "core/text.h"
#include "core/text_file.h"
#include "datasets/near_spellings.h"
#include "datasets/rankings.h"
#include "datasets/repeats.h"
#include "datasets/target.h"
#include "datasets/word_cells.h"

namespace lexgrid {
namespace {

std::size_t parse_position(std::string_view cell, const Location& location) {
  const auto position = parse_number<std::size_t>(cell);
  if (!position) throw Error(location, "the target's position must be a whole number, not '{}'", abbreviate(cell));
  return *position;
}

const std::string& position_cell(const Row& row, bool by_token) {
  return by_token && !row.words.empty() ? row.words.front() : row.offset;
}

std::optional<Span> locate(const Row& row, bool by_token, const Location& location, Reporter& reporter) {
  if (by_token || !row.offset.empty()) {
    const std::size_t position = parse_position(position_cell(row, by_token), location);
    if (const auto span = (by_token ? target_at_token : target_at_character)(row.sentence, row.target, position)) {
      return span;
    }
    reporter.warn(fmt::format("{}: '{}' is not at position {}, so it is searched for", location, row.target, position));
  }
  return find_target(row.sentence, row.target);
}

Gold gold_from_votes(const Row& row) {
  std::vector<GoldWord> votes;
  votes.reserve(row.words.size());
  for (std::size_t i = 0; i < row.words.size(); ++i)
    votes.push_back({row.words[i], row.votes.empty() ? 1 : row.votes[i]});
  return {votes, row.target};
}

/// Ranks become votes in the same order: the last rank gets one.
Gold gold_from_ranks(const Row& row, const Location& location) {
  std::vector<GoldWord> words;
  std::size_t last_rank = 0;
  for (std::size_t i = 1; i < row.words.size(); ++i) {
    const std::string_view cell = row.words[i];
    const std::size_t colon = cell.find(':');
    const auto rank = parse_number<std::uint16_t>(cell.substr(0, colon));
    if (!rank || colon == std::string_view::npos) throw Error(location, "expected rank:word, not '{}'", cell);
    const std::string word(trim(cell.substr(colon + 1)));
    if (std::ranges::find(words, word, &GoldWord::word) == words.end()) words.push_back({word, *rank});
    last_rank = std::max<std::size_t>(last_rank, *rank);
  }
  for (GoldWord& word : words) word.votes = last_rank + 1 - word.votes;
  return {words, row.target};
}

/// Likewise for words that stand in order.
Gold gold_from_order(const Row& row) {
  std::vector<GoldWord> words;
  for (const std::string& word : row.words) {
    if (std::ranges::find(words, word, &GoldWord::word) == words.end()) words.push_back({word, 0});
  }
  for (std::size_t i = 0; i < words.size(); ++i) words[i].votes = words.size() - i;
  return {words, row.target};
}

Gold gold_of(const Row& row, DatasetFormat::Layout layout, const Location& location) {
  if (layout == DatasetFormat::Layout::benchls) return gold_from_ranks(row, location);
  return layout == DatasetFormat::Layout::cental ? gold_from_order(row) : gold_from_votes(row);
}

std::vector<Row> rows_with_marks(std::string_view text, const std::string& file, Reporter& reporter) {
  std::vector<Row> rows = parse_marked_rows(text, file);
  const auto is_unmarked = [](const Row& row) { return row.target.empty(); };
  if (const auto first = std::ranges::find_if(rows, is_unmarked); first != rows.end()) {
    const Location location{file, first->line};
    const std::size_t count = std::erase_if(rows, is_unmarked);
    if (rows.empty()) throw Error(location, "there is no word between the marks");
    reporter.warn(fmt::format("{}: the row marks no target, so it is left out ({} in all)", location,
                              counted(count, "such row")));
  }
  return rows;
}

/// A row with the sentence, target and position of an earlier one takes its place.
std::vector<Row> without_repeats(std::vector<Row> rows, bool by_token, const std::string& file, Reporter& reporter) {
  std::vector<Row> kept;
  Repeats repeats(file);
  std::unordered_map<std::string, std::size_t> places;
  for (Row& row : rows) {
    const auto [place, is_new] =
        places.emplace(row_key(row.sentence, row.target) + '\t' + position_cell(row, by_token), kept.size());
    if (is_new) {
      kept.push_back(std::move(row));
    } else {
      repeats.add(row, kept[place->second]);
      kept[place->second] = std::move(row);
    }
  }
  repeats.report(rows.size(), reporter);
  return kept;
}

bool has_span(const Instance& instance) {
  return instance.span.has_value();
}

/// Scoring a header as a row of zeros would quietly lower every score.
void refuse_unknown_header(const Dataset& dataset, const std::string& file) {
  const Instance& first = dataset.instances.front();
  const bool like_heading = split(first.sentence, ' ').size() <= 2 && !first.sentence.ends_with('.');
  if (first.span || !like_heading || std::ranges::none_of(dataset.instances, has_span)) return;
  throw Error(Location{file, dataset.lines.front()},
              "'{}' is not in '{}'; if this line is a header, name its columns 'sentence' and 'target'",
              abbreviate(first.target), abbreviate(first.sentence));
}

/// With a column before the sentence, the target would be read as a gold word and as the first prediction.
void refuse_other_columns(const Dataset& dataset, const std::string& file) {
  if (dataset.instances.size() <= 2 || std::ranges::any_of(dataset.instances, has_span)) return;
  throw Error(Location{file, dataset.lines.front()},
              "the target '{}' is not in its sentence, nor is any other; write the sentence, a tab, then the target",
              abbreviate(dataset.instances.front().target));
}

}  // namespace

void Dataset::keep_first(std::size_t count) {
  if (count >= instances.size()) return;
  instances.resize(count);
  lines.resize(count);
  if (has_gold()) gold.resize(count);
}

void Dataset::compose_accents() {
  for (Instance& instance : instances) {
    const std::string sentence = compose(instance.sentence);
    if (sentence == instance.sentence && compose(instance.target) == instance.target) continue;
    const std::size_t start = instance.span ? to_code_points(compose(instance.before())).size() : 0;
    instance.target = compose(instance.target);
    instance.span =
        instance.span ? target_at_character(sentence, instance.target, start) : find_target(sentence, instance.target);
    instance.sentence = sentence;
  }
  for (std::size_t i = 0; i < gold.size(); ++i) {
    std::vector<GoldWord> votes = gold[i].words();
    for (GoldWord& vote : votes) vote.word = compose(vote.word);
    gold_was_decomposed |= votes != gold[i].words();
    if (gold[i].target_votes() > 0) votes.push_back({instances[i].target, gold[i].target_votes()});
    gold[i] = {votes, instances[i].target};
  }
}

std::string Dataset::instances_digest() const {
  KeyBuilder key("instances");
  for (const Instance& instance : instances) {
    const Span span = instance.span.value_or(Span{});
    key.add(instance.language).add(instance.sentence).add(instance.target).add(span.begin).add(span.end);
  }
  return key.finish();
}

std::string Dataset::digest() const {
  KeyBuilder key("dataset");
  key.add(instances_digest());
  for (const Gold& accepted : gold) {
    key.add(accepted.words().size()).add(accepted.target_votes());
    for (const auto& [word, votes] : accepted.words()) key.add(word).add(votes);
  }
  return key.finish();
}

Dataset parse_dataset(std::string_view text, const std::string& file, const DatasetFormat& format, Reporter& reporter) {
  const bool ranked = format.layout == DatasetFormat::Layout::benchls;
  const bool marked = format.layout == DatasetFormat::Layout::cental;
  const std::vector<Row> rows = without_repeats(
      marked ? rows_with_marks(text, file, reporter) : parse_rows(text, file, WordKind::gold), ranked, file, reporter);
  if (!ranked) require_plain_words(rows, file, reporter);

  Dataset dataset;
  for (const Row& row : rows) {
    const Location location{file, row.line};
    const auto span = locate(row, ranked, location, reporter);
    dataset.instances.push_back({format.language, row.sentence, row.target, span});
    dataset.gold.push_back(gold_of(row, format.layout, location));
    dataset.lines.push_back(row.line);
  }
  if (std::ranges::all_of(dataset.gold, [](const Gold& gold) { return gold.words().empty(); })) dataset.gold.clear();
  refuse_unknown_header(dataset, file);
  refuse_other_columns(dataset, file);
  return dataset;
}

Dataset read_dataset(const std::filesystem::path& path, const DatasetFormat& format, Reporter& reporter) {
  return parse_dataset(read_rows_text(path, format.encoding), path.string(), format, reporter);
}

void check_runnable(const Dataset& dataset, const std::string& file, Reporter& reporter) {
  for (std::size_t i = 0; i < dataset.instances.size(); ++i) {
    const Location location{file, dataset.lines[i]};
    const Instance& instance = dataset.instances[i];
    if (!instance.span) {
      reporter.warn(fmt::format("{}: the target '{}' is not in its sentence, so the row scores zero", location,
                                abbreviate(instance.target)));
    } else if (dataset.has_gold() && dataset.gold[i].words().empty()) {
      reporter.warn(fmt::format("{}: the row has no gold word but its target, so it scores zero", location));
    } else if (is_inside_word(instance.sentence, *instance.span)) {
      reporter.warn(fmt::format("{}: the target '{}' is only part of a word, and that part alone is replaced", location,
                                abbreviate(instance.target)));
    }
  }
}

void check_scorable(const Dataset& dataset, const std::string& file, Reporter& reporter) {
  for (std::size_t i = 0; i < dataset.instances.size(); ++i) {
    if (has_span(dataset.instances[i])) continue;
    reporter.warn(fmt::format("{}: the target '{}' is not in its sentence; check how the row is split",
                              Location{file, dataset.lines[i]}, abbreviate(dataset.instances[i].target)));
  }
  warn_of_split_votes(dataset, file, reporter);
}

}  // namespace lexgrid
