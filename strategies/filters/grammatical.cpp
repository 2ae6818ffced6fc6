#include "core/registry.h"
#include "strategies/features/scorers/slot_tagger.h"
#include "strategies/filters/filter.h"

namespace lexgrid {
namespace {

class Grammatical : public Filter {
 public:
  Grammatical(const Parameters& parameters, Runtime& runtime) : tagger_(SlotTagger::shared(parameters, runtime)) {}

  CandidateList apply(const Instance& instance, CandidateList candidates) const override {
    if (candidates.empty()) return candidates;
    const auto agrees = tagger_.agreement(instance, words_of(candidates));
    keep_where(candidates, [&](std::size_t place) { return agrees[place]; });
    return candidates;
  }

 private:
  SlotTagger& tagger_;
};

}  // namespace

Component<Filter> grammatical_filter() {
  return declare<Filter, Grammatical>({
      .name = "grammatical",
      .version = 1,
      .help = "Keeps the words that are tagged like the target in its place (RCML's grammaticality).",
      .parameters = SlotTagger::parameters(),
  });
}

}  // namespace lexgrid
