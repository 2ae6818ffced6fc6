#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/trace.h"
#include "datasets/gold.h"

namespace lexgrid {

/// The values are the characters that the database stores.
enum class Mark : char {
  miss = '0',
  hit = '1',
  /// A hit on a word tied for the most votes.
  top_hit = '2',
};

/// The scores that take no K. The database stores them in this order.
enum class Measure { gap, best, best_mode, oot, oot_mode, gap_counts };

/// The answers of one instance against one of SWORDS's two grades of right words.
struct Grading {
  /// The values are the characters that the database stores.
  enum Grade : char { unjudged = '?', wrong = '0', right = '1' };

  /// One for each answer.
  std::string grades;
  /// How many gold words have the grade.
  std::size_t gold_size = 0;

  bool operator==(const Grading&) const = default;
};

/// All that any metric needs to know of one instance.
struct Judgement {
  std::vector<Mark> marks;
  /// Distinct gold words, or under the rule ls07 the gold's entries.
  std::size_t gold_size = 0;
  /// For lexical substitution, by Measure. One is empty where the rule leaves the instance out, or lacks the measure.
  std::vector<std::optional<double>> measures;
  /// These two are for SWORDS.
  Grading acceptable;
  Grading conceivable;

  std::optional<double> measure(Measure which) const { return measures.at(static_cast<std::size_t>(which)); }
  void set(Measure which, double value) { measures.at(static_cast<std::size_t>(which)) = value; }

  /// Fewer than `k` where fewer predictions were given.
  std::span<const Mark> first(std::size_t k) const;
  std::size_t hits_in_first(std::size_t k) const;

  bool operator==(const Judgement&) const = default;
};

/// As the organisers do, matching is exact and a repeated word counts at its first place. The target is skipped, except
/// in lexical substitution, for which the predictions must be spelt as the gold is: see Dataset::gold_spellings.
Judgement judge(std::span<const std::string> predictions, std::string_view target, const Gold& gold,
                const SubstitutionAnswer& answer = {});

}  // namespace lexgrid
