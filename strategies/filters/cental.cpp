#include "core/registry.h"
#include "core/text.h"
#include "strategies/filters/filter.h"

namespace lexgrid {
namespace {

bool is_ascii_letter(char letter) {
  return letter >= 'a' && letter <= 'z';
}

class Cental : public Filter {
 public:
  CandidateList apply(const Instance& /*instance*/, CandidateList candidates) const override {
    for (Candidate& candidate : candidates) {
      std::erase(candidate.word, ' ');
      candidate.word = lowercase(candidate.word);
    }
    std::erase_if(candidates, [](const Candidate& candidate) {
      const std::string& word = candidate.word;
      return word.size() < 2 || !is_ascii_letter(word.front()) || !is_ascii_letter(word.back());
    });
    return candidates;
  }
};

}  // namespace

Component<Filter> cental_filter() {
  return declare<Filter, Cental>({
      .name = "cental",
      .version = 1,
      .help = "Lowercases, and keeps tokens of two or more characters that begin and end with an ASCII letter.",
      .needs_span = false,
  });
}

}  // namespace lexgrid
