#include <algorithm>

#include "core/registry.h"
#include "strategies/filters/filter.h"
#include "strategies/outside/function.h"
#include "strategies/outside/program.h"

namespace lexgrid {
namespace {

template <typename Method>
class OutsideFilter : public Filter {
 public:
  OutsideFilter(const Parameters& parameters, Runtime& runtime) : method_("filter", parameters, runtime) {}

  CandidateList apply(const Instance& instance, CandidateList candidates) const override {
    if (candidates.empty()) return {};
    const CandidateList offered = merge({&candidates, 1});
    const CandidateList kept = method_.ask_to_choose(instance, {{"words", words_of(offered)}}, offered);
    std::erase_if(candidates,
                  [&](const Candidate& other) { return std::ranges::count(kept, other.word, &Candidate::word) == 0; });
    return candidates;
  }

 private:
  mutable Method method_;
};

}  // namespace

Component<Filter> program_filter() {
  return declare<Filter, OutsideFilter<OutsideProgram>>({
      .name = "program",
      .help = "Your own program, which answers JSON Lines with the words to keep.",
      .parameters = OutsideProgram::parameters(),
      .needs_span = false,
  });
}

Component<Filter> function_filter() {
  return declare<Filter, OutsideFilter<OutsideFunction>>(OutsideFunction::info());
}

}  // namespace lexgrid
