#include "datasets/dataset.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "core/cache/digest.h"
#include "core/error.h"
#include "core/io/rows/row_warnings.h"
#include "core/io/rows/rows.h"
#include "core/io/text_file.h"
#include "core/text.h"
#include "datasets/ls07_files.h"
#include "datasets/near_spellings.h"
#include "datasets/published.h"
#include "datasets/rankings.h"
#include "datasets/repeats.h"
#include "datasets/swords_files.h"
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

std::optional<Span> locate(const Instance& instance, const Row& row, bool by_token, const Location& location,
                           RowWarnings& misplaced) {
  if (by_token || !row.offset.empty()) {
    const std::size_t position = parse_position(position_cell(row, by_token), location);
    if (const auto span = (by_token ? target_at_token : target_at_character)(instance, position)) return span;
    misplaced.add(location, fmt::format("'{}' is not at position {}, so it is searched for", row.target, position));
  }
  return find_target(instance);
}

std::vector<GoldWord> given_votes(const Row& row) {
  std::vector<GoldWord> votes;
  votes.reserve(row.words.size());
  for (std::size_t i = 0; i < row.words.size(); ++i)
    votes.push_back({row.words[i], row.votes.empty() ? 1 : row.votes[i]});
  return votes;
}

/// Ranks become votes in the same order: the last rank gets one.
std::vector<GoldWord> votes_from_ranks(const Row& row, const Location& location) {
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
  return words;
}

/// Likewise for words that stand in order.
std::vector<GoldWord> votes_from_order(const Row& row) {
  std::vector<GoldWord> words;
  for (const std::string& word : row.words) {
    if (std::ranges::find(words, word, &GoldWord::word) == words.end()) words.push_back({word, 0});
  }
  for (std::size_t i = 0; i < words.size(); ++i) words[i].votes = words.size() - i;
  return words;
}

std::vector<GoldWord> votes_of(const Row& row, DatasetFormat::Layout layout, const Location& location) {
  if (layout == DatasetFormat::Layout::benchls) return votes_from_ranks(row, location);
  return layout == DatasetFormat::Layout::cental ? votes_from_order(row) : given_votes(row);
}

std::vector<Row> rows_with_marks(Table table, Reporter& reporter) {
  const std::string file = table.file;
  std::vector<Row> rows = marked_rows(std::move(table));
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
void refuse_unknown_header(const Dataset& dataset, const std::string& file, const RowFormat& format) {
  const Instance& first = dataset.instances.front();
  const bool like_heading = split(first.sentence, ' ').size() <= 2 && !first.sentence.ends_with('.');
  if (first.span || !like_heading || std::ranges::none_of(dataset.instances, has_span)) return;
  throw Error(
      Location{file, dataset.lines.front()},
      "'{}' is not in '{}'; if this line is a header, name its columns 'sentence' and 'target', or say so with {}",
      abbreviate(first.target), abbreviate(first.sentence),
      format.columns_setting("sentence", abbreviate(first.sentence)));
}

/// With a column before the sentence, the target would be read as a gold word and as the first prediction.
void refuse_other_columns(const Dataset& dataset, const std::string& file, const RowFormat& format) {
  if (!format.columns.target.empty() || dataset.instances.size() <= 2 ||
      std::ranges::any_of(dataset.instances, has_span))
    return;
  throw Error(Location{file, dataset.lines.front()},
              "the target '{}' is not in its sentence, nor is any other; say which column holds it with {}",
              abbreviate(dataset.instances.front().target), format.columns_setting("target", "2"));
}

RowFormat row_format_of(const DatasetFormat& format) {
  return {WordKind::gold, format.encoding, format.columns, format.flag_prefix};
}

Dataset dataset_of(RowFile file, const DatasetFormat& format, Reporter& reporter) {
  using enum DatasetFormat::Layout;
  const DatasetFormat::Layout layout = format.layout == tsar && file.is_ranked ? benchls : format.layout;
  const std::optional<ScoringRule> published = rule_of_published(file.rows);
  const bool is_mlsp = file.is_mlsp || are_mlsp_rows(file.rows);
  const ScoringRule rule = format.scoring.value_or(published.value_or(is_mlsp ? ScoringRule::mlsp : ScoringRule::tsar));
  // A published dataset's cells are words as its organisers score them, commas and all.
  if (layout == tsar && !published) read_word_cells(file, row_format_of(format), reporter);

  Dataset dataset;
  RowWarnings misplaced(reporter);
  for (const Row& row : without_repeats(std::move(file.rows), layout == benchls, file.name, reporter)) {
    const Location location{file.name, row.line};
    Instance& instance = dataset.instances.emplace_back(format.language, row.sentence, row.target);
    instance.span = locate(instance, row, layout == benchls, location, misplaced);
    dataset.gold.emplace_back(votes_of(row, layout, location), row.target, rule);
    dataset.lines.push_back(row.line);
  }
  if (std::ranges::all_of(dataset.gold, [](const Gold& gold) { return gold.words().empty(); })) dataset.gold.clear();
  refuse_unknown_header(dataset, file.name, row_format_of(format));
  refuse_other_columns(dataset, file.name, row_format_of(format));
  return dataset;
}

void refuse_other_rule(const std::string& file, const DatasetFormat& format) {
  if (format.scoring)
    throw Error("{} is a dataset of lexical substitution, which has a rule of its own; leave out 'scoring'", file);
}

}  // namespace

