#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "core/proposal.h"
#include "core/registry.h"
#include "core/trace.h"
#include "strategies/features/feature.h"
#include "strategies/filters/filter.h"
#include "strategies/generation/generator.h"
#include "strategies/outside/call_batches.h"
#include "strategies/ranking/ranker.h"

namespace lexgrid {

/// One list for each generator of a system.
using Lists = std::vector<CandidateList>;

/// A feature as one filter or ranker uses it.
struct UsedFeature {
  FeatureRequest request;
  Feature* feature = nullptr;
};

/// The words that a ranker was given to score, and what each of its features said of them.
struct Description {
  std::vector<std::string> words;
  /// One table for each feature, with columns named as users know them. There are none where there are no words.
  std::vector<FeatureTable> by_feature;

  FeatureTable all_columns() const;
};

/// Generators, filters and rankers, ready to work. It cannot see gold, and it owns none of its parts.
///
/// The generators' proposals are computed and cached a dataset at a time, so they come from the caller. `filter` makes
/// lists of them, and `rank` an answer of those. The two are apart so that systems can share filtered lists, and so
/// that an oracle can step between them.
struct System {
  struct FilterLink {
    std::string name;
    const Filter* filter = nullptr;
    std::vector<UsedFeature> features;
  };
  struct RankerLink {
    /// Null for the last ranker while it is being trained. Such a system can only `describe`.
    const Ranker* ranker = nullptr;
    std::vector<UsedFeature> features;
    /// How many of the first words it reorders, not counting the target. 0 stands for all.
    std::size_t top = 0;
  };

  struct Filtered {
    Lists lists;
    std::vector<FilterTrace> traces;
  };
  struct Answer {
    /// The predictions, without the target.
    std::vector<std::string> words;
    /// The start of the last ranker's list, before the post-filters, as a Trace keeps it.
    CandidateList ranked;
    std::vector<FilterTrace> post_filter_traces;
    Description scored;
  };

  /// False for an instance whose sentence lacks the target, where a filter, a ranker or a feature needs its place.
  bool can_answer(const Instance& instance) const { return instance.span || !needs_span; }

  /// Takes what the generators proposed for the instance at this row. No list of the result repeats a word.
  Filtered filter(const Instance& instance, std::span<const Generation* const> generations, std::size_t row) const;
  Answer rank(const Instance& instance, const Lists& lists) const;
  /// Orders words that a dataset gives, with the rankers alone. The words that those drop come last.
  std::vector<std::string> order(const Instance& instance, const Lists& lists) const;
  /// Returns what the last ranker would be given to score, without calling it.
  Description describe(const Instance& instance, const Lists& lists) const;

  /// Features may ask them to score each other's words. Empty where no link has features.
  std::vector<Generator*> generators;
  /// How many words are taken from each generator, before any filter.
  std::size_t candidates = 0;
  std::vector<FilterLink> filters;
  std::vector<RankerLink> rankers;
  /// These get the last ranker's list without the target.
  std::vector<FilterLink> post_filters;
  bool needs_span = true;
  /// For the Python functions among its filters, rankers and features.
  CallBatches batches;
};

}  // namespace lexgrid
