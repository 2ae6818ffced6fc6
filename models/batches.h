#pragma once

#include "models/networks/backend.h"

namespace lexgrid {

/// The first sequences that are of one kind and fit in `most_tokens`, and one at least. Batches are not padded, so
/// sorting by length would gain nothing.
inline std::span<const MaskedSequence> next_batch(std::span<const MaskedSequence> waiting, std::size_t most_tokens) {
  std::size_t tokens = waiting.front().ids.size();
  std::size_t count = 1;
  for (; count < waiting.size(); ++count) {
    tokens += waiting[count].ids.size();
    if (tokens > most_tokens || waiting[count].target.empty() != waiting.front().target.empty()) break;
  }
  return waiting.first(count);
}

}  // namespace lexgrid
