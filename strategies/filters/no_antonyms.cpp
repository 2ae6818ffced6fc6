#include "core/registry.h"
#include "lexicon/word_links.h"
#include "strategies/filters/filter.h"

namespace lexgrid {
namespace {

class NoAntonyms : public Filter {
 public:
  NoAntonyms(const Parameters& parameters, Runtime& runtime) : links_(parameters, runtime) {}

  CandidateList apply(const Instance& instance, CandidateList candidates) const override {
    const auto target = links_.headwords(instance.target);
    std::erase_if(candidates, [&](const Candidate& candidate) {
      const auto own = links_.headwords(candidate.word);
      return links_.link(target, own).is_antonym || links_.link(own, target).is_antonym;
    });
    return candidates;
  }

 private:
  WordLinks links_;
};

}  // namespace

Component<Filter> no_antonyms_filter() {
  return declare<Filter, NoAntonyms>({
      .name = "no_antonyms",
      .version = 1,
      .help = "Drops every form of the target's antonyms in a thesaurus.",
      .parameters = WordLinks::parameters(),
      .needs_span = false,
  });
}

}  // namespace lexgrid
