// lexgrid with one more ranker, which a grid names as `ranker: shortest_first`.
#include "harness/cli/command_line.h"
#include "strategies/registries.h"

namespace {

class ShortestFirst : public lexgrid::Ranker {
 public:
  lexgrid::CandidateList rank(const lexgrid::Instance& /*instance*/,
                              std::span<const lexgrid::CandidateList> lists) const override {
    lexgrid::CandidateList ranked = lexgrid::merge(lists);
    for (lexgrid::Candidate& candidate : ranked) candidate.scores["bytes"] = static_cast<double>(candidate.word.size());
    lexgrid::sort_by_score(ranked, "bytes", lexgrid::Order::lowest_first);
    return ranked;
  }
};

}  // namespace

int main(int count, char** words) {
  lexgrid::add_component(lexgrid::declare<lexgrid::Ranker, ShortestFirst>(
      {.name = "shortest_first", .version = 1, .help = "Puts short words first."}));
  return lexgrid::run_command_line(count, words);
}
