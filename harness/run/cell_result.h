#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "core/proposal.h"
#include "datasets/dataset.h"
#include "results/store/records.h"
#include "strategies/filters/filter.h"
#include "strategies/generation/generator.h"
#include "strategies/ranking/ranker.h"

namespace lexgrid {

struct NamedFilter {
  std::string name;
  const Filter* filter = nullptr;
};

/// All that follows the model passes of one cell.
struct Pipeline {
  std::vector<const Generation*> generations;
  /// Taken from each generation before any filter.
  std::size_t candidates = 0;
  std::vector<NamedFilter> filters;
  const Ranker* ranker = nullptr;
  /// They get the ranker's list without the target.
  std::vector<NamedFilter> post_filters;
  /// For a ranker that wants every generator's score for every word: one for each generation, or null.
  std::vector<Generator*> scorers;
  /// Whether a filter or the ranker needs the target's place, so that a row without one has no answer.
  bool needs_span = true;
};

/// What the filters before the ranker have made of the instances so far. Cells that differ only after them share it.
struct Filtered {
  std::shared_ptr<Filtering> filtering = std::make_shared<Filtering>();
  std::vector<std::vector<CandidateList>> lists;
  /// Whether a later cell will use the lists. If not, none is kept.
  bool is_shared = false;
};

/// What the ranker is given for the instance at this place.
std::vector<CandidateList> lists_to_rank(const Pipeline& pipeline, const Instance& instance, std::size_t place);

/// Filters and ranks every instance, then judges the outcome and the oracles. Gold meets candidates only here.
RunResult compute_result(const Dataset& dataset, const Pipeline& pipeline, Filtered& filtered,
                         const std::function<void(std::size_t instances_done)>& progress = {});

}  // namespace lexgrid
