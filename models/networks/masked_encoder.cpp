#include "models/networks/masked_encoder.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include <ATen/ops/linear.h>
#include <ATen/ops/tensor.h>
#include <c10/core/InferenceMode.h>

#include "models/networks/encoder_names.h"
#include "models/networks/layers.h"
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

Linear load_linear(const Weights& weights, const std::string& name, std::int64_t inputs, std::int64_t outputs) {
  return {weights.load({name + ".weight"}, {outputs, inputs}), weights.load({name + ".bias"}, {outputs})};
}

LayerNorm load_norm(const Weights& weights, const std::string& name, const EncoderConfig& config) {
  return {weights.load({name + ".weight", name + ".gamma"}, {config.width}),
          weights.load({name + ".bias", name + ".beta"}, {config.width}), config.norm_epsilon};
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

std::vector<std::vector<ScoredToken>> likeliest(const at::Tensor& logits, std::size_t count) {
  const std::int64_t kept = std::min(static_cast<std::int64_t>(count), logits.size(1));
  const auto [top_probabilities, top_ids] = logits.softmax(1).topk(kept, 1);
  const at::Tensor probabilities = top_probabilities.cpu();
  const at::Tensor ids = top_ids.cpu();
  const auto probability_at = probabilities.accessor<float, 2>();
  const auto id_at = ids.accessor<std::int64_t, 2>();

  std::vector<std::vector<ScoredToken>> rows(static_cast<std::size_t>(logits.size(0)));
  for (std::int64_t row = 0; row < logits.size(0); ++row) {
    auto& tokens = rows[static_cast<std::size_t>(row)];
    for (std::int64_t place = 0; place < kept; ++place) {
      const float probability = probability_at[row][place];
      if (std::isnan(probability)) throw std::runtime_error("the model's output is NaN; its weights are damaged");
      tokens.push_back({static_cast<TokenId>(id_at[row][place]), probability});
    }
    // topk leaves the order of ties open.
    std::ranges::sort(tokens, {}, [](ScoredToken token) { return std::pair(-token.probability, token.id); });
  }
  return rows;
}

class MaskedEncoder : public MaskedNetwork {
 public:
  MaskedEncoder(const EncoderConfig& config, const EncoderNames& names, const Weights& weights)
      : config_(config),
        head_(load_linear(weights, names.head, config.width, config.width)),
        head_norm_(load_norm(weights, names.head_norm, config)),
        embedding_norm_(load_norm(weights, "embeddings.LayerNorm", config)),
        positions_(weights.load({"embeddings.position_embeddings.weight"}, {config.positions, config.width})),
        output_bias_(weights.load(names.output_bias, {config.vocabulary})) {
    const std::vector shape{config.vocabulary, config.width};
    const std::string words = "embeddings.word_embeddings.weight";
    // A tied matrix is stored once, under either name.
    words_ = config.tied ? weights.load({words, names.output_matrix}, shape) : weights.load({words}, shape);
    output_matrix_ = config.tied ? words_ : weights.load({names.output_matrix}, shape);
    if (config.token_types > 0) {
      types_ = weights.load({"embeddings.token_type_embeddings.weight"}, {config.token_types, config.width});
    }
    for (std::int64_t number = 0; number < config.layers; ++number) {
      layers_.push_back(load_layer(weights, names, config, number));
    }
  }

  std::vector<std::vector<ScoredToken>> predict(std::span<const MaskedSequence> batch,
                                                std::size_t count) const override {
    const c10::InferenceMode inference;
    const PackedBatch packed = pack(batch, config_);
    Packed states{embed(packed), packed.lengths};
    for (const EncoderLayer& layer : std::span(layers_).first(layers_.size() - 1)) states.rows = layer(states, states);

    // Only the masks' states reach the head, so the last layer computes no others.
    const std::vector<std::int64_t> one_each(batch.size(), 1);
    const at::Tensor masks = layers_.back()(states, {rows_of(states.rows, packed.masks), one_each});
    const auto head_activation =
        config_.family == EncoderConfig::Family::roberta ? EncoderConfig::Activation::gelu : config_.activation;
    return likeliest(at::linear(head_norm_(head_.activated(masks, head_activation)), output_matrix_, output_bias_),
                     count);
  }

 private:
  static at::Tensor rows_of(const at::Tensor& matrix, const std::vector<std::int64_t>& rows) {
    return matrix.index_select(0, at::tensor(rows, at::kLong).to(matrix.device()));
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
                                                   c10::Device device) {
  const c10::InferenceMode inference;
  const EncoderNames names = encoder_names(config.family);
  return std::make_unique<MaskedEncoder>(config, names, Weights(checkpoint, names.prefix, device));
}

}  // namespace lexgrid
