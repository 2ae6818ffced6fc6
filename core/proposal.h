#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/candidate.h"

namespace lexgrid {

/// What a model was shown for one instance, and its answer.  All empty for an instance that it was not asked about.
struct Proposal {
  std::string prompt;
  std::vector<std::int32_t> token_ids;
  /// The prompt was cut to fit the model.
  bool shortened = false;
  /// Likeliest first, each with its "probability". Two tokens may spell the same word.
  CandidateList candidates;
  /// How many tokens the model makes of the target in its sentence. 0 where no model was asked.
  std::size_t target_pieces = 0;
  /// Of the words that it was asked to score beside its own, those that it could, each with its "probability".
  CandidateList scored;

  bool operator==(const Proposal&) const = default;
};

/// One model pass over a dataset, and how it was computed.
struct Generation {
  std::string key;
  std::string device;
  std::string backend;
  int threads = 0;
  double seconds = 0;
  /// One for each instance.
  std::vector<Proposal> proposals;
};

}  // namespace lexgrid
