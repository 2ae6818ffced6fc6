#include <algorithm>
#include <unordered_map>

#include "core/registry.h"
#include "lexicon/dela.h"
#include "strategies/filters/filter.h"

namespace lexgrid {
namespace {

class OtherLemmas : public Filter {
 public:
  explicit OtherLemmas(const Parameters& parameters) : dela_(load_dela(parameters.path("dictionary"))) {}

  CandidateList apply(const Instance& instance, CandidateList candidates) const override {
    const std::set<std::string>& of_target = lemmas(instance.target);
    std::erase_if(candidates, [&](const Candidate& candidate) {
      return std::ranges::any_of(lemmas(candidate.word), [&](auto& lemma) { return of_target.contains(lemma); });
    });
    return candidates;
  }

 private:
  const std::set<std::string>& lemmas(const std::string& word) const {
    const auto [place, is_new] = known_.try_emplace(word);
    if (is_new) place->second = lemmas_of(*dela_, word);
    return place->second;
  }

  std::unique_ptr<Dela> dela_;
  mutable std::unordered_map<std::string, std::set<std::string>> known_;
};

}  // namespace

Component<Filter> other_lemmas_filter() {
  return declare<Filter, OtherLemmas>({
      .name = "other_lemmas",
      .version = 1,
      .help = "Drops every form of the target: the words that share a lemma with it.",
      .parameters = {dictionary_parameter(check_dela_words)},
      .needs_span = false,
  });
}

}  // namespace lexgrid
