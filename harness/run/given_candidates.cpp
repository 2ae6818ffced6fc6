#include "harness/run/given_candidates.h"

#include <algorithm>
#include <set>

#include "core/trace.h"
#include "results/store/records.h"

namespace lexgrid {
namespace {

bool scores_words(const Generation* generation) {
  return std::ranges::any_of(generation->proposals, [](const Proposal& proposal) { return !proposal.scored.empty(); });
}

/// A generator that scores no word knows the candidates among its first `count` proposals. A candidate with the
/// target's own lemma comes last.
CandidateList known_candidates(const Dataset& dataset, std::size_t row, const Proposal& proposal, std::size_t count) {
  const std::vector<std::string>& given = dataset.items[row].candidates;
  const auto proposed = std::span(proposal.candidates).first(std::min(count, proposal.candidates.size()));
  CandidateList known;
  for (const Candidate& form : proposal.scored.empty() ? proposed : std::span(proposal.scored)) {
    for (const std::string& word : {form.word, dataset.gold_spelling(row, form.word)}) {
      if (std::ranges::binary_search(given, word)) known.push_back({word, true, form.scores});
    }
  }
  if (!proposal.scored.empty()) {
    std::ranges::stable_sort(known, {}, &Candidate::word);
    sort_by_score(known, "probability");
  }
  known = merge({&known, 1});
  std::ranges::stable_partition(
      known, [&](const Candidate& candidate) { return !dataset.gold_spellings(row, {candidate.word}).empty(); });
  return known;
}

}  // namespace

std::vector<std::string> forms_of_candidates(const Dataset& dataset, std::size_t row) {
  const SubstitutionItem& item = dataset.items[row];
  std::set<std::string> forms(item.candidates.begin(), item.candidates.end());
  Reporter quiet;
  if (const Lemmatizer* lemmatizer = dataset.lemmatizer(quiet)) {
    for (const std::string& candidate : item.candidates)
      std::ranges::move(lemmatizer->forms_of(candidate, item.pos), std::inserter(forms, forms.end()));
  }
  return {forms.begin(), forms.end()};
}

WordsToOrder::WordsToOrder(const Dataset& dataset, std::span<const Generation* const> generations, std::size_t count)
    : dataset_(dataset),
      generations_(generations),
      count_(count),
      are_files_(are_all_files(generations)),
      scores_words_(std::ranges::any_of(generations, scores_words)) {}

std::vector<CandidateList> WordsToOrder::lists(std::size_t row) const {
  std::vector<CandidateList> lists;
  if (dataset_.items.empty() || (!are_files_ && !scores_words_)) return lists;
  for (const Generation* generation : generations_) {
    const Proposal& proposal = generation->proposals[row];
    CandidateList list = scores_words_ ? known_candidates(dataset_, row, proposal, count_) : CandidateList();
    if (are_files_) {
      const std::vector<std::string> words = words_of(proposal.candidates);
      for (const std::string& word : is_verbatim() ? words : dataset_.gold_spellings(row, words))
        list.push_back({word});
    }
    lists.push_back(merge({&list, 1}));
  }
  number_candidates(lists);
  return lists;
}

}  // namespace lexgrid
