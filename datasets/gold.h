#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace lexgrid {

struct GoldWord {
  std::string word;
  std::size_t votes = 0;

  bool operator==(const GoldWord&) const = default;
};

/// Whose protocol scores a dataset. Both drop the target from the predictions.
enum class ScoringRule {
  tsar,  ///< Votes for the target are dropped from the gold too.
  mlsp,  ///< They stay, so the target can be the top word, and counts among the gold words for recall.
};

inline const char* name_of(ScoringRule rule) {
  return rule == ScoringRule::mlsp ? "mlsp" : "tsar";
}

inline ScoringRule scoring_rule_named(std::string_view name) {
  return name == "mlsp" ? ScoringRule::mlsp : ScoringRule::tsar;
}

/// The accepted substitutes of one instance.
class Gold {
 public:
  Gold() = default;
  /// Adds up the votes of repeated words, and leaves out empty words. The target is no substitute.
  Gold(const std::vector<GoldWord>& votes, std::string_view target, ScoringRule rule = ScoringRule::tsar);

  /// Most votes first; ties in order of first appearance.
  const std::vector<GoldWord>& words() const { return words_; }
  /// 0 for a word that is not gold. Matching is exact.
  std::size_t votes_for(std::string_view word) const;
  std::size_t most_votes() const { return words_.empty() ? 0 : words_.front().votes; }
  /// The votes that repeated the target.
  std::size_t target_votes() const { return target_votes_; }

  ScoringRule rule() const { return rule_; }
  /// Those of the target's votes that scoring takes into account.
  std::size_t scored_target_votes() const { return rule_ == ScoringRule::mlsp ? target_votes_ : 0; }

  bool operator==(const Gold&) const = default;

 private:
  std::vector<GoldWord> words_;
  std::size_t target_votes_ = 0;
  ScoringRule rule_ = ScoringRule::tsar;
};

}  // namespace lexgrid
