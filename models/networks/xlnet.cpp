#include "models/networks/xlnet.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "models/networks/encoder_names.h"
#include "models/networks/layers.h"
#include "models/networks/slot_network.h"

namespace lexgrid {
namespace {

/// How some rows of one sequence see its tokens. Both tensors have a row for each of them and a column for each token.
struct Sight {
  /// The row of the encoded distances that holds each distance.
  at::Tensor distances;
  at::Tensor blocked;

  std::int64_t rows() const { return distances.size(0); }
  std::int64_t tokens() const { return distances.size(1); }
};

/// The sinusoids of the distances from 1 - `longest` to `longest` - 1.
at::Tensor encode_distances(std::int64_t longest, std::int64_t width, const Placement& placement) {
  const at::Tensor rates = 1 / at::pow(10000, placement.widened(at::arange(0, width, 2, at::kFloat)) / width);
  const at::Tensor angles = at::outer(at::arange(1 - longest, longest, rates.scalar_type()), rates);
  return at::cat({angles.sin(), angles.cos()}, 1).to(at::kFloat);
}

/// For the content stream's rows, then the query stream's one.
Sight sight_of(const MaskedSequence& sequence, std::int64_t longest, at::Device device) {
  const std::int64_t length = std::ssize(sequence.ids);
  const auto slot = static_cast<std::int64_t>(sequence.mask);
  const at::Tensor places = at::arange(length);
  const at::Tensor viewers = at::cat({places, places.narrow(0, slot, 1)});
  const at::Tensor blocked = at::zeros({length + 1, length}, at::kBool);
  blocked.select(1, slot).fill_(sequence.target.empty());
  blocked[slot][slot] = false;
  blocked[length][slot] = true;
  return {(viewers.unsqueeze(1) - places + (longest - 1)).to(device), blocked.to(device)};
}

class XlnetLayer {
 public:
  XlnetLayer(const Weights& weights, const std::string& name, const EncoderConfig& config)
      : config_(config),
        query_(per_head(weights, name + "rel_attn.q").t(), {}, weights.placement()),
        key_(per_head(weights, name + "rel_attn.k").t(), {}, weights.placement()),
        value_(per_head(weights, name + "rel_attn.v").t(), {}, weights.placement()),
        distance_(per_head(weights, name + "rel_attn.r").t(), {}, weights.placement()),
        output_(per_head(weights, name + "rel_attn.o"), {}, weights.placement()),
        content_bias_(head_bias(weights, name + "rel_attn.r_w_bias")),
        distance_bias_(head_bias(weights, name + "rel_attn.r_r_bias")),
        attention_norm_(load_norm(weights, name + "rel_attn.layer_norm", config.width, config.norm_epsilon)),
        expand_(load_linear(weights, name + "ff.layer_1", config.width, config.inner_width)),
        contract_(load_linear(weights, name + "ff.layer_2", config.inner_width, config.width)),
        output_norm_(load_norm(weights, name + "ff.layer_norm", config.width, config.norm_epsilon)) {}

  /// The layer's output at `rows`. They and `content` are packed as the sights say.
  at::Tensor operator()(const at::Tensor& rows, const at::Tensor& content, const at::Tensor& distances,
                        std::span<const Sight> sights) const {
    const at::Tensor states = attention_norm_(output_.added_to(rows, attend(rows, content, distances, sights)));
    return output_norm_(contract_.added_to(states, expand_.activated(states, config_.activation)));
  }

 private:
  at::Tensor per_head(const Weights& weights, const std::string& name) const {
    return weights.load({name}, {config_.width, config_.heads, config_.width / config_.heads}).flatten(1);
  }

  at::Tensor head_bias(const Weights& weights, const std::string& name) const {
    return weights.load({name}, {config_.heads, config_.width / config_.heads}).unsqueeze(1);
  }

