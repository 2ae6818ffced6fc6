#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "core/registry.h"
#include "lexicon/dela.h"
#include "lexicon/paraphrase_pairs.h"
#include "lexicon/word_frequencies.h"
#include "lexicon/word_links.h"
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

bool uses_thesaurus(const Parameters& parameters) {
  return parameters.get<bool>("synonyms");
}

class Lsbert : public Ranker {
 public:
  Lsbert(const Parameters& parameters, Runtime& runtime)
      : frequencies_(WordFrequencies::shared(parameters, runtime)),
        similarity_(Similarity::shared(parameters, runtime)),
        loss_(WindowLoss::shared(parameters, runtime)),
        without_(parameters.get<std::string>("without")),
        drops_harder_(parameters.get<bool>("drop_harder")) {
    const auto& file = parameters.get<Resource>("ppdb");
    if (!file.path.empty()) ppdb_ = &runtime.shared<ParaphrasePairs>("ppdb " + file.digest, file.path);
    if (uses_thesaurus(parameters)) thesaurus_.emplace(parameters, runtime);
  }

  CandidateList rank(const Instance& instance, std::span<const CandidateList> lists) const override {
    CandidateList ranked = merge_by_turns(lists);
    const std::vector<std::string> words = words_of(ranked);
    set_scores(ranked, "ranks", rank_sums(instance, words));
    if (drops_harder_)
      keep_where(ranked, [&](std::size_t place) { return improves_on_target(instance, words[place]); });
    sort_by_score(ranked, "ranks", Order::lowest_first);
    return ranked;
  }

 private:
  std::vector<double> rank_sums(const Instance& instance, const std::vector<std::string>& words) const {
    std::vector<double> sums(words.size());
    if (without_ != "order") std::iota(sums.begin(), sums.end(), 1.0);
    if (without_ != "frequency") {
      std::vector<double> frequencies;
      frequencies.reserve(words.size());
      for (const std::string& word : words) frequencies.push_back(frequencies_.of_candidate(word));
      add_ranks(sums, frequencies, Order::highest_first);
    }
    if (without_ != "cosine") add_ranks(sums, similarity_.cosines(instance, words), Order::highest_first);
    if (without_ != "loss") add_ranks(sums, loss_.losses(instance, words), Order::lowest_first);
    for (std::size_t i = 0; (ppdb_ != nullptr || thesaurus_) && i < words.size(); ++i) {
      sums[i] += is_paraphrase(instance.target, words[i]) ? 1 : static_cast<double>(words.size()) / 3;
    }
    return sums;
  }

  bool is_paraphrase(const std::string& target, const std::string& word) const {
    if (ppdb_ != nullptr && ppdb_->lists(target, word)) return true;
    return thesaurus_ && thesaurus_->link(thesaurus_->headwords(target), thesaurus_->headwords(word)).strength() > 0;
  }

  bool improves_on_target(const Instance& instance, const std::string& word) const {
    if (frequencies_.of_candidate(word) > frequencies_.of_candidate(instance.target)) return true;
    const std::vector<double> losses = loss_.losses(instance, std::vector{word, instance.target});
    return losses[0] < losses[1];
  }

  const WordFrequencies& frequencies_;
  Similarity& similarity_;
  WindowLoss& loss_;
  const ParaphrasePairs* ppdb_ = nullptr;
  std::optional<WordLinks> thesaurus_;
  std::string without_;
  bool drops_harder_;
};

}  // namespace

Component<Ranker> lsbert_ranker() {
  const auto check = [](const std::filesystem::path& path, const std::string& /*language*/) {
    const ParaphrasePairs readable(path);
  };
  std::vector<ParameterSpec> parameters{
      WordFrequencies::parameter(),
      Similarity::parameter(),
      WindowLoss::parameter(),
      {.name = "ppdb",
       .default_value = Resource{},
       .help = "PPDB, or rows of a phrase and a paraphrase. Optional.",
       .resource = {.check = check}},
      {.name = "synonyms",
       .default_value = false,
       .help = "Count the words that the thesaurus lists under the target as PPDB's paraphrases.",
       .is_off_by_default = true},
      {.name = "drop_harder",
       .default_value = false,
       .help = "Keep only the words that are commoner than the target, or have a lower masked loss.",
       .is_off_by_default = true},
      {.name = "without",
       .default_value = std::string("nothing"),
       .help = "A rank to leave out of the sum.",
       .choices = {"nothing", "order", "frequency", "cosine", "loss"},
       .is_off_by_default = true}};
  add_parameters(parameters, {Thesaurus::parameter(), dictionary_parameter(check_dela_words)}, uses_thesaurus);
  return declare<Ranker, Lsbert>({
      .name = "lsbert",
      .version = 3,
      .help = "Sums the ranks by the model's order, frequency, cosine to the target, masked loss and PPDB (LSBert).",
      .parameters = parameters,
  });
}

}  // namespace lexgrid
