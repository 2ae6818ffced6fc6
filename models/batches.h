#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "models/networks/backend.h"

namespace lexgrid {

/// The places below `count`, from that of the greatest size down. Places of one size keep their order.
std::vector<std::size_t> longest_first(std::size_t count, const std::function<std::size_t(std::size_t)>& size_at);

/// How many tokens a batch may have. It halves, for good, each time that memory runs out.
class TokenBudget {
 public:
  /// Gets a batch, and the place of each of its sequences. If it throws OutOfMemory, it must have changed nothing.
  using Work = std::function<void(std::span<const MaskedSequence> batch, std::span<const std::size_t> places)>;
  using SequenceAt = std::function<const MaskedSequence&(std::size_t place)>;

  explicit TokenBudget(std::size_t tokens) : tokens_(tokens) {}

  std::size_t tokens() const { return tokens_; }

  /// Gives `work` all the sequences, a batch at a time. They are sorted by length, since a GPU may have to pad them.
  void for_each_batch(std::span<const MaskedSequence> sequences, const Work& work);
  /// Likewise in an order of the caller's. It asks for a sequence only when that may go into the next batch.
  void for_each_batch(std::span<const std::size_t> order, const SequenceAt& sequence_at, const Work& work);

 private:
  /// The first sequences that are of one kind and fit, one at least.
  std::vector<MaskedSequence> next_batch(std::span<const std::size_t> waiting, const SequenceAt& sequence_at) const;

  std::size_t tokens_;
};

}  // namespace lexgrid
