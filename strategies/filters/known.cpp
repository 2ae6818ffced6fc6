#include "core/cefr.h"
#include "core/registry.h"
#include "strategies/features/scorers/cefr_levels.h"
#include "strategies/filters/filter.h"

namespace lexgrid {
namespace {

class Known : public Filter {
 public:
  Known(const Parameters& parameters, Runtime& runtime)
      : cefr_(CefrLevels::shared(parameters, runtime)),
        max_level_(cefr_level(parameters.get<std::string>("max_level"))) {}

  CandidateList apply(const Instance& instance, CandidateList candidates) const override {
    if (candidates.empty()) return candidates;
    const auto levels = cefr_.levels(instance, words_of(candidates));
    keep_where(candidates, [&](std::size_t place) { return levels[place] <= max_level_; });
    return candidates;
  }

 private:
  CefrLevels& cefr_;
  int max_level_;
};

}  // namespace

Component<Filter> known_filter() {
  std::vector parameters{CefrLevels::max_level_parameter("B1")};
  add_parameters(parameters, CefrLevels::parameters());
  return declare<Filter, Known>({
      .name = "known",
      .version = 1,
      .help = "Keeps the words that a learner of a CEFR level knows in this sentence.",
      .parameters = parameters,
  });
}

}  // namespace lexgrid
