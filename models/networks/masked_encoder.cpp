#include "models/networks/masked_encoder.h"

#include <array>
#include <map>

#include <ATen/ops/cat.h>
#include <ATen/ops/from_blob.h>

#include "models/networks/encoder_names.h"
#include "models/networks/layers.h"
#include "models/networks/slot_network.h"
#include "models/networks/weights.h"

namespace lexgrid {
namespace {

struct PackedBatch {
  // For each distinct token. Sentences that differ in one word share most of theirs.
  std::vector<std::int64_t> ids;
  std::vector<std::int64_t> positions;
  std::vector<std::int64_t> types;
  /// For each row, its distinct token.
  std::vector<std::int64_t> places;
  /// The rows of the slots.
  std::vector<std::int64_t> masks;
  // For each sequence.
  std::vector<std::int64_t> lengths;
  std::vector<std::int64_t> mask_counts;
};

PackedBatch pack(std::span<const MaskedSequence> batch, const EncoderConfig& config) {
  PackedBatch packed;
  std::map<std::array<std::int64_t, 3>, std::int64_t> distinct;
  for (const MaskedSequence& sequence : batch) {
    for (std::size_t mask = 0; mask < sequence.masks; ++mask)
      packed.masks.push_back(static_cast<std::int64_t>(packed.places.size() + sequence.mask + mask));
    packed.mask_counts.push_back(static_cast<std::int64_t>(sequence.masks));
    packed.lengths.push_back(std::ssize(sequence.ids));
    for (std::size_t place = 0; place < sequence.ids.size(); ++place) {
      const std::int64_t position = config.first_position + static_cast<std::int64_t>(place);
      const std::int64_t type = place >= sequence.second_segment && config.token_types > 1 ? 1 : 0;
      const auto [token, is_new] = distinct.try_emplace({sequence.ids[place], position, type}, std::ssize(distinct));
      packed.places.push_back(token->second);
      if (!is_new) continue;
      packed.ids.push_back(sequence.ids[place]);
      packed.positions.push_back(position);
      packed.types.push_back(type);
    }
  }
  return packed;
}

LayerNorm load_norm(const Weights& weights, const std::string& name, const EncoderConfig& config) {
  return lexgrid::load_norm(weights, name, config.width, config.norm_epsilon);
}

EncoderLayer load_layer(const Weights& weights, const EncoderNames& names, const EncoderConfig& config,
                        std::int64_t number) {
  const std::string layer = names.layer + std::to_string(number) + '.';
  const std::int64_t width = config.width;
  return {.heads = config.heads,
          .activation = config.activation,
          .query = load_linear(weights, layer + names.query, width, width),
          .key = load_linear(weights, layer + names.key, width, width),
          .value = load_linear(weights, layer + names.value, width, width),
          .attention_output = load_linear(weights, layer + names.attention_output, width, width),
          .attention_norm = load_norm(weights, layer + names.attention_norm, config),
          .expand = load_linear(weights, layer + names.expand, width, config.inner_width),
          .contract = load_linear(weights, layer + names.contract, config.inner_width, width),
          .output_norm = load_norm(weights, layer + names.output_norm, config)};
}

class MaskedEncoder : public SlotNetwork {
 public:
  MaskedEncoder(const EncoderConfig& config, const Weights& weights)
      : SlotNetwork(weights.placement()),
        config_(config),
        embedding_norm_(load_norm(weights, "embeddings.LayerNorm", config)),
        positions_(weights.load({"embeddings.position_embeddings.weight"}, {config.positions, config.width})) {
    words_ = load_word_embeddings(weights, config);
    if (config.token_types > 0) {
      types_ = weights.load({"embeddings.token_type_embeddings.weight"}, {config.token_types, config.width});
    }
  }

  void load(const Checkpoint& checkpoint, EncoderParts parts) override {
    const EncoderNames names = encoder_names(config_.family);
    const Weights weights(checkpoint, names.prefix, placement());
    inferring([&] {
      if (parts.head && !head_) {
        head_ =
            std::make_unique<Head>(Linear(weights.load({names.head + ".weight"}, {config_.width, config_.width}),
                                          weights.load({names.head + ".bias"}, {config_.width}), placement().in_fp32()),
                                   load_norm(weights, names.head_norm, config_));
        output_matrix_ = config_.tied ? words_ : weights.load({names.output_matrix}, words_.sizes());
        output_bias_ = weights.load(names.output_bias, {config_.vocabulary});
      }
      while (layers_.size() < parts.layers && std::ssize(layers_) < config_.layers)
        layers_.push_back(load_layer(weights, names, config_, std::ssize(layers_)));
    });
  }

  std::vector<float> read_slots(std::span<const MaskedSequence> batch) const override {
    return inferring([&] {
      const at::Tensor states = slot_states(batch);
      const at::Tensor divisors = placement().widened(logits_of(states)).logsumexp(1, true).to(at::kFloat);
      return to_vector(at::cat({states.to(at::kFloat), divisors}, 1));
    });
  }

