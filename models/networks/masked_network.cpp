#include "models/networks/masked_network.h"

#include <cmath>
#include <limits>
#include <optional>

#include <ATen/ATen.h>

#include "models/networks/layers/bidirectional.h"
#include "models/networks/layers/tensors.h"
#include "models/networks/layers/transformer.h"
#include "models/networks/layers/two_stream.h"

namespace lexgrid {
namespace {

at::Tensor load_word_embeddings(const EncoderConfig& config, const Weights& weights) {
  // A tied matrix is stored once, under either name.
  std::vector<std::string> stored_as{config.words};
  if (config.tied) stored_as.push_back(config.head.matrix);
  return weights.load(stored_as, {config.vocabulary, config.width});
}

/// For each sequence, the mean of the matrix's rows for the pieces of its target.
at::Tensor mean_targets(const at::Tensor& matrix, std::span<const MaskedSequence> batch, const Placement& placement) {
  const auto most = std::ranges::max_element(batch, {}, [](auto& one) { return one.target.size(); })->target.size();
  std::vector<std::int64_t> pieces;
  for (const MaskedSequence& sequence : batch) {
    for (std::size_t i = 0; i < most; ++i) pieces.push_back(i < sequence.target.size() ? sequence.target[i] : -1);
  }
  const at::Tensor padded = indices_on(matrix.device(), pieces).view({std::ssize(batch), -1});
  const at::Tensor is_piece = padded.ge(0).unsqueeze(2);
  const at::Tensor rows = placement.widened(at::embedding(matrix, padded.clamp_min(0)));
  return rows.mul(is_piece).sum(1).div_(is_piece.sum(1)).to(at::kFloat);
}

/// It computes in fp32, whatever the precision of the layers.
struct OutputHead {
  OutputHead(const EncoderConfig& config, const Weights& weights, const at::Tensor& words)
      : norm(weights.in_fp32(), config.head.norm, config),
        matrix(config.tied ? words : weights.load({config.head.matrix}, words.sizes())),
        bias(config.head.bias.empty() ? words.new_zeros({config.vocabulary})
                                      : weights.load(config.head.bias, {config.vocabulary})) {
    if (config.head.dense.empty()) return;
    dense.emplace(
        weights.load({config.head.dense + ".weight"}, {config.width, config.width}),
        config.head.dense_has_bias ? weights.load({config.head.dense + ".bias"}, {config.width}) : at::Tensor(),
        weights.placement().in_fp32());
  }

  std::optional<Linear> dense;
  LayerNorm norm;
  at::Tensor matrix;
  at::Tensor bias;
};

class MaskedTransformer : public MaskedNetwork {
 public:
  MaskedTransformer(const EncoderConfig& config, const Weights& weights)
      : config_(config),
        placement_(weights.placement()),
        encoder_(config, weights, load_word_embeddings(config, weights)) {
    if (!config.query_stream.empty())
      first_query_ = weights.load({config.query_stream}, {1, 1, config.width}).flatten();
  }

  void load(const Checkpoint& checkpoint, EncoderParts parts) override {
    const Weights weights(checkpoint, config_.prefix, placement_);
    inferring([&] {
      if (parts.head && !head_) head_ = std::make_unique<OutputHead>(config_, weights, encoder_.words());
      encoder_.load_layers(weights, parts.layers);
    });
  }

  std::vector<std::vector<LikelyToken>> predict(std::span<const MaskedSequence> batch, std::size_t count,
                                                std::span<const std::int64_t> words) const override {
    const bool injected = !batch.front().target.empty();
    const auto rows = inferring([&] {
      return best_tokens(
          injected ? injected_log_probabilities(batch, words) : placement_.widened(logits(batch)).softmax(1), count);
    });
    std::vector<std::vector<LikelyToken>> predictions;
    for (const auto& row : rows) {
      auto& own = predictions.emplace_back();
      for (const auto [id, score] : row) {
        if (!std::isinf(score)) own.push_back({id, injected ? std::exp(double{score}) : score});
      }
    }
    return predictions;
  }

  std::vector<float> log_probabilities(std::span<const MaskedSequence> batch,
                                       std::span<const std::vector<TokenId>> tokens) const override {
    return inferring([&] {
      const at::Tensor scores = placement_.widened(logits(batch)).log_softmax(1);
      std::vector<std::int64_t> places;
      for (std::int64_t row = 0; row < scores.size(0); ++row) {
        for (const TokenId id : tokens[static_cast<std::size_t>(row)]) places.push_back(row * scores.size(1) + id);
      }
      return to_vector(rows_of(scores.flatten(), places));
    });
  }

