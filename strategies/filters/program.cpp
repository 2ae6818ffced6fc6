#include <algorithm>

#include "core/registry.h"
#include "strategies/filters/filter.h"
#include "strategies/outside_program.h"

namespace lexgrid {
namespace {

class ProgramFilter : public Filter {
 public:
  ProgramFilter(const Parameters& parameters, Runtime& runtime) : program_("filter", parameters, runtime) {}

  CandidateList apply(const Instance& instance, CandidateList candidates) const override {
    if (candidates.empty()) return {};
    const CandidateList offered = merge({&candidates, 1});
    const CandidateList kept = program_.ask_to_choose(instance, {{"words", words_of(offered)}}, offered);
    std::erase_if(candidates,
                  [&](const Candidate& other) { return std::ranges::count(kept, other.word, &Candidate::word) == 0; });
    return candidates;
  }

 private:
  mutable OutsideProgram program_;
};

}  // namespace

Component<Filter> program_filter() {
  return declare<Filter, ProgramFilter>({
      .name = "program",
      .help = "Your own program, which answers JSON Lines with the words to keep.",
      .parameters = OutsideProgram::parameters(),
      .needs_span = false,
  });
}

}  // namespace lexgrid
