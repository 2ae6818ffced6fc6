#include "models/networks/text_network.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <optional>
#include <utility>

#include <ATen/ops/empty.h>

#include "models/networks/layers/bidirectional.h"
#include "models/networks/layers/tensors.h"
#include "models/networks/layers/token_tree.h"
#include "models/networks/layers/transformer.h"

namespace lexgrid {
namespace {

class LogProbabilityRows : public NextTokens {
 public:
  explicit LogProbabilityRows(at::Tensor rows) : rows_(std::move(rows)) {}

  std::vector<std::vector<ScoredToken>> likeliest(std::size_t count, TokenSet among) const override {
    auto rows = inferring([&] { return best_tokens(among.empty() ? rows_ : restricted_to(among), count); });
    for (auto& row : rows) std::erase_if(row, [](ScoredToken token) { return std::isinf(token.score); });
    return rows;
  }

  std::vector<float> look_up(std::span<const Cell> cells) const override {
    std::vector<std::int64_t> places;
    for (const auto [row, token] : cells) places.push_back(static_cast<std::int64_t>(row) * rows_.size(1) + token);
    return inferring([&] { return to_vector(rows_of(rows_.flatten(), places)); });
  }

  std::vector<float> any_of(TokenSet tokens) const override {
    return inferring([&] { return to_vector(restricted_to(tokens).logsumexp(1)); });
  }

 private:
  at::Tensor restricted_to(TokenSet tokens) const {
    const at::Tensor is_member = at::empty({std::ssize(tokens)}, at::kBool);
    std::memcpy(is_member.data_ptr(), tokens.data(), tokens.size());
    return rows_.masked_fill(sent_to(rows_.device(), is_member).logical_not(), -std::numeric_limits<float>::infinity());
  }

  at::Tensor rows_;
};

/// It computes in fp32, whatever the precision of the layers.
struct TextHead {
  at::Tensor matrix;
  /// Undefined where there is none.
  at::Tensor bias;
  Placement placement;

  at::Tensor log_probabilities(const at::Tensor& states) const {
    if (states.size(0) == 0) return states.new_empty({0, matrix.size(0)});
    const at::Tensor logits = products_with(matrix, states, placement);
    return placement.widened(bias.defined() ? logits.add_(bias) : logits).log_softmax(1);
  }
};

class TreeDecoder : public Decoder {
 public:
  TreeDecoder(const Transformer& decoder, EncodedSources sources, const TextHead& head)
      : tree_(decoder, std::move(sources)), head_(head) {}

  std::unique_ptr<NextTokens> extend(std::span<const Node> nodes) override {
    auto next = inferring(
        [&] { return std::make_unique<LogProbabilityRows>(head_.log_probabilities(tree_.extend(size_, nodes))); });
    size_ += nodes.size();
    return next;
  }

  void keep_first(std::size_t count) override { size_ = std::min(size_, count); }

 private:
  TokenTree tree_;
  const TextHead& head_;
  std::size_t size_ = 0;
};

Transformer load_whole(const TransformerConfig& config, const Weights& weights, const at::Tensor& words) {
  Transformer transformer(config, weights, words);
  transformer.load_layers(weights, static_cast<std::size_t>(config.layers));
  return transformer;
}

TextHead load_text_head(const TextConfig& config, const Weights& weights, const at::Tensor& words) {
  TextHead head{.matrix = config.output_matrix.empty() ? words : weights.load({config.output_matrix}, words.sizes()),
                .placement = weights.placement()};
  if (weights.has(config.output_bias)) head.bias = weights.load({config.output_bias}, {1, config.vocabulary});
  return head;
}

class TextTransformer : public TextNetwork {
 public:
  TextTransformer(const TextConfig& config, const Weights& weights)
      : words_(weights.load(config.words, {config.vocabulary, config.decoder.width})),
        head_(load_text_head(config, weights, words_)),
        decoder_(load_whole(config.decoder, weights, words_)) {
    if (config.encoder) encoder_ = load_whole(*config.encoder, weights, words_);
  }

  std::unique_ptr<Decoder> start(std::span<const std::vector<TokenId>> sources) const override {
    return inferring([&] {
      return std::make_unique<TreeDecoder>(decoder_, encoder_ ? encode(*encoder_, sources) : EncodedSources(), head_);
    });
  }

 private:
  EncodedSources encode(const Transformer& encoder, std::span<const std::vector<TokenId>> sources) const {
    EncodedSources encoded;
    std::vector<MaskedSequence> batch;
    for (const std::vector<TokenId>& ids : sources) {
      batch.push_back({.ids = ids, .second_segment = ids.size(), .masks = ids.size()});
      encoded.starts.push_back(encoded.starts.back() + std::ssize(ids));
    }
    const at::Tensor states = bidirectional_states(encoder, batch, encoder.layers().size(), encoder.layers().size());
    const at::Tensor operand = decoder_.layers().front().cross_attention().key.operand(states);
    for (const TransformerLayer& layer : decoder_.layers()) {
      encoded.keys.push_back(layer.cross_attention().key(operand));
      encoded.values.push_back(layer.cross_attention().value(operand));
    }
    return encoded;
  }

  at::Tensor words_;
  TextHead head_;
  Transformer decoder_;
  std::optional<Transformer> encoder_;
};

}  // namespace

std::unique_ptr<TextNetwork> load_text_network(const TextConfig& config, const Checkpoint& checkpoint,
                                               const Placement& placement) {
  return std::make_unique<TextTransformer>(config, Weights(checkpoint, config.prefix, placement));
}

}  // namespace lexgrid