  std::vector<float> hidden_states(std::span<const MaskedSequence> batch, std::size_t first_layer,
                                   std::size_t last_layer) const override {
    if (first_query_.defined()) throw std::runtime_error(config_.architecture + " serves as a generator only");
    return inferring([&] { return to_vector(bidirectional_states(encoder_, batch, first_layer, last_layer)); });
  }

  std::vector<float> distributions(std::span<const MaskedSequence> batch) const override {
    return inferring([&] {
      const at::Tensor states = head_states(batch);
      const at::Tensor divisors = placement_.widened(logits_of(states)).logsumexp(1, true).to(at::kFloat);
      return to_vector(at::cat({states.to(at::kFloat), divisors}, 1));
    });
  }

  std::vector<float> look_up(std::span<float> distributions, std::span<const TokenId> tokens) const override {
    return inferring([&] {
      const std::int64_t width = config_.width;
      const at::Tensor rows =
          at::from_blob(distributions.data(), {std::ssize(distributions) / (width + 1), width + 1}, at::kFloat)
              .to(head().bias.device());
      const std::vector<std::int64_t> ids(tokens.begin(), tokens.end());
      const at::Tensor products = products_with(rows_of(head().matrix, ids), rows.narrow(1, 0, width), placement_);
      return to_vector(products.add_(rows_of(head().bias, ids)).sub_(rows.narrow(1, width, 1)));
    });
  }

 private:
  const OutputHead& head() const {
    if (!head_ || std::ssize(encoder_.layers()) < config_.layers)
      throw std::logic_error("a network predicts only once all its parts are loaded");
    return *head_;
  }

  /// What the output matrix multiplies, with a row for each mask.
  at::Tensor head_states(std::span<const MaskedSequence> batch) const {
    const OutputHead& output = head();
    const std::size_t last = encoder_.layers().size();
    const at::Tensor states = first_query_.defined() ? two_stream_states(encoder_, first_query_, batch)
                                                     : bidirectional_states(encoder_, batch, last, last);
    return output.dense ? output.norm(output.dense->activated(states, config_.head.activation)) : states;
  }

  at::Tensor logits_of(const at::Tensor& states) const {
    return products_with(head().matrix, states, placement_).add_(head().bias);
  }

  at::Tensor logits(std::span<const MaskedSequence> batch) const { return logits_of(head_states(batch)); }

  /// A row for each sequence's target, and a column for each token.
  at::Tensor similarities_to_targets(std::span<const MaskedSequence> batch) const {
    const bool by_cosine = config_.prompts.injection.by_cosine;
    const at::Tensor& matrix = by_cosine ? head().matrix : encoder_.words();
    at::Tensor products = products_with(matrix, mean_targets(matrix, batch, placement_), placement_);
    if (!by_cosine) return products;
    std::vector<std::int64_t> first_pieces;
    for (const MaskedSequence& sequence : batch) first_pieces.push_back(sequence.target.front());
    const at::Tensor lengths =
        matrix.norm(2, 1, false, placement_.is_exact ? at::kDouble : at::kFloat).to(at::kFloat).clamp_min_(1e-12);
    return products / at::outer(rows_of(lengths, first_pieces), lengths);
  }

  at::Tensor injected_log_probabilities(std::span<const MaskedSequence> batch,
                                        std::span<const std::int64_t> words) const {
    std::vector<double> temperatures;
    for (const MaskedSequence& sequence : batch) temperatures.push_back(sequence.temperature);
    // This is in doubles, since a low temperature leaves most probabilities too small for a float.
    const at::Tensor similarities = similarities_to_targets(batch).to(at::kDouble);
    const at::Tensor divisors = sent_to(placement_.device, at::tensor(temperatures)).unsqueeze(1);
    const at::Tensor scores = logits(batch) + similarities / divisors;

    const at::Tensor word_of = indices_on(placement_.device, {words.begin(), words.end()});
    const at::Tensor shares = scores.masked_fill(word_of < 0, -std::numeric_limits<double>::infinity()).softmax(1);
    return at::zeros_like(shares).index_add_(1, word_of.clamp_min(0), shares).log_().to(at::kFloat);
  }

  EncoderConfig config_;
  Placement placement_;
  Transformer encoder_;
  /// It is defined for a model with a query stream.
  at::Tensor first_query_;
  std::unique_ptr<OutputHead> head_;
};

}  // namespace

std::unique_ptr<MaskedNetwork> load_masked_network(const EncoderConfig& config, const Checkpoint& checkpoint,
                                                   const Placement& placement) {
  return std::make_unique<MaskedTransformer>(config, Weights(checkpoint, config.prefix, placement));
}

std::vector<float> read_word_embeddings(const EncoderConfig& config, const Checkpoint& checkpoint) {
  return to_vector(load_word_embeddings(config, Weights(checkpoint, config.prefix, {})));
}

}  // namespace lexgrid
