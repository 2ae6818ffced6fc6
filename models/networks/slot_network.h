#pragma once

#include <ATen/ATen.h>

#include "models/networks/placement.h"

namespace lexgrid {

/// What every masked network makes of its logits at the slot.
class SlotNetwork : public MaskedNetwork {
 public:
  explicit SlotNetwork(const Placement& placement) : placement_(placement) {}

  std::vector<std::vector<ScoredToken>> predict(std::span<const MaskedSequence> batch, std::size_t count) const final;
  std::vector<std::vector<ScoredToken>> predict_injected(std::span<const MaskedSequence> batch,
                                                         std::span<const std::int64_t> words,
                                                         std::size_t count) const final;
  std::vector<float> logits_at_slots(std::span<const MaskedSequence> batch) const final;
  std::vector<float> losses(std::span<const MaskedSequence> batch,
                            std::span<const std::vector<TokenId>> truths) const final;
  std::vector<float> states(std::span<const MaskedSequence> batch, std::size_t first_layer,
                            std::size_t last_layer) const final;

 protected:
  /// The product of each row of `embeddings` with the mean of each target's rows.
  at::Tensor products_with_targets(const at::Tensor& embeddings, std::span<const MaskedSequence> batch) const;
  const Placement& placement() const { return placement_; }

 private:
  virtual at::Tensor mean_states(std::span<const MaskedSequence> batch, std::size_t first_layer,
                                 std::size_t last_layer) const = 0;
  // Each gives a row for each sequence, and a column for each token.
  virtual at::Tensor logits(std::span<const MaskedSequence> batch) const = 0;
  virtual at::Tensor similarities_to_targets(std::span<const MaskedSequence> batch) const = 0;

  Placement placement_;
};

}  // namespace lexgrid
