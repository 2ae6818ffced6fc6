#pragma once

#include <algorithm>

#include "models/networks/backend.h"

namespace lexgrid {

/// How many tokens a batch may have. It halves, for good, each time that memory runs out.
class TokenBudget {
 public:
  explicit TokenBudget(std::size_t tokens) : tokens_(tokens) {}

  /// Gives `work` all the sequences, in order, a batch at a time. Work that throws OutOfMemory must have changed
  /// nothing. Batches are not padded, so sorting by length would gain nothing.
  void for_each_batch(std::span<const MaskedSequence> waiting,
                      const std::function<void(std::span<const MaskedSequence>)>& work) {
    while (!waiting.empty()) {
      const auto [batch, tokens] = next_batch(waiting);
      try {
        work(batch);
        waiting = waiting.subspan(batch.size());
      } catch (const OutOfMemory&) {
        if (batch.size() == 1) throw;
        tokens_ = tokens / 2;
      }
    }
  }

 private:
  /// The first sequences that are of one kind and fit, one at least, and their tokens.
  std::pair<std::span<const MaskedSequence>, std::size_t> next_batch(std::span<const MaskedSequence> waiting) const {
    std::size_t tokens = waiting.front().ids.size();
    std::size_t count = 1;
    for (; count < waiting.size() && tokens + waiting[count].ids.size() <= tokens_; ++count) {
      if (waiting[count].target.empty() != waiting.front().target.empty()) break;
      tokens += waiting[count].ids.size();
    }
    return {waiting.first(count), tokens};
  }

  std::size_t tokens_;
};

}  // namespace lexgrid
