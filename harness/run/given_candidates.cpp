#include "harness/run/given_candidates.h"

#include <algorithm>
#include <set>

namespace lexgrid {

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

}  // namespace lexgrid