  at::Tensor attend(const at::Tensor& rows, const at::Tensor& content, const at::Tensor& distances,
                    std::span<const Sight> sights) const {
    const std::int64_t heads = config_.heads;
    const Placement& placement = query_.placement();
    const at::Tensor queries = placement.widened(query_(rows));
    const at::Tensor keys = placement.widened(key_(content));
    const at::Tensor values = placement.widened(value_(content));
    const at::Tensor distance_keys =
        by_head(placement.widened(distance_(distances)), 0, distances.size(0), heads).transpose(2, 3);
    const double scale = 1 / std::sqrt(static_cast<double>(content_bias_.size(2)));

    at::Tensor attended = at::empty_like(rows);
    std::int64_t row = 0;
    std::int64_t token = 0;
    for (const Sight& sight : sights) {
      const at::Tensor query = by_head(queries, row, sight.rows(), heads);
      const at::Tensor by_distance =
          placement.multiplying([&] { return at::matmul(query + distance_bias_, distance_keys); })
              .gather(3, sight.distances.expand({1, heads, -1, -1}))
              .mul_(scale)
              .masked_fill_(sight.blocked, -std::numeric_limits<float>::infinity());
      by_head(attended, row, sight.rows(), heads)
          .copy_(at::scaled_dot_product_attention(query + content_bias_, by_head(keys, token, sight.tokens(), heads),
                                                  by_head(values, token, sight.tokens(), heads), by_distance));
      row += sight.rows();
      token += sight.tokens();
    }
    return attended;
  }

  EncoderConfig config_;
  Linear query_;
  Linear key_;
  Linear value_;
  Linear distance_;
  Linear output_;
  at::Tensor content_bias_;
  at::Tensor distance_bias_;
  LayerNorm attention_norm_;
  Linear expand_;
  Linear contract_;
  LayerNorm output_norm_;
};

class Xlnet : public SlotNetwork {
 public:
  Xlnet(const EncoderConfig& config, const EncoderNames& names, const Weights& weights)
      : SlotNetwork(weights.placement()),
        words_(load_word_embeddings(weights, config)),
        output_matrix_(config.tied ? words_ : weights.load({names.output_matrix}, words_.sizes())),
        output_bias_(weights.load(names.output_bias, {config.vocabulary})),
        first_query_(weights.load({"mask_emb"}, {1, 1, config.width}).flatten()) {
    for (std::int64_t number = 0; number < config.layers; ++number) {
      layers_.emplace_back(weights, names.layer + std::to_string(number) + '.', config);
    }
  }

  /// XLNet gives no states, so it is always loaded whole.
  void load(const Checkpoint& /*checkpoint*/, EncoderParts /*parts*/) override {}

 private:
  at::Tensor mean_states(std::span<const MaskedSequence> /*batch*/, std::size_t /*first_layer*/,
                         std::size_t /*last_layer*/) const override {
    throw std::runtime_error("XLNet serves as a generator only");
  }

  at::Tensor logits(std::span<const MaskedSequence> batch) const override {
    const std::int64_t longest = std::ssize(std::ranges::max(batch, {}, [](auto& one) { return one.ids.size(); }).ids);
    // Both streams share every weight, so each sequence's query is one more row after its content.
    std::vector<std::int64_t> ids;
    std::vector<std::int64_t> content_rows;
    std::vector<std::int64_t> query_rows;
    std::vector<Sight> sights;
    for (const MaskedSequence& sequence : batch) {
      for (const TokenId id : sequence.ids) {
        content_rows.push_back(std::ssize(ids));
        ids.push_back(id);
      }
      query_rows.push_back(std::ssize(ids));
      ids.push_back(0);
      sights.push_back(sight_of(sequence, longest, words_.device()));
    }
    at::Tensor rows = rows_of(words_, ids);
    for (const std::int64_t row : query_rows) rows[row] = first_query_;

    const at::Tensor distances = encode_distances(longest, words_.size(1), placement()).to(words_.device());
    for (const XlnetLayer& layer : std::span(layers_).first(layers_.size() - 1)) {
      rows = layer(rows, rows_of(rows, content_rows), distances, sights);
    }
    // Only the queries reach the head.
    for (Sight& sight : sights) sight = {sight.distances.narrow(0, -1, 1), sight.blocked.narrow(0, -1, 1)};
    const at::Tensor queries =
        layers_.back()(rows_of(rows, query_rows), rows_of(rows, content_rows), distances, sights);
    return products_with(output_matrix_, queries, placement()).add_(output_bias_);
  }

  at::Tensor similarities_to_targets(std::span<const MaskedSequence> batch) const override {
    return products_with_targets(words_, batch);
  }

  at::Tensor words_;
  at::Tensor output_matrix_;
  at::Tensor output_bias_;
  at::Tensor first_query_;
  std::vector<XlnetLayer> layers_;
};

}  // namespace

std::unique_ptr<MaskedNetwork> load_xlnet(const EncoderConfig& config, const Checkpoint& checkpoint,
                                          const Placement& placement) {
  const EncoderNames names = encoder_names(config.family);
  return std::make_unique<Xlnet>(config, names, Weights(checkpoint, names.prefix, placement));
}

}  // namespace lexgrid
