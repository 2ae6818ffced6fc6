#pragma once

#include <cstddef>

#include "core/candidate.h"
#include "core/instance.h"
#include "strategies/features/feature.h"

namespace lexgrid {

/// Drops or respells the candidates of one generator, or of the ranker, keeping their order and origins. Filters chain.
class Filter {
 public:
  virtual ~Filter() = default;

  /// The result may repeat a word; the harness keeps its first place.
  virtual CandidateList apply(const Instance& instance, CandidateList candidates) const = 0;

  /// For a filter that declares features: whether to keep the word at this place in the table. It is asked after
  /// `apply`, and never about the target.
  virtual bool keeps(const FeatureTable& /*table*/, std::size_t /*word*/) const { return true; }
};

}  // namespace lexgrid
