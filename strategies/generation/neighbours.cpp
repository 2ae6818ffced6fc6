#include "lexicon/vectors/neighbours.h"

#include "core/registry.h"
#include "core/text.h"
#include "strategies/features/scorers/loading.h"
#include "strategies/features/scorers/similarity.h"
#include "strategies/generation/generator.h"

namespace lexgrid {
namespace {

/// A vocabulary of crawled text also has entries such as "huge.The" and "--".
bool is_one_word(const std::string& entry) {
  return split_into_tokens(entry).size() == 1 && is_letter(to_code_points(entry).front());
}

class Neighbours : public Generator {
 public:
  Neighbours(const Parameters& parameters, Runtime& runtime)
      : file_(parameters.get<Resource>("vectors")), runtime_(runtime) {}

  std::vector<Proposal> propose(std::span<const Instance> instances, std::size_t count,
                                const Progress& /*progress*/) override {
    const WordVectors& vectors = loaded_vectors(runtime_, file_);
    std::vector<NeighbourQuery> queries;
    for (const Instance& instance : instances)
      queries.push_back(
          {vectors.row_of(instance.target) ? instance.target : lowercase_in(instance.target, instance.language)});
    std::vector<Proposal> proposals;
    for (const auto& nearest : nearest_words(vectors, queries, count)) {
      CandidateList& list = proposals.emplace_back().candidates;
      for (const Neighbour& neighbour : nearest) {
        const std::string entry = repair_utf8(vectors.word(neighbour.row));
        list.push_back({entry, is_one_word(entry)});
      }
    }
    return proposals;
  }

 private:
  Resource file_;
  Runtime& runtime_;
};

}  // namespace

Component<Generator> neighbours_generator() {
  return declare<Generator, Neighbours>({
      .name = "neighbours",
      .version = 2,
      .help = "The words whose vectors are nearest the target's.",
      .parameters = {Similarity::parameter()},
      .needs_span = false,
  });
}

}  // namespace lexgrid
