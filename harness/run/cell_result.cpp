#include "harness/run/cell_result.h"

#include <algorithm>

#include "core/text.h"
#include "metrics/oracle.h"

namespace lexgrid {
namespace {

CandidateList filtered_list(const Pipeline& pipeline, std::size_t generator, std::size_t place,
                            const Instance& instance) {
  const CandidateList& proposed = pipeline.generations[generator]->proposals[place].candidates;
  const auto taken = std::span(proposed).first(std::min(pipeline.candidates, proposed.size()));
  CandidateList list(taken.begin(), taken.end());
  // A token that is white space, or holds some, cannot stand in a cell of a submission.
  std::erase_if(list, [](const Candidate& candidate) {
    return candidate.word.empty() || trim(candidate.word) != candidate.word ||
           candidate.word.find_first_of("\t\r\n") != std::string::npos;
  });
  for (Candidate& candidate : list) candidate.generators = {generator};
  for (const Filter* filter : pipeline.filters) list = filter->apply(instance, std::move(list));
  return merge({&list, 1});
}

}  // namespace

RunResult compute_result(const Dataset& dataset, const Pipeline& pipeline) {
  RunResult result;
  for (std::size_t place = 0; place < dataset.instances.size(); ++place) {
    const Instance& instance = dataset.instances[place];
    std::vector<CandidateList> lists;
    lists.reserve(pipeline.generations.size());
    for (std::size_t generator = 0; generator < pipeline.generations.size(); ++generator) {
      lists.push_back(filtered_list(pipeline, generator, place, instance));
    }
    const auto ranked = [&](std::span<const CandidateList> given) {
      return instance.span ? words_of(pipeline.ranker->rank(instance, given)) : std::vector<std::string>();
    };
    std::erase(result.predictions.emplace_back(ranked(lists)), instance.target);
    if (!dataset.has_gold()) continue;

    const Gold& gold = dataset.gold[place];
    const auto record = [&](std::string_view oracle, const std::vector<std::string>& words) {
      result.judgements[std::string(oracle)].push_back(judge(words, instance.target, gold));
    };
    record(no_oracle, result.predictions.back());
    record(selection_oracle.name, ranked(keep_gold(lists, gold)));
    record(ranking_oracle.name, best_order(lists, gold));
    record(gold_oracle.name, perfect_answer(gold));
  }
  return result;
}

}  // namespace lexgrid
