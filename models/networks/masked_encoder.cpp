#include "models/networks/masked_encoder.h"

#include "models/networks/encoder_names.h"
#include "models/networks/layers.h"
#include "models/networks/slot_network.h"
#include "models/networks/weights.h"

namespace lexgrid {
namespace {

/// One entry a token, except `lengths` and `masks`, which have one a sequence.
struct PackedBatch {
  std::vector<std::int64_t> ids;
  std::vector<std::int64_t> positions;
  std::vector<std::int64_t> types;
  std::vector<std::int64_t> lengths;
  std::vector<std::int64_t> masks;
};

PackedBatch pack(std::span<const MaskedSequence> batch, const EncoderConfig& config) {
  PackedBatch packed;
  for (const MaskedSequence& sequence : batch) {
    packed.masks.push_back(static_cast<std::int64_t>(packed.ids.size() + sequence.mask));
    packed.lengths.push_back(std::ssize(sequence.ids));
    for (std::size_t place = 0; place < sequence.ids.size(); ++place) {
      packed.ids.push_back(sequence.ids[place]);
      packed.positions.push_back(config.first_position + static_cast<std::int64_t>(place));
      packed.types.push_back(place >= sequence.second_segment && config.token_types > 1 ? 1 : 0);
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
  MaskedEncoder(const EncoderConfig& config, const EncoderNames& names, const Weights& weights)
      : SlotNetwork(weights.placement()),
        config_(config),
        head_(weights.load({names.head + std::string(".weight")}, {config.width, config.width}),
              weights.load({names.head + std::string(".bias")}, {config.width}), weights.placement().in_fp32()),
        head_norm_(load_norm(weights, names.head_norm, config)),
        embedding_norm_(load_norm(weights, "embeddings.LayerNorm", config)),
        positions_(weights.load({"embeddings.position_embeddings.weight"}, {config.positions, config.width})),
        output_bias_(weights.load(names.output_bias, {config.vocabulary})) {
    words_ = load_word_embeddings(weights, config);
    output_matrix_ = config.tied ? words_ : weights.load({names.output_matrix}, words_.sizes());
    if (config.token_types > 0) {
      types_ = weights.load({"embeddings.token_type_embeddings.weight"}, {config.token_types, config.width});
    }
    for (std::int64_t number = 0; number < config.layers; ++number) {
      layers_.push_back(load_layer(weights, names, config, number));
    }
  }

 private:
  at::Tensor mean_states(std::span<const MaskedSequence> batch, std::size_t first_layer) const override {
    const PackedBatch packed = pack(batch, config_);
    Packed states{embed(packed), packed.lengths};
    const at::Tensor sum = states.rows.new_zeros(states.rows.sizes());
    for (std::size_t number = 1; number <= layers_.size(); ++number) {
      states.rows = layers_[number - 1](states, states);
      if (number >= first_layer) sum.add_(states.rows);
    }
    return sum.div_(static_cast<double>(layers_.size() + 1 - first_layer));
  }

  at::Tensor logits(std::span<const MaskedSequence> batch) const override {
    const PackedBatch packed = pack(batch, config_);
    Packed states{embed(packed), packed.lengths};
    for (const EncoderLayer& layer : std::span(layers_).first(layers_.size() - 1)) states.rows = layer(states, states);

    // Only the masks' states reach the head, so the last layer computes no others.
    const std::vector<std::int64_t> one_each(batch.size(), 1);
    const at::Tensor masks = layers_.back()(states, {rows_of(states.rows, packed.masks), one_each});
    const auto activation = config_.family == EncoderConfig::Family::roberta ? Activation::gelu : config_.activation;
    return products_with(output_matrix_, head_norm_(head_.activated(masks, activation)), placement())
        .add_(output_bias_);
  }

  at::Tensor similarities_to_targets(std::span<const MaskedSequence> batch) const override {
    if (config_.family != EncoderConfig::Family::roberta) return products_with_targets(words_, batch);
    // LexSubGen takes cosines of the output rows for RoBERTa, whose target is one piece.
    const at::Tensor lengths = output_matrix_.norm(2, 1).clamp_min_(1e-12);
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
  Linear head_;
  LayerNorm head_norm_;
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
  return std::make_unique<MaskedEncoder>(config, names, Weights(checkpoint, names.prefix, placement));
}

std::vector<float> read_word_embeddings(const EncoderConfig& config, const Checkpoint& checkpoint) {
  const EncoderNames names = encoder_names(config.family);
  return to_vector(load_word_embeddings(Weights(checkpoint, names.prefix, {}), config));
}

}  // namespace lexgrid
