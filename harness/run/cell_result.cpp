#include "harness/run/cell_result.h"

#include <algorithm>
#include <utility>

#include "core/suggest.h"
#include "harness/run/given_candidates.h"
#include "metrics/oracle.h"

namespace lexgrid {
namespace {

/// Returns the words that the ranking oracle may order. A filter after the rankers may have made some that no generator
/// proposed.
std::vector<std::string> words_at_hand(const System& system, const Lists& lists, const System::Answer& answer,
                                       const System::Answer& selected) {
  std::vector<std::string> words;
  for (const CandidateList& list : lists) std::ranges::transform(list, std::back_inserter(words), &Candidate::word);
  if (!system.post_filters.empty()) {
    words.insert(words.end(), answer.words.begin(), answer.words.end());
    words.insert(words.end(), selected.words.begin(), selected.words.end());
  }
  return words;
}

/// A trace keeps the rankers' own scores, since the pass has the generators'.
CandidateList without_probabilities(CandidateList list) {
  const std::string name = "probability";
  for (Candidate& candidate : list) candidate.scores.erase(name);
  return list;
}

void record_features(Description scored, std::size_t row, std::size_t rows, RunResult& result) {
  if (scored.words.empty()) return;
  result.scored_words.resize(rows);
  result.features.resize(scored.by_feature.size());
  for (std::size_t feature = 0; feature < result.features.size(); ++feature) {
    FeatureValues& stored = result.features[feature];
    if (stored.columns.empty()) stored.columns = names_of(scored.by_feature[feature]);
    stored.values.resize(rows);
    stored.values[row].reserve(scored.words.size() * stored.columns.size());
    for (std::size_t word = 0; word < scored.words.size(); ++word) {
      for (const FeatureColumn& column : scored.by_feature[feature]) stored.values[row].push_back(column.values[word]);
    }
  }
  result.scored_words[row] = std::move(scored.words);
}

/// One system's work on one row, from its lists on.
struct RowWork {
  const Dataset& dataset;
  std::size_t row;
  const System& system;
  SharedLists::Row& shared;
  Lists given;
  bool is_verbatim;

  const Instance& instance() const { return dataset.instances[row]; }

  std::vector<std::string> as_judged(std::vector<std::string> words) const {
    if (is_verbatim) return words;
    return dataset.gold_spellings(row, std::move(words));
  }

  Attempted attempt(const System::Answer& answer, const Lists& to_order) const {
    Attempted attempted{as_judged(answer.words)};
    if (!to_order.empty()) attempted.substitution.ranking = system.order(instance(), to_order);
    if (dataset.scoring() == ScoringRule::swords) attempted.substitution.spellings = answer.words;
    return attempted;
  }

  BestOrders best_orders(const System::Answer& answer, const System::Answer& selected, const Attempted& own) const {
    const auto judged = [&] {
      const Attempted at_hand{as_judged(words_at_hand(system, shared.lists, answer, selected)), own.substitution};
      return judge_best_orders(at_hand, instance().target, dataset.gold[row]);
    };
    if (!system.post_filters.empty() || own.substitution != SubstitutionAnswer()) return judged();
    // They now depend on the lists alone, and so are the same for every ranker.
    if (!shared.best_orders) shared.best_orders = judged();
    return *shared.best_orders;
  }

  /// Returns the start of the ranker's list where it is given gold words alone.
  CandidateList record_judgements(const System::Answer& answer, const Attempted& own, RunResult& result) const {
    const Gold& gold = dataset.gold[row];
    if (!shared.gold_lists)
      shared.gold_lists = is_verbatim ? keep_gold(shared.lists, gold) : keep_gold(shared.lists, dataset, row);
    System::Answer selected = system.rank(instance(), *shared.gold_lists);
    result.add_judgements(judge(own.words, instance().target, gold, own.substitution),
                          judge_selection_oracle(attempt(selected, keep_gold(given, gold)), instance().target, gold),
                          best_orders(answer, selected, own));
    return without_probabilities(std::move(selected.ranked));
  }

  /// Asks the system all that the real work on the row will ask it.
  void rehearse() const {
    const System::Answer answer = system.rank(instance(), shared.lists);
    const Attempted attempted = attempt(answer, given);
    if (!given.empty() && answer.words.empty() && system.can_answer(instance())) system.describe(instance(), given);
    if (RunResult unused; dataset.has_gold()) record_judgements(answer, attempted, unused);
  }
};

}  // namespace

RunResult compute_result(const Dataset& dataset, const System& system, std::span<const Generation* const> generations,
                         SharedLists& shared, const std::function<void(std::size_t)>& progress) {
  if (std::exchange(shared.dataset, &dataset) != &dataset) shared.rows.clear();
  RunResult result{.filtering = shared.filtering};
  const WordsToOrder to_order(dataset, generations, system.candidates);
  const auto rehearse = [&](std::size_t row) {
    SharedLists::Row own;
    own.lists = system.filter(dataset.instances[row], generations, row).lists;
    RowWork{dataset, row, system, own, to_order.lists(row), to_order.is_verbatim()}.rehearse();
  };
  for (std::size_t row = 0; row < dataset.instances.size(); ++row) {
    if (progress) progress(row);
    system.batches.ask_ahead(row, dataset.instances.size(), rehearse);
    const Instance& instance = dataset.instances[row];
    SharedLists::Row own;
    if (row >= shared.rows.size()) {
      System::Filtered filtered = system.filter(instance, generations, row);
      if (row == shared.filtering->traces.size()) shared.filtering->traces.push_back(std::move(filtered.traces));
      (shared.is_shared ? shared.rows.emplace_back() : own).lists = std::move(filtered.lists);
    }
    const RowWork work{dataset,
                       row,
                       system,
                       row < shared.rows.size() ? shared.rows[row] : own,
                       to_order.lists(row),
                       to_order.is_verbatim()};

    System::Answer answer = system.rank(instance, work.shared.lists);
    Attempted attempted = work.attempt(answer, work.given);
    Trace trace{.ranked = without_probabilities(std::move(answer.ranked)),
                .post_filters = std::move(answer.post_filter_traces),
                .substitution = attempted.substitution};
    // A run that proposes nothing shows what its features made of the given candidates.
    const bool has_features = !system.rankers.back().features.empty() && system.can_answer(instance);
    if (has_features && answer.words.empty() && !work.given.empty())
      answer.scored = system.describe(instance, work.given);
    record_features(std::move(answer.scored), row, dataset.instances.size(), result);
    const auto is_silent = [&](const Generation* generation) {
      return generation->proposals[row].candidates.empty() && generation->proposals[row].scored.empty();
    };
    if (!system.can_answer(instance) || std::ranges::all_of(generations, is_silent)) ++result.unanswered_rows;
    if (dataset.has_gold()) trace.selected = work.record_judgements(answer, attempted, result);
    result.traces.push_back(encode_trace(trace, attempted.words));
    result.predictions.push_back(std::move(attempted.words));
  }
  return result;
}

}  // namespace lexgrid
