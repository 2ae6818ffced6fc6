#include "models/networks/slot_network.h"

#include <limits>

#include "models/networks/layers.h"

namespace lexgrid {

std::vector<std::vector<ScoredToken>> SlotNetwork::predict(std::span<const MaskedSequence> batch,
                                                           std::size_t count) const {
  return inferring([&] { return best_tokens(placement_.widened(logits(batch)).softmax(1), count); });
}

std::vector<std::vector<ScoredToken>> SlotNetwork::predict_injected(std::span<const MaskedSequence> batch,
                                                                    std::span<const std::int64_t> words,
                                                                    std::size_t count) const {
  return inferring([&] {
    std::vector<double> temperatures;
    for (const MaskedSequence& sequence : batch) temperatures.push_back(sequence.temperature);
    // In doubles, since a low temperature leaves most probabilities too small for a float.
    const at::Tensor similarities = similarities_to_targets(batch).to(at::kDouble);
    const at::Device device = similarities.device();
    const at::Tensor scores = logits(batch) + similarities / at::tensor(temperatures).to(device).unsqueeze(1);

    const at::Tensor word_of = at::tensor(at::IntArrayRef(words.data(), words.size())).to(device);
    const at::Tensor shares = scores.masked_fill(word_of < 0, -std::numeric_limits<double>::infinity()).softmax(1);
    const at::Tensor by_word = at::zeros_like(shares).index_add_(1, word_of.clamp_min(0), shares);
    return best_tokens(by_word.log_().to(at::kFloat), count);
  });
}

std::vector<float> SlotNetwork::logits_at_slots(std::span<const MaskedSequence> batch) const {
  return inferring([&] { return to_vector(logits(batch)); });
}

std::vector<float> SlotNetwork::losses(std::span<const MaskedSequence> batch,
                                       std::span<const std::vector<TokenId>> truths) const {
  return inferring([&] {
    const at::Tensor scores = placement_.widened(logits(batch)).log_softmax(1);
    std::vector<std::int64_t> places;
    for (std::int64_t row = 0; row < scores.size(0); ++row) {
      for (const TokenId truth : truths[static_cast<std::size_t>(row)]) places.push_back(row * scores.size(1) + truth);
    }
    return to_vector(-rows_of(scores.flatten(), places));
  });
}

std::vector<float> SlotNetwork::states(std::span<const MaskedSequence> batch, std::size_t first_layer,
                                       std::size_t last_layer) const {
  return inferring([&] { return to_vector(mean_states(batch, first_layer, last_layer)); });
}

at::Tensor SlotNetwork::products_with_targets(const at::Tensor& embeddings,
                                              std::span<const MaskedSequence> batch) const {
  std::vector<at::Tensor> targets;
  for (const MaskedSequence& sequence : batch) {
    targets.push_back(placement_.widened(rows_of(embeddings, {sequence.target.begin(), sequence.target.end()}))
                          .mean(0)
                          .to(at::kFloat));
  }
  return products_with(embeddings, at::stack(targets), placement_);
}

}  // namespace lexgrid
