#include "strategies/features/feature.h"

namespace lexgrid {

Pool::Pool(const Instance& of, const CandidateList& incoming, std::span<const CandidateList> generated,
           std::span<Generator* const> sources)
    : instance(of), candidates(merge({&incoming, 1})), lists(generated), generators(sources) {
  std::erase_if(candidates, [&](const Candidate& candidate) { return instance.is_target(candidate.word); });
  words = words_of(candidates);
}

std::vector<double> Pool::each(const std::function<double(std::size_t word)>& value_of) const {
  std::vector<double> values(words.size());
  for (std::size_t word = 0; word < values.size(); ++word) values[word] = value_of(word);
  return values;
}

}  // namespace lexgrid
