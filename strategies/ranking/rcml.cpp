#include <algorithm>
#include <array>
#include <cmath>

#include "core/cefr.h"
#include "core/registry.h"
#include "core/text.h"
#include "strategies/features/scorers/cefr_levels.h"
#include "strategies/features/scorers/meaning.h"
#include "strategies/features/scorers/repetition.h"
#include "strategies/features/scorers/slot_tagger.h"
#include "strategies/ranking/ranker.h"

namespace lexgrid {
namespace {

bool uses_grammar(const Parameters& parameters) {
  return parameters.get<bool>("grammar");
}

bool uses_meaning(const Parameters& parameters) {
  return parameters.get<double>("meaning") > 0;
}

bool uses_levels(const Parameters& parameters) {
  return parameters.get<double>("simplicity") > 0 || parameters.get<std::string>("max_level") != cefr_names().back();
}

class Rcml : public Ranker {
 public:
  Rcml(const Parameters& parameters, Runtime& runtime)
      : tagger_(uses_grammar(parameters) ? &SlotTagger::shared(parameters, runtime) : nullptr),
        meaning_(uses_meaning(parameters) ? &Meaning::shared(parameters, runtime) : nullptr),
        cefr_(uses_levels(parameters) ? &CefrLevels::shared(parameters, runtime) : nullptr),
        simplicity_weight_(parameters.get<double>("simplicity")),
        meaning_weight_(parameters.get<double>("meaning")),
        repetition_(parameters.get<double>("repetition")),
        max_level_(cefr_level(parameters.get<std::string>("max_level"))) {}

  CandidateList rank(const Instance& instance, std::span<const CandidateList> lists) const override {
    CandidateList ranked = merge_by_turns(lists);
    const std::string target = lowercase_in(instance.target, instance.language);
    std::erase_if(ranked, [&](const Candidate& candidate) {
      return candidate.word == instance.target || candidate.word == target;
    });
    if (tagger_ != nullptr) {
      const auto agrees = tagger_->agreement(instance, words_of(ranked));
      keep_where(ranked, [&](std::size_t place) { return agrees[place]; });
    }
    if (meaning_ != nullptr) {
      set_scores(ranked, "meaning", meaning_->scores(instance, words_of(ranked)));
      sort_by_score(ranked, "meaning");
    }
    if (cefr_ != nullptr) set_scores(ranked, "level", cefr_->levels(instance, words_of(ranked)));

    const std::vector<bool> repeated = repetition_ > 0 ? repeats(instance, ranked) : std::vector(ranked.size(), false);
    for (std::size_t i = 0; i < ranked.size(); ++i) ranked[i].scores["cost"] = cost(ranked[i], i + 1, repeated[i]);
    // Ties stay in the order of meaning.
    sort_by_score(ranked, "cost", Order::lowest_first);
    std::erase_if(ranked, [&](const Candidate& candidate) { return level(candidate) > max_level_; });
    return ranked;
  }

 private:
  double level(const Candidate& candidate) const { return cefr_ == nullptr ? 0 : candidate.scores.at("level"); }

  double cost(const Candidate& candidate, std::size_t place_by_meaning, bool repeated) const {
    const double sum = simplicity_weight_ * level(candidate) + meaning_weight_ * static_cast<double>(place_by_meaning) +
                       (repeated ? repetition_ : 0);
    // Weights such as 0.2 and 0.1 must tie where 2 and 1 do.
    constexpr double grain = 1e9;
    return std::round(sum * grain) / grain;
  }

  SlotTagger* tagger_;
  Meaning* meaning_;
  CefrLevels* cefr_;
  double simplicity_weight_;
  double meaning_weight_;
  double repetition_;
  int max_level_;
};

}  // namespace

Component<Ranker> rcml_ranker() {
  std::vector<ParameterSpec> parameters{{"grammar", true, "Drop the words that are tagged unlike the target."},
                                        {"simplicity", 2.0, "The weight of a word's CEFR level, 1 to 6."},
                                        {"meaning", 1.0, "The weight of a word's place in the order by BERTScore."},
                                        {"repetition", 0.0, "A penalty for a word that is already in the sentence."},
                                        CefrLevels::max_level_parameter(cefr_names().back())};
  add_parameters(parameters, SlotTagger::parameters(), uses_grammar);
  add_parameters(parameters, Meaning::parameters(), uses_meaning);
  add_parameters(parameters, CefrLevels::parameters(), uses_levels);
  return declare<Ranker, Rcml>({
      .name = "rcml",
      .version = 1,
      .help = "Keeps the grammatical words, and orders them by a weighted sum of their level and their place by "
              "meaning (RCML).",
      .parameters = parameters,
  });
}

}  // namespace lexgrid
