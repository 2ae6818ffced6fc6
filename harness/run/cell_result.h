#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "core/proposal.h"
#include "datasets/dataset.h"
#include "results/records.h"
#include "strategies/filters/filter.h"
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
};

/// What the filters before the ranker make of one instance. Cells that differ only after them can share it.
struct Filtered {
  std::vector<CandidateList> lists;
  std::vector<FilterTrace> traces;
};

/// Filters and ranks every instance, then judges the outcome and the oracles. Gold meets candidates only here.
/// `filtered` holds the first instances' lists under this pipeline, or none, and gets the rest.
RunResult compute_result(const Dataset& dataset, const Pipeline& pipeline, std::vector<Filtered>& filtered,
                         const std::function<void(std::size_t instances_done)>& progress = {});

}  // namespace lexgrid
