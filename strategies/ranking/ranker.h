#pragma once

#include <span>

#include "core/candidate.h"
#include "core/instance.h"

namespace lexgrid {

/// Makes one list of one or more, one for each generator of the cell.
class Ranker {
 public:
  virtual ~Ranker() = default;

  /// Each candidate names its list in `generators`. No list repeats a word, nor may the result. Any may be empty.
  /// A ranker may drop words, and never adds one.
  virtual CandidateList rank(const Instance& instance, std::span<const CandidateList> lists) const = 0;
};

}  // namespace lexgrid
