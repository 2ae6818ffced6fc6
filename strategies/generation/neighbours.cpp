#include "models/vectors/neighbours.h"

#include "core/registry.h"
#include "core/text.h"
#include "strategies/features/similarity.h"
#include "strategies/generation/generator.h"

namespace lexgrid {
namespace {

class Neighbours : public Generator {
 public:
  explicit Neighbours(const Parameters& parameters) : file_(parameters.get<Resource>("vectors")) {}

  std::vector<Proposal> propose(std::span<const Instance> instances, std::size_t count,
                                const Progress& /*progress*/) override {
    const auto vectors = load_word_vectors(file_.path);
    file_.require_unchanged();
    std::vector<NeighbourQuery> queries;
    for (const Instance& instance : instances)
      queries.push_back({vectors->row_of(instance.target) ? instance.target : lowercase(instance.target)});
    std::vector<Proposal> proposals;
    for (const auto& nearest : nearest_words(*vectors, queries, count)) {
      CandidateList& list = proposals.emplace_back().candidates;
      for (const Neighbour& neighbour : nearest) list.push_back({repair_utf8(vectors->word(neighbour.row))});
    }
    return proposals;
  }

 private:
  Resource file_;
};

}  // namespace

Component<Generator> neighbours_generator() {
  return declare<Generator, Neighbours>({
      .name = "neighbours",
      .version = 1,
      .help = "The words whose vectors are nearest the target's.",
      .parameters = {Similarity::parameter()},
  });
}

}  // namespace lexgrid
