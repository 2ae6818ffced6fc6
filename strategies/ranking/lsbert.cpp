#include <algorithm>
#include <cmath>

#include "core/registry.h"
#include "lexicon/paraphrase_pairs.h"
#include "lexicon/word_frequencies.h"
#include "strategies/features/scorers/similarity.h"
#include "strategies/features/scorers/window_loss.h"
#include "strategies/ranking/ranker.h"

namespace lexgrid {
namespace {

/// Adds each value's rank to its sum. Equal values share their best rank, and NaN comes last.
void add_ranks(std::vector<double>& sums, const std::vector<double>& values, Order order) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto is_better = [&](double other) {
      if (std::isnan(values[i])) return !std::isnan(other);
      return order == Order::lowest_first ? other < values[i] : other > values[i];
    };
    sums[i] += static_cast<double>(1 + std::ranges::count_if(values, is_better));
  }
}

class Lsbert : public Ranker {
 public:
  Lsbert(const Parameters& parameters, Runtime& runtime)
      : frequencies_(WordFrequencies::shared(parameters, runtime)),
        similarity_(Similarity::shared(parameters, runtime)),
        loss_(WindowLoss::shared(parameters, runtime)) {
    const auto& file = parameters.get<Resource>("ppdb");
    if (!file.path.empty()) ppdb_ = &runtime.shared<ParaphrasePairs>("ppdb " + file.digest, file.path);
  }

  CandidateList rank(const Instance& instance, std::span<const CandidateList> lists) const override {
    CandidateList ranked = merge_by_turns(lists);
    const std::vector<std::string> words = words_of(ranked);
    std::vector<double> sums;
    std::vector<double> frequencies;
    for (const std::string& word : words) {
      sums.push_back(static_cast<double>(sums.size() + 1));
      frequencies.push_back(frequencies_.of_candidate(word));
    }
    add_ranks(sums, frequencies, Order::highest_first);
    add_ranks(sums, similarity_.cosines(instance, words), Order::highest_first);
    add_ranks(sums, loss_.losses(instance, words), Order::lowest_first);
    for (std::size_t i = 0; ppdb_ != nullptr && i < words.size(); ++i) {
      sums[i] += ppdb_->lists(instance.target, words[i]) ? 1 : static_cast<double>(words.size()) / 3;
    }
    set_scores(ranked, "ranks", sums);
    sort_by_score(ranked, "ranks", Order::lowest_first);
    return ranked;
  }

 private:
  const WordFrequencies& frequencies_;
  Similarity& similarity_;
  WindowLoss& loss_;
  const ParaphrasePairs* ppdb_ = nullptr;
};

}  // namespace

Component<Ranker> lsbert_ranker() {
  const auto check = [](const std::filesystem::path& path, const std::string& /*language*/) {
    const ParaphrasePairs readable(path);
  };
  return declare<Ranker, Lsbert>({
      .name = "lsbert",
      .version = 3,
      .help = "Sums the ranks by the model's order, frequency, cosine to the target, masked loss and PPDB (LSBert).",
      .parameters = {WordFrequencies::parameter(),
                     Similarity::parameter(),
                     WindowLoss::parameter(),
                     {.name = "ppdb",
                      .default_value = Resource{},
                      .help = "PPDB, or rows of a phrase and a paraphrase. Optional.",
                      .resource = {.check = check}}},
  });
}

}  // namespace lexgrid
