#include "core/registry.h"
#include "strategies/generation/generator.h"

namespace lexgrid {
namespace {

/// The given candidates hold the gold, so it proposes none of them. They reach the rankers as the words that it scores.
class GivenCandidates : public OneByOne {
 public:
  std::vector<WordScore> score(const Instance& /*instance*/, std::span<const std::string> words) override {
    return std::vector<WordScore>(words.size());
  }

 private:
  std::vector<std::string> words_for(const Instance& /*instance*/) override { return {}; }
};

}  // namespace

Component<Generator> candidates_generator() {
  return declare<Generator, GivenCandidates>({
      .name = "candidates",
      .version = 1,
      .help = "Proposes no word, but hands the rankers all the candidates that a dataset gives. Only GAP can score it.",
      .needs_span = false,
  });
}

}  // namespace lexgrid
