#include "core/registry.h"
#include "strategies/outside/function.h"
#include "strategies/outside/program.h"
#include "strategies/ranking/ranker.h"

namespace lexgrid {
namespace {

template <typename Method>
class OutsideRanker : public Ranker {
 public:
  OutsideRanker(const Parameters& parameters, Runtime& runtime) : method_("ranker", parameters, runtime) {}

  CandidateList rank(const Instance& instance, std::span<const CandidateList> lists) const override {
    const CandidateList pool = merge(lists);
    if (pool.empty()) return {};
    nlohmann::json shown;
    for (const CandidateList& list : lists) {
      nlohmann::json& own = shown.emplace_back(nlohmann::json::array());
      for (const Candidate& candidate : list) own.emplace_back(candidate.scores)["word"] = candidate.word;
    }
    return method_.ask_to_choose(instance, {{"lists", shown}}, pool);
  }

 private:
  mutable Method method_;
};

}  // namespace

Component<Ranker> program_ranker() {
  return declare<Ranker, OutsideRanker<OutsideProgram>>({
      .name = "program",
      .version = 2,
      .help = "Your own program, which answers JSON Lines.",
      .parameters = OutsideProgram::parameters(),
      .needs_span = false,
  });
}

Component<Ranker> function_ranker() {
  return declare<Ranker, OutsideRanker<OutsideFunction>>(OutsideFunction::info());
}

}  // namespace lexgrid
