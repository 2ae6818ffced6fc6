#include <set>

#include "core/registry.h"
#include "strategies/filters/filter.h"

namespace lexgrid {
namespace {

class First : public Filter {
 public:
  explicit First(const Parameters& parameters) : count_(parameters.count("count")) {}

  CandidateList apply(const Instance& /*instance*/, CandidateList candidates) const override {
    // An earlier filter may have made two spellings one.
    std::set<std::string> words;
    std::erase_if(candidates, [&](const Candidate& candidate) {
      return words.size() == count_ || !words.insert(candidate.word).second;
    });
    return candidates;
  }

 private:
  std::size_t count_;
};

}  // namespace

Component<Filter> first_filter() {
  return declare<Filter, First>({
      .name = "first",
      .version = 1,
      .help = "Keeps the start of a list, such as the ten words of a submission.",
      .parameters = {{.name = "count", .default_value = 10, .help = "How many words to keep.", .least = 1}},
      .needs_span = false,
  });
}

}  // namespace lexgrid