void Dataset::keep_first(std::size_t count) {
  if (count >= instances.size()) return;
  instances.resize(count);
  lines.resize(count);
  if (has_gold()) gold.resize(count);
  if (!items.empty()) items.resize(count);
}

const Lemmatizer* Dataset::lemmatizer(Reporter& reporter) const {
  if (items.empty()) return nullptr;
  const bool is_english = scoring() == ScoringRule::swords || instances.front().language == "en";
  return is_english ? &wordnet_lemmatizer(reporter) : nullptr;
}

std::string Dataset::gold_spelling(std::size_t row, const std::string& word) const {
  Reporter quiet;
  const Lemmatizer* english = lemmatizer(quiet);
  if (english == nullptr) return word;
  if (scoring() == ScoringRule::swords) return swords_lemma(*english, word, items[row].pos);
  return english->lemma_of(lowercase(word), items[row].pos);
}

std::vector<std::string> Dataset::gold_spellings(std::size_t row, std::vector<std::string> words) const {
  if (items.empty()) return words;
  std::unordered_set<std::string> seen{items[row].lemma, gold_spelling(row, instances[row].target)};
  for (std::string& word : words) word = gold_spelling(row, word);
  std::erase_if(words, [&](const std::string& lemma) { return !seen.insert(lemma).second; });
  return words;
}

void Dataset::compose_accents() {
  for (Instance& instance : instances) {
    const std::string sentence = compose(instance.sentence);
    if (sentence == instance.sentence && compose(instance.target) == instance.target) continue;
    const std::size_t start = instance.span ? to_code_points(compose(instance.before())).size() : 0;
    instance.target = compose(instance.target);
    instance.sentence = sentence;
    instance.span = instance.span ? target_at_character(instance, start) : find_target(instance);
  }
  // The readers of lexical substitution have composed its gold.
  if (is_substitution(scoring())) return;
  for (std::size_t i = 0; i < gold.size(); ++i) {
    std::vector<GoldWord> votes = gold[i].words();
    for (GoldWord& vote : votes) vote.word = compose(vote.word);
    gold_was_decomposed |= votes != gold[i].words();
    if (gold[i].target_votes() > 0) votes.push_back({instances[i].target, gold[i].target_votes()});
    gold[i] = {votes, instances[i].target, gold[i].rule()};
  }
}

