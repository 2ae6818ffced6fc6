#include "datasets/submission.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include <fmt/ranges.h>

#include "core/error.h"
#include "core/io/rows/row_warnings.h"
#include "core/text.h"
#include "datasets/ls07_files.h"
#include "datasets/near_spellings.h"
#include "datasets/repeats.h"
#include "datasets/swords_files.h"
#include "datasets/word_cells.h"

namespace lexgrid {
namespace {

/// Which of the instances with the row's sentence and target it answers: the one at its offset, else the first that
/// has no answer yet, else the last again.
std::optional<std::size_t> partner_of(const Row& row, const std::vector<std::size_t>& instances, const Dataset& gold,
                                      const std::vector<const Row*>& answers) {
  const auto offset = parse_number<std::size_t>(row.offset);
  const bool by_offset = offset && instances.size() > 1;
  const std::string before = by_offset ? compose(to_utf8(to_code_points(row.sentence).substr(0, *offset))) : "";
  for (const std::size_t i : instances) {
    const Instance& instance = gold.instances[i];
    if (by_offset ? instance.span && compose(instance.before()) == before : answers[i] == nullptr) return i;
  }
  if (by_offset || instances.empty()) return std::nullopt;
  return instances.back();
}

/// Finds a row's instances by its sentence and target, and failing that by their letters and signs alone.
class GoldIndex {
 public:
  explicit GoldIndex(const Dataset& gold) : gold_(gold) {
    for (std::size_t i = 0; i < gold.instances.size(); ++i) exact_[exact_key(gold.instances[i])].push_back(i);
    for (std::size_t i = 0; i < gold.items.size(); ++i) {
      const SubstitutionItem& item = gold.items[i];
      by_id_[{item.id, item.lexelt.empty() ? "" : item.lemma}].push_back(i);
    }
  }

  /// LS07 and CoInCo use the same ids, so the lemma that their answers give must fit too.
  const std::vector<std::size_t>& exact(const Row& row) {
    return row.id.empty() ? exact_[exact_key(row)] : by_id_[{row.id, row.target}];
  }

  /// Empty unless all that it finds have one sentence.
  std::vector<std::size_t> loose(const Row& row) {
    if (loose_.empty()) {
      for (std::size_t i = 0; i < gold_.instances.size(); ++i) loose_[loose_key(gold_.instances[i])].push_back(i);
    }
    const std::vector<std::size_t>& found = loose_[loose_key(row)];
    const bool is_one = !found.empty() && exact_[exact_key(gold_.instances[found.front()])] == found;
    return is_one ? found : std::vector<std::size_t>();
  }

 private:
  static std::string exact_key(const auto& row) { return compose(row_key(row.sentence, row.target)); }

  static std::string loose_key(const auto& row) {
    std::u32string key = to_code_points(caseless(decompose(row.sentence + '\0' + row.target)));
    // A dotted capital I leaves its dot behind, and a dotless i is what Turkish makes of a plain one.
    std::erase_if(key, [](char32_t sign) {
      return is_gap(sign) || std::u32string_view(U"\"'`“”‘’\u0307").find(sign) != std::u32string_view::npos;
    });
    std::ranges::replace(key, U'ı', U'i');
    return to_utf8(key);
  }

