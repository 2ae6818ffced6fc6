#include "core/registry.h"
#include "strategies/outside_program.h"
#include "strategies/ranking/ranker.h"

namespace lexgrid {
namespace {

class ProgramRanker : public Ranker {
 public:
  ProgramRanker(const Parameters& parameters, Runtime& runtime) : program_("ranker", parameters, runtime) {}

  CandidateList rank(const Instance& instance, std::span<const CandidateList> lists) const override {
    const CandidateList pool = merge(lists);
    if (pool.empty()) return {};
    nlohmann::json shown;
    for (const CandidateList& list : lists) {
      nlohmann::json& own = shown.emplace_back(nlohmann::json::array());
      for (const Candidate& candidate : list) own.emplace_back(candidate.scores)["word"] = candidate.word;
    }
    return program_.ask_to_choose(instance, {{"lists", shown}}, pool);
  }

 private:
  mutable OutsideProgram program_;
};

}  // namespace

Component<Ranker> program_ranker() {
  return declare<Ranker, ProgramRanker>({
      .name = "program",
      .version = 2,
      .help = "Your own program, which answers JSON Lines.",
      .parameters = OutsideProgram::parameters(),
      .needs_span = false,
  });
}

}  // namespace lexgrid