std::string Dataset::instances_digest() const {
  KeyBuilder key("instances");
  for (const Instance& instance : instances) {
    const Span span = instance.span.value_or(Span{});
    key.add(instance.language).add(instance.sentence).add(instance.target).add(span.begin).add(span.end);
  }
  for (const auto& [id, lexelt, lemma, pos, candidates] : items) {
    key.add(id).add(lexelt).add(lemma).add(static_cast<std::size_t>(pos)).add(candidates.size());
    for (const std::string& word : candidates) key.add(word);
  }
  return key.finish();
}

std::string Dataset::digest() const {
  KeyBuilder key("dataset");
  key.add(instances_digest());
  if (scoring() != ScoringRule::tsar) key.add(name_of(scoring()));
  for (const Gold& accepted : gold) {
    key.add(accepted.words().size()).add(accepted.target_votes());
    for (const auto& [word, votes] : accepted.words()) key.add(word).add(votes);
    for (const auto& [word, votes, labels, is_padded] : accepted.entries())
      key.add(is_padded ? word + ' ' : word).add(votes).add(labels);
  }
  return key.finish();
}

Dataset parse_dataset(std::string_view text, const std::string& file, const DatasetFormat& format, Reporter& reporter) {
  if (format.layout == DatasetFormat::Layout::cental)
    return dataset_of({file, rows_with_marks(split_table(text, file), reporter)}, format, reporter);
  return dataset_of(parse_rows(text, file, row_format_of(format), reporter), format, reporter);
}

Dataset read_dataset(const std::filesystem::path& path, const DatasetFormat& format, Reporter& reporter) {
  const RowFormat rows = row_format_of(format);
  if (format.layout == DatasetFormat::Layout::cental)
    return dataset_of({path.string(), rows_with_marks(read_table(path, rows.text_encoding()), reporter)}, format,
                      reporter);
  if (is_workbook(path)) return dataset_of(read_rows(path, rows, reporter), format, reporter);
  const std::string text = read_rows_or_swords(path, rows);
  if (is_swords(text)) {
    refuse_other_rule(path.string(), format);
    return parse_swords_dataset(text, path.string(), format.language, wordnet_lemmatizer(reporter));
  }
  if (is_ls07_list(text) || is_ls07_sentences(text)) {
    refuse_other_rule(path.string(), format);
    return read_ls07_dataset(path, text, format.language, rows.text_encoding());
  }
  return parse_dataset(text, path.string(), format, reporter);
}

void check_runnable(const Dataset& dataset, const std::string& file, Reporter& reporter) {
  RowWarnings without_target(reporter);
  RowWarnings without_gold(reporter);
  RowWarnings inside_word(reporter);
  for (std::size_t i = 0; i < dataset.instances.size(); ++i) {
    const Location location{file, dataset.lines[i]};
    const Instance& instance = dataset.instances[i];
    if (!instance.span) {
      without_target.add(location, fmt::format("the target '{}' is not in its sentence, so no mask can take its place",
                                               abbreviate(instance.target)));
    } else if (dataset.has_gold() && dataset.gold[i].words().empty() && dataset.gold[i].entries().empty()) {
      without_gold.add(location, "the row has no gold word but its target, so it scores zero");
    } else if (is_inside_word(instance.sentence, *instance.span)) {
      inside_word.add(location, fmt::format("the target '{}' is only part of a word, and that part alone is replaced",
                                            abbreviate(instance.target)));
    }
  }
}

void check_scorable(const Dataset& dataset, const std::string& file, Reporter& reporter) {
  RowWarnings without_target(reporter);
  for (std::size_t i = 0; i < dataset.instances.size(); ++i) {
    // A row with an id needs no sentence.
    if (has_span(dataset.instances[i]) || !dataset.items.empty()) continue;
    without_target.add({file, dataset.lines[i]},
                       fmt::format("the target '{}' is not in its sentence; check how the row is split",
                                   abbreviate(dataset.instances[i].target)));
  }
  warn_of_split_votes(dataset, file, reporter);
}

}  // namespace lexgrid
