#include "models/batches.h"

#include <algorithm>
#include <numeric>

namespace lexgrid {

std::vector<std::size_t> longest_first(std::size_t count, const std::function<std::size_t(std::size_t)>& size_at) {
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), size_at);
  return order;
}

void TokenBudget::for_each_batch(std::span<const MaskedSequence> sequences, const Work& work) {
  const auto order = longest_first(sequences.size(), [&](std::size_t place) { return sequences[place].ids.size(); });
  for_each_batch(order, [&](std::size_t place) -> const MaskedSequence& { return sequences[place]; }, work);
}

void TokenBudget::for_each_batch(std::span<const std::size_t> order, const SequenceAt& sequence_at, const Work& work) {
  while (!order.empty()) {
    const std::vector<MaskedSequence> batch = next_batch(order, sequence_at);
    try {
      work(batch, order.first(batch.size()));
      order = order.subspan(batch.size());
    } catch (const OutOfMemory&) {
      if (batch.size() == 1) throw;
      std::size_t tokens = 0;
      for (const MaskedSequence& sequence : batch) tokens += sequence.ids.size();
      tokens_ = tokens / 2;
    }
  }
}

std::vector<MaskedSequence> TokenBudget::next_batch(std::span<const std::size_t> waiting,
                                                    const SequenceAt& sequence_at) const {
  std::vector<MaskedSequence> batch;
  std::size_t tokens = 0;
  std::size_t longest = 0;
  for (const std::size_t place : waiting) {
    const MaskedSequence& sequence = sequence_at(place);
    tokens += sequence.ids.size();
    longest = std::max(longest, sequence.ids.size());
    // Padding may add a quarter to the budget.
    const bool fits = tokens <= tokens_ && (batch.size() + 1) * longest <= tokens_ + tokens_ / 4;
    if (!batch.empty() && (!fits || sequence.target.empty() != batch.front().target.empty())) break;
    batch.push_back(sequence);
  }
  return batch;
}

}  // namespace lexgrid
