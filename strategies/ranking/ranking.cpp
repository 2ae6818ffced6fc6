#include "core/registry.h"
#include "models/trained_file.h"
#include "strategies/features/scorers/pairwise_classifier.h"
#include "strategies/ranking/voting.h"

namespace lexgrid {
namespace {

class Ranking : public VotingRanker {
 public:
  Ranking(const Parameters& parameters, Runtime& runtime)
      : VotingRanker(parameters),
        classifier_(PairwiseClassifier::shared(parameters, runtime)),
        ngrams_(&classifier_.ngrams),
        top_(parameters.count("top")) {
    if (std::ranges::count(parameters.names(), "ngrams") == 0) return;
    const auto& own = parameters.get<Resource>("ngrams");
    ngrams_ =
        &runtime.shared<CharacterNgrams>("ngrams " + own.digest, TrainedFile::read(own.path, "char_ngrams").model);
  }

 private:
  void reorder(std::span<Candidate> by_votes) const override {
    classifier_.sort(by_votes.first(std::min(top_, by_votes.size())), *ngrams_);
  }

  const PairwiseClassifier& classifier_;
  const CharacterNgrams* ngrams_;
  std::size_t top_;
};

ParameterSpec top() {
  return VotingRanker::top_parameter("How many of the vote's words are reordered.");
}

}  // namespace

Component<Ranker> ranking_ranker() {
  return declare<Ranker, Ranking>({
      .name = "ranking",
      .version = 1,
      .help = "Takes the vote, and reorders its first words with a classifier that picks the simpler of two (CENTAL's "
              "Ranking).",
      .parameters = {PairwiseClassifier::parameter(), top(), VotingRanker::cut_parameter()},
      .needs_span = false,
  });
}

Component<Ranker> cross_lingual_ranking_ranker() {
  const auto check = [](const std::filesystem::path& path, const std::string& language) {
    TrainedFile::read(path, "char_ngrams", language);
  };
  return declare<Ranker, Ranking>({
      .name = "cross_lingual_ranking",
      .version = 1,
      .help = "Like ranking, but gives the English classifier the n-grams of the dataset's language.",
      .parameters = {PairwiseClassifier::parameter("en"),
                     {.name = "ngrams",
                      .default_value = Resource{},
                      .help = "The character n-grams of the dataset's language.",
                      .resource = {.check = check, .trainer = "char_ngrams"}},
                     top(),
                     VotingRanker::cut_parameter()},
      .needs_span = false,
  });
}

}  // namespace lexgrid
