#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/candidate.h"
#include "core/instance.h"
#include "strategies/generation/generator.h"

namespace lexgrid {

/// The words that are to be scored for one instance, and where they came from.
struct Pool {
  /// Takes the incoming words other than the target, each once. The spans must outlive the pool.
  Pool(const Instance& of, const CandidateList& incoming, std::span<const CandidateList> generated = {},
       std::span<Generator* const> sources = {});

  /// Returns the function's value for each word, given its place in `words`.
  std::vector<double> each(const std::function<double(std::size_t word)>& value_of) const;

  const Instance& instance;
  CandidateList candidates;
  std::vector<std::string> words;
  /// The generators' own lists, as filtered so far, and the generators themselves.
  std::span<const CandidateList> lists;
  std::span<Generator* const> generators;
};

/// One number for each word of a pool. NaN stands for one that is unknown.
struct FeatureColumn {
  /// How a learned score may change as the value rises.
  enum class Trend { falling = -1, any = 0, rising = 1 };

  /// Empty for the only column of a feature.
  std::string name;
  std::vector<double> values;
  Trend trend = Trend::any;
  /// Whether a value says most in comparison with the pool's others. The learned ranker then also gets its distance
  /// below the highest, and its place among them.
  bool is_relative = false;
};

using FeatureTable = std::vector<FeatureColumn>;

/// Says something of each word that a ranker or a filter can judge it by.
class Feature {
 public:
  virtual ~Feature() = default;

  /// Returns the same columns for every pool of the same generators. No pool is empty.
  virtual FeatureTable describe(const Pool& pool) = 0;

  /// False where a word's values depend on the instance and that word alone, so that runs can share them.
  virtual bool depends_on_pool() const { return true; }
};

/// A feature whose values for a word do not depend on the other words.
class WordFeature : public Feature {
 public:
  bool depends_on_pool() const final { return false; }
};

/// A column in which more is better, and whose values are relative.
inline FeatureColumn relative_column(std::string name, std::vector<double> values) {
  return {std::move(name), std::move(values), FeatureColumn::Trend::rising, true};
}

}  // namespace lexgrid
