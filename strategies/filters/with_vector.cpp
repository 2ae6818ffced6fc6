#include <cmath>

#include "core/registry.h"
#include "strategies/features/scorers/similarity.h"
#include "strategies/filters/filter.h"

namespace lexgrid {
namespace {

class WithVector : public Filter {
 public:
  WithVector(const Parameters& parameters, Runtime& runtime) : similarity_(Similarity::shared(parameters, runtime)) {}

  CandidateList apply(const Instance& instance, CandidateList candidates) const override {
    if (candidates.empty()) return candidates;
    const auto cosines = similarity_.cosines(instance, words_of(candidates));
    keep_where(candidates, [&](std::size_t place) { return !std::isnan(cosines[place]); });
    return candidates;
  }

 private:
  Similarity& similarity_;
};

}  // namespace

Component<Filter> with_vector_filter() {
  return declare<Filter, WithVector>({
      .name = "with_vector",
      .version = 1,
      .help = "Keeps the words that the vectors' vocabulary lists (LSBert).",
      .parameters = {Similarity::parameter()},
      .needs_span = false,
  });
}

}  // namespace lexgrid
