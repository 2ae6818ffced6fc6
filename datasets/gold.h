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

/// Whose protocol scores a dataset.
enum class ScoringRule {
  tsar,    ///< The target is dropped from the predictions, and its votes from the gold.
  mlsp,    ///< Its votes stay, so the target can be the top word, and counts among the gold words for recall.
  ls07,    ///< SemEval-2007's scorer and LexSubGen's, which take the gold and the answers as they stand.
  swords,  ///< Words are matched by their lemmas, and judged by the share of their labels that accept them.
};

const char* name_of(ScoringRule rule);
/// TSAR's for a name that is no rule's.
ScoringRule scoring_rule_named(std::string_view name);

/// Whether the rule is one of lexical substitution, whose gold words are lemmas.
inline bool is_substitution(ScoringRule rule) {
  return rule == ScoringRule::ls07 || rule == ScoringRule::swords;
}

/// A word as a dataset of lexical substitution lists it.
struct GoldEntry {
  std::string word;
  std::size_t votes = 0;
  /// In SWORDS, how many people judged the word. `votes` of them accepted it, which may be none. Elsewhere it is 0.
  std::size_t labels = 0;
  /// Whether two spaces stand before its votes, as in some rows of LS07. Its scorer takes one for part of the word.
  bool is_padded = false;

  /// The votes, or in SWORDS their share of the labels.
  double weight() const { return static_cast<double>(votes) / static_cast<double>(labels > 0 ? labels : 1); }
  /// SWORDS's two grades of a right word. Every acceptable word is conceivable.
  bool is_acceptable() const { return 2 * votes > labels; }
  bool is_conceivable() const { return 10 * votes >= labels; }

  bool operator==(const GoldEntry&) const = default;
};

/// The accepted substitutes of one instance.
class Gold {
 public:
  Gold() = default;
  /// Adds up the votes of repeated words, and leaves out empty words. The target is no substitute.
  Gold(const std::vector<GoldWord>& votes, std::string_view target, ScoringRule rule = ScoringRule::tsar);

  /// For a rule of lexical substitution. Its words are SWORDS's conceivable entries, or all but LS07's placeholder
  /// "pn".
  static Gold of_entries(std::vector<GoldEntry> entries, ScoringRule rule);

  /// The greatest weight first; ties in order of first appearance.
  const std::vector<GoldWord>& words() const { return words_; }
  /// 0 for a word that is not gold. Matching is exact.
  std::size_t votes_for(std::string_view word) const;
  std::size_t most_votes() const;
  /// What makes one gold word better than another: its votes, or in SWORDS their share of its labels.
  double weight_of(std::string_view word) const;
  /// Empty but for lexical substitution, whose scorers read the gold as its file lists it.
  const std::vector<GoldEntry>& entries() const { return entries_; }
  /// The last entry for the word, or null.
  const GoldEntry* entry_for(std::string_view word) const;
  /// The votes that repeated the target.
  std::size_t target_votes() const { return target_votes_; }

  ScoringRule rule() const { return rule_; }
  /// Those of the target's votes that scoring takes into account.
  std::size_t scored_target_votes() const { return rule_ == ScoringRule::mlsp ? target_votes_ : 0; }

  bool operator==(const Gold&) const = default;

 private:
  std::vector<GoldWord> words_;
  std::vector<GoldEntry> entries_;
  std::size_t target_votes_ = 0;
  ScoringRule rule_ = ScoringRule::tsar;
};

}  // namespace lexgrid
