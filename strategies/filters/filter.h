#pragma once

#include "core/candidate.h"
#include "core/instance.h"

namespace lexgrid {

/// Drops or respells the candidates of one generator, or of the ranker, keeping their order and origins. Filters chain.
class Filter {
 public:
  virtual ~Filter() = default;

  /// The result may repeat a word; the harness keeps its first place.
  virtual CandidateList apply(const Instance& instance, CandidateList candidates) const = 0;
};

}  // namespace lexgrid
