#include "harness/run/cell_result.h"

#include <algorithm>
#include <ranges>
#include <unordered_map>

#include "core/text.h"
#include "metrics/oracle.h"

namespace lexgrid {
namespace {

using Lists = std::vector<CandidateList>;

/// A word that is empty, or holds a tab or a line end, cannot stand in a cell of a submission.
class DropBlanks : public Filter {
 public:
  CandidateList apply(const Instance& /*instance*/, CandidateList candidates) const override {
    std::erase_if(candidates, [](const Candidate& candidate) {
      return candidate.word.empty() || candidate.word.find_first_of("\t\r\n") != std::string::npos;
    });
    return candidates;
  }
};

/// Afterwards no list repeats a word.
std::vector<FilterTrace> apply_chain(std::span<const NamedFilter> chain, const Instance& instance, Lists& lists) {
  number_candidates(lists);
  std::vector<FilterTrace> traces;
  for (const auto& [name, filter] : chain) {
    FilterTrace& trace = traces.emplace_back(name);
    for (std::size_t i = 0; i < lists.size(); ++i) {
      CandidateList filtered = filter->apply(instance, lists[i]);
      trace.record(i, lists[i], filtered);
      lists[i] = std::move(filtered);
    }
  }
  for (CandidateList& list : lists) list = merge({&list, 1});
  return traces;
}

bool can_rank(const Pipeline& pipeline, const Instance& instance) {
  return instance.span || !pipeline.needs_span;
}

bool is_unanswered(const Pipeline& pipeline, const Instance& instance, std::size_t place) {
  const auto is_silent = [&](const Generation* generation) { return generation->proposals[place].candidates.empty(); };
  return !can_rank(pipeline, instance) || std::ranges::all_of(pipeline.generations, is_silent);
}

Lists proposed_lists(const Pipeline& pipeline, const Instance& instance, std::size_t place) {
  if (!can_rank(pipeline, instance)) return Lists(pipeline.generations.size());
  Lists lists;
  for (const Generation* generation : pipeline.generations) {
    const CandidateList& proposed = generation->proposals[place].candidates;
    const auto taken = std::span(proposed).first(std::min(pipeline.candidates, proposed.size()));
    lists.emplace_back(taken.begin(), taken.end());
  }
  return lists;
}

std::vector<NamedFilter> filters_of(const Pipeline& pipeline) {
  static const DropBlanks drop_blanks;
  std::vector<NamedFilter> filters{{Trace::blank_filter, &drop_blanks}};
  filters.insert(filters.end(), pipeline.filters.begin(), pipeline.filters.end());
  return filters;
}

Lists with_pool_scores(const Pipeline& pipeline, const Instance& instance, Lists lists) {
  const std::vector<std::string> words = words_of(merge(lists));
  for (std::size_t generator = 0; generator < pipeline.scorers.size() && !words.empty(); ++generator) {
    if (pipeline.scorers[generator] == nullptr) continue;
    const auto scores = pipeline.scorers[generator]->score(instance, words);
    std::unordered_map<std::string_view, Generator::WordScore> by_word;
    for (std::size_t i = 0; i < scores.size(); ++i) by_word[words[i]] = scores[i];
    if (by_word.empty()) continue;
    for (Candidate& candidate : lists | std::views::join) {
      candidate.scores[log_probability_name(generator)] = by_word.at(candidate.word).log_probability;
      candidate.scores[pieces_name(generator)] = static_cast<double>(by_word.at(candidate.word).pieces);
    }
  }
  return lists;
}

/// What the ranker and the filters after it make of an instance's lists.
struct Answer {
  Answer(const Pipeline& pipeline, const Instance& instance, const Lists& lists) {
    if (!can_rank(pipeline, instance)) return;
    Lists ranked{pipeline.ranker->rank(instance, lists)};
    if (pipeline.post_filters.empty()) {
      words = words_of(ranked[0]);
    } else {
      Lists later = ranked;
      std::erase_if(later[0], [&](const Candidate& candidate) { return candidate.word == instance.target; });
      post_filters = apply_chain(pipeline.post_filters, instance, later);
      words = words_of(later[0]);
    }
    std::erase(words, instance.target);
    const auto shown = std::span(ranked[0]).first(std::min(Trace::shown, ranked[0].size()));
    start.assign(std::move_iterator(shown.begin()), std::move_iterator(shown.end()));
    for (Candidate& candidate : start) candidate.scores.erase("probability");
  }

  CandidateList start;
  std::vector<FilterTrace> post_filters;
  /// Without the target.
  std::vector<std::string> words;
};

/// The words that the ranking oracle may order. A filter after the ranker may have made some that no generator
/// proposed.
std::vector<std::string> words_at_hand(const Pipeline& pipeline, const Lists& lists, const Answer& answer,
                                       const Answer& selected) {
  std::vector<std::string> words;
  for (const CandidateList& list : lists) std::ranges::transform(list, std::back_inserter(words), &Candidate::word);
  if (!pipeline.post_filters.empty()) {
    words.insert(words.end(), answer.words.begin(), answer.words.end());
    words.insert(words.end(), selected.words.begin(), selected.words.end());
  }
  return words;
}

}  // namespace

Lists lists_to_rank(const Pipeline& pipeline, const Instance& instance, std::size_t place) {
  Lists lists = proposed_lists(pipeline, instance, place);
  apply_chain(filters_of(pipeline), instance, lists);
  return with_pool_scores(pipeline, instance, std::move(lists));
}

RunResult compute_result(const Dataset& dataset, const Pipeline& pipeline, Filtered& filtered,
                         const std::function<void(std::size_t)>& progress) {
  const std::vector<NamedFilter> filters = filters_of(pipeline);
  RunResult result{.filtering = filtered.filtering};
  for (std::size_t place = 0; place < dataset.instances.size(); ++place) {
    if (progress) progress(place);
    const Instance& instance = dataset.instances[place];
    Lists own;
    if (place >= filtered.lists.size()) {
      own = proposed_lists(pipeline, instance, place);
      auto traces = apply_chain(can_rank(pipeline, instance) ? filters : std::span<const NamedFilter>(), instance, own);
      if (place == filtered.filtering->traces.size()) filtered.filtering->traces.push_back(std::move(traces));
      if (filtered.is_shared) filtered.lists.push_back(own);
    }
    const Lists& unscored = place < filtered.lists.size() ? filtered.lists[place] : own;
    const Lists scored = pipeline.scorers.empty() ? Lists() : with_pool_scores(pipeline, instance, unscored);
    const Lists& lists = pipeline.scorers.empty() ? unscored : scored;
    Trace& trace = result.traces.emplace_back();
    Answer answer(pipeline, instance, lists);
    trace.ranked = std::move(answer.start);
    trace.post_filters = std::move(answer.post_filters);
    result.predictions.push_back(answer.words);
    if (is_unanswered(pipeline, instance, place)) ++result.unanswered_rows;
    if (!dataset.has_gold()) continue;

    const Gold& gold = dataset.gold[place];
    const auto record = [&](std::string_view oracle, const std::vector<std::string>& words) {
      result.judgements[std::string(oracle)].push_back(judge(words, instance.target, gold));
    };
    record(no_oracle, answer.words);
    Answer selected(pipeline, instance, keep_gold(lists, gold));
    trace.selected = std::move(selected.start);
    record(selection_oracle.name, selected.words);
    record(ranking_oracle.name, best_order(words_at_hand(pipeline, lists, answer, selected), gold));
    record(gold_oracle.name, perfect_answer(gold));
  }
  return result;
}

}  // namespace lexgrid