  std::vector<float> log_probabilities(std::span<float> slots, std::span<const TokenId> tokens) const override {
    return inferring([&] {
      const std::int64_t width = config_.width;
      const at::Tensor rows = at::from_blob(slots.data(), {std::ssize(slots) / (width + 1), width + 1}, at::kFloat)
                                  .to(output_bias_.device());
      const std::vector<std::int64_t> ids(tokens.begin(), tokens.end());
      const at::Tensor products = products_with(rows_of(output_matrix_, ids), rows.narrow(1, 0, width), placement());
      return to_vector(products.add_(rows_of(output_bias_, ids)).sub_(rows.narrow(1, width, 1)));
    });
  }

 private:
  struct Head {
    Linear dense;
    LayerNorm norm;
  };

  at::Tensor mean_states(std::span<const MaskedSequence> batch, std::size_t first_layer,
                         std::size_t last_layer) const override {
    const PackedBatch packed = pack(batch, config_);
    const at::Tensor sum = words_.new_zeros({std::ssize(packed.masks), config_.width});
    sum.add_(last_states(packed, last_layer, [&](std::size_t layer, const at::Tensor& rows) {
      if (layer >= first_layer) sum.add_(rows_of(rows, packed.masks));
    }));
    return sum.div_(static_cast<double>(last_layer + 1 - first_layer));
  }

  at::Tensor logits(std::span<const MaskedSequence> batch) const override { return logits_of(slot_states(batch)); }

  at::Tensor logits_of(const at::Tensor& states) const {
    return products_with(output_matrix_, states, placement()).add_(output_bias_);
  }

  /// The last layer's output at the slots, which is all of it that is computed. `visit` gets that of each earlier one.
  at::Tensor last_states(const PackedBatch& packed, std::size_t layers,
                         const std::function<void(std::size_t layer, const at::Tensor& rows)>& visit) const {
    const at::Tensor tokens = embed(packed);
    Packed states{layers == 1 ? rows_of(tokens, packed.places) : at::Tensor(), packed.lengths};
    for (std::size_t number = 0; number + 1 < layers; ++number) {
      const EncoderLayer& layer = layers_[number];
      states.rows = number == 0 ? layer.of_repeated(tokens, packed.places, packed.lengths) : layer(states, states);
      visit(number + 1, states.rows);
    }
    return layers_[layers - 1](states, {rows_of(states.rows, packed.masks), packed.mask_counts});
  }

  at::Tensor slot_states(std::span<const MaskedSequence> batch) const {
    const at::Tensor masks = last_states(pack(batch, config_), layers_.size(), [](auto&&... /*earlier*/) {});
    const auto activation = config_.family == EncoderConfig::Family::roberta ? Activation::gelu : config_.activation;
    return head_->norm(head_->dense.activated(masks, activation));
  }

  at::Tensor similarities_to_targets(std::span<const MaskedSequence> batch) const override {
    if (config_.family != EncoderConfig::Family::roberta) return products_with_targets(words_, batch);
    // LexSubGen takes cosines of the output rows for RoBERTa, whose target is one piece.
    const at::Tensor lengths = output_matrix_.norm(2, 1, false, placement().is_exact ? at::kDouble : at::kFloat)
                                   .to(at::kFloat)
                                   .clamp_min_(1e-12);
    std::vector<std::int64_t> targets;
    for (const MaskedSequence& sequence : batch) targets.push_back(sequence.target.front());
    return products_with_targets(output_matrix_, batch) / at::outer(rows_of(lengths, targets), lengths);
  }

  at::Tensor embed(const PackedBatch& batch) const {
    const at::Tensor sum = rows_of(words_, batch.ids);
    if (types_.defined()) sum.add_(rows_of(types_, batch.types));
    return embedding_norm_(sum.add_(rows_of(positions_, batch.positions)));
  }

  EncoderConfig config_;
  std::unique_ptr<Head> head_;
  LayerNorm embedding_norm_;
  at::Tensor positions_;
  at::Tensor output_bias_;
  at::Tensor words_;
  at::Tensor output_matrix_;
  at::Tensor types_;
  std::vector<EncoderLayer> layers_;
};

}  // namespace

std::unique_ptr<MaskedNetwork> load_masked_encoder(const EncoderConfig& config, const Checkpoint& checkpoint,
                                                   const Placement& placement) {
  const EncoderNames names = encoder_names(config.family);
  return std::make_unique<MaskedEncoder>(config, Weights(checkpoint, names.prefix, placement));
}

std::vector<float> read_word_embeddings(const EncoderConfig& config, const Checkpoint& checkpoint) {
  const EncoderNames names = encoder_names(config.family);
  return to_vector(load_word_embeddings(Weights(checkpoint, names.prefix, {}), config));
}

}  // namespace lexgrid