  const Dataset& gold_;
  std::unordered_map<std::string, std::vector<std::size_t>> exact_;
  std::unordered_map<std::string, std::vector<std::size_t>> loose_;
  std::map<std::pair<std::string, std::string>, std::vector<std::size_t>> by_id_;
};

std::string describe_row(const Location& location, const std::string& sentence, const std::string& target,
                         const std::string& id = "") {
  if (!id.empty())
    return fmt::format("  {}: the id {}{}", location, abbreviate(id),
                       target.empty() ? "" : " of " + abbreviate(target));
  return fmt::format("  {}: '{}' in \"{}\"", location, abbreviate(target), abbreviate(sentence));
}

std::string list_rows(std::vector<std::string> rows) {
  if (constexpr std::size_t most = 20; rows.size() > most) {
    rows[most] = fmt::format("  and {} more", rows.size() - most);
    rows.resize(most + 1);
  }
  return fmt::to_string(fmt::join(rows, "\n"));
}

/// Reports the rows that found no partner: as a warning where `flag` allows them, else as an entry in `errors`.
void report_unpaired(const std::vector<std::string>& rows, std::string_view kind, std::string_view lack, bool allowed,
                     std::string_view flag, std::string_view effect, std::vector<std::string>& errors,
                     Reporter& reporter) {
  if (rows.empty()) return;
  const std::string problem = fmt::format("{} with no {}", counted(rows.size(), kind), lack);
  if (allowed) {
    reporter.warn(fmt::format("{}, {}", problem, effect));
  } else {
    errors.push_back(fmt::format("{} (with {}, such rows are {}):\n{}", problem, flag, effect, list_rows(rows)));
  }
}

/// Words that would be gold but for how they are typed.
void warn_of_near_misses(const Dataset& gold, const std::vector<Prediction>& predictions,
                         const std::vector<const Row*>& answers, const std::string& file, Reporter& reporter) {
  if (!gold.has_gold() || gold.scoring() == ScoringRule::swords) return;
  std::size_t count = 0;
  std::string first;
  for (const auto& [place, words, is_missing, are_guesses] : predictions) {
    std::unordered_map<std::string, std::string_view> accepted;
    for (const GoldWord& vote : gold.gold[place].words()) accepted.emplace(loose_spelling(vote.word), vote.word);
    for (const std::string& word : words) {
      const auto near = gold.gold[place].votes_for(word) > 0 ? accepted.end() : accepted.find(loose_spelling(word));
      if (near == accepted.end() || count++ > 0) continue;
      first = fmt::format("{}: '{}' differs from the gold's '{}' only in {}", Location{file, answers[place]->line},
                          word, near->second, spelling_difference(word, near->second));
    }
  }
  if (count > 0)
    reporter.warn(fmt::format("{}, and counts as wrong, as it does for the organisers ({} in all)", first,
                              counted(count, "such word")));
}

/// Gives each instance without an answer an empty prediction, and returns a description of each.
std::vector<std::string> add_missing(const Dataset& gold, const std::vector<const Row*>& answers,
                                     const std::string& gold_file, std::vector<Prediction>& predictions) {
  std::vector<std::string> missing;
  for (std::size_t i = 0; i < answers.size(); ++i) {
    if (answers[i] != nullptr) continue;
    missing.push_back(describe_row({gold_file, gold.lines[i]}, gold.instances[i].sentence, gold.instances[i].target));
    predictions.push_back({i, {}, true});
  }
  return missing;
}

void take_words(const Dataset& gold, const std::vector<const Row*>& answers, std::vector<Prediction>& predictions) {
  for (Prediction& prediction : predictions) {
    prediction.words = answers[prediction.instance]->words;
    prediction.are_guesses = answers[prediction.instance]->are_guesses;
    if (gold.gold_was_decomposed) std::ranges::transform(prediction.words, prediction.words.begin(), compose);
  }
}

}  // namespace

std::vector<Row> read_predictions(const std::filesystem::path& path, const RowFormat& format, Reporter& reporter) {
  const bool is_text = !is_workbook(path);
  const std::string text = is_text ? read_rows_or_swords(path, format) : "";
  if (is_swords(text)) return parse_swords_answers(text, path.string());
  if (is_ls07_list(text)) return parse_ls07_answers(text, path.string(), reporter);
  RowFile file = is_text ? parse_rows(text, path.string(), format, reporter) : read_rows(path, format, reporter);
  if (file.is_ranked)
    throw Error("{} has ranked gold as in BenchLS, not predictions; write the words alone, from the best on",
                file.name);
  read_word_cells(file, format, reporter);
  if (std::ranges::all_of(file.rows, [](const Row& row) { return row.words.empty(); }))
    reporter.warn(fmt::format("{}: no row has a word after its target, so every score is zero", file.name));
  return std::move(file.rows);
}

std::vector<Prediction> pair_with_gold(const Dataset& gold, const std::vector<Row>& rows, const PairingOptions& options,
                                       Reporter& reporter) {
  GoldIndex index(gold);
  RowWarnings respelt(reporter);
  RowWarnings with_gaps(reporter);
  std::vector<Prediction> predictions;
  std::vector<const Row*> answers(gold.instances.size());
  std::vector<std::string> unknown;
  Repeats repeats(options.predictions_file);
  for (const Row& row : rows) {
    const Location location{options.predictions_file, row.line};
    if (!row.votes.empty())
      throw Error(location, "predictions are a list from the best word on, not words with numbers");
    if (gold.ids_left_out.contains(row.id)) continue;
    const bool is_exact = !index.exact(row).empty();
    const auto partner = partner_of(row, is_exact ? index.exact(row) : index.loose(row), gold, answers);
    // A row that is spelt otherwise never takes the place of one that is spelt as the gold is.
    if (!partner || (!is_exact && answers[*partner] != nullptr)) {
      unknown.push_back(describe_row(location, row.sentence, row.target, row.id));
      continue;
    }
    if (!is_exact)
      respelt.add(location,
                  fmt::format("paired with line {} of the gold, from which it differs in case, spacing or quotes",
                              gold.lines[*partner]));
    if (std::ranges::count(row.words, "") > 0)
      with_gaps.add(location, "an empty cell between predictions counts as a wrong word");
    if (const Row* earlier = std::exchange(answers[*partner], &row)) {
      repeats.add(row, *earlier);
    } else {
      predictions.push_back({*partner, {}});
    }
  }
  repeats.report(rows.size() - unknown.size(), reporter);
  if (options.row_limit > 0) answers.resize(options.row_limit);
  std::erase_if(predictions, [&](const Prediction& one) { return one.instance >= answers.size(); });
  take_words(gold, answers, predictions);
  warn_of_near_misses(gold, predictions, answers, options.predictions_file, reporter);

  const std::vector<std::string> missing = add_missing(gold, answers, options.gold_file, predictions);
  std::vector<std::string> errors;
  const bool has_ids = !rows.empty() && !rows.front().id.empty();
  report_unpaired(missing, "gold row", "prediction", options.missing_as_zero || has_ids, options.missing_setting,
                  "counted as zero", errors, reporter);
  report_unpaired(unknown, "prediction", "gold row",
                  options.ignore_unknown || (has_ids && missing.size() < answers.size()), "--ignore-unknown", "ignored",
                  errors, reporter);
  if (!errors.empty()) throw Error("{}", fmt::join(errors, "\n"));
  return predictions;
}

std::vector<std::string> words_to_judge(const Dataset& dataset, const Prediction& prediction) {
  std::vector<std::string> words = prediction.words;
  if (dataset.scoring() == ScoringRule::swords) return dataset.gold_spellings(prediction.instance, words);
  if (dataset.scoring() == ScoringRule::ls07) return words;
  std::unordered_set<std::string> seen{dataset.instances[prediction.instance].target};
  std::erase_if(words, [&](const std::string& word) { return !seen.insert(word).second; });
  return words;
}

std::size_t count_missing(const std::vector<Prediction>& predictions, const PairingOptions& options) {
  const auto missing = static_cast<std::size_t>(std::ranges::count_if(predictions, &Prediction::is_missing));
  if (missing == predictions.size())
    throw Error("no row of {} is an instance of {}", options.predictions_file, options.gold_file);
  return missing;
}

std::string submission_line(const Instance& instance, const std::vector<std::string>& words) {
  constexpr std::size_t most_words = 10;
  std::string line = instance.sentence + '\t' + instance.target;
  std::size_t written = 0;
  for (const std::string& word : words) {
    if (word != instance.target && written++ < most_words) line += '\t' + word;
  }
  return line + '\n';
}

}  // namespace lexgrid
