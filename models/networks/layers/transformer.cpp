#include "models/networks/layers/transformer.h"

#include <cmath>
#include <stdexcept>
#include <utility>

#include <ATen/ops/from_blob.h>
#include <malloc.h>

#include "models/networks/layers/tensors.h"

namespace lexgrid {
namespace {

std::string name_in_layer(const TransformerConfig& config, std::size_t layer, const std::string& part) {
  return config.names.layer + std::to_string(layer) + '.' + part;
}

/// A linear map, which may be one of several equal ones that are stored as one tensor.
struct StoredLinear {
  std::string name;
  std::int64_t inputs = 0;
  std::int64_t outputs = 0;
  bool has_bias = true;
  std::int64_t part = 0;
  std::int64_t parts = 1;

  Linear load(const Weights& weights) const {
    const auto own_rows = [&](const char* ending, at::IntArrayRef shape) {
      const at::Tensor whole = weights.load({name + ending}, shape);
      // A view would keep the whole tensor alive.
      return parts == 1 ? whole : whole.narrow(0, part * outputs, outputs).clone();
    };
    return {own_rows(".weight", {parts * outputs, inputs}),
            has_bias ? own_rows(".bias", {parts * outputs}) : at::Tensor(), weights.placement()};
  }
};

/// `part` is 0 for the gate and 1 for the expansion.
Linear load_expansion(const TransformerConfig& config, const Weights& weights, std::size_t layer, std::int64_t part) {
  const FeedForwardNames& names = config.names.feed_forward;
  const bool fused = names.gate == names.expand;
  return StoredLinear{name_in_layer(config, layer, part == 0 ? names.gate : names.expand),
                      config.width,
                      config.inner_width,
                      config.biases.feed_forward,
                      fused ? part : 0,
                      fused ? 2 : 1}
      .load(weights);
}

AttentionBlock load_attention(const TransformerConfig& config, const Weights& weights, std::size_t layer,
                              const AttentionNames& names) {
  const std::int64_t head_width = config.head_width();
  const auto bare_tensor = [&](const std::string& part) {
    return weights.load({name_in_layer(config, layer, part)}, {config.width, config.heads, head_width}).flatten(1);
  };
  const auto into_heads = [&](const std::string& part, std::int64_t outputs, std::int64_t third) {
    if (config.projections_by_head) return Linear(bare_tensor(part).t(), {}, weights.placement());
    const bool fused = names.query == names.key;
    return StoredLinear{name_in_layer(config, layer, part), config.width,      outputs,
                        config.biases.query_key_value,      fused ? third : 0, fused ? 3 : 1}
        .load(weights);
  };
  const auto out_of_heads = [&] {
    if (config.projections_by_head) return Linear(bare_tensor(names.output), {}, weights.placement());
    return StoredLinear{name_in_layer(config, layer, names.output), config.query_width(), config.width,
                        config.biases.attention_output}
        .load(weights);
  };
  const auto norm = [&](const std::string& part, std::int64_t width) {
    return LayerNorm(weights, part.empty() ? "" : name_in_layer(config, layer, part), config, width);
  };
  const auto bias = [&](const std::string& part) {
    return weights.load({name_in_layer(config, layer, part)}, {config.heads, head_width})
        .unsqueeze(1)
        .to(weights.placement().activations());
  };
  AttentionBlock block{.layer = layer,
                       .heads = config.heads,
                       .query = into_heads(names.query, config.query_width(), 0),
                       .key = into_heads(names.key, config.key_width(), 1),
                       .value = into_heads(names.value, config.key_width(), 2),
                       .output = out_of_heads(),
                       .norm = norm(layer == 0 && config.skips_first_norm ? "" : names.norm, config.width),
                       .query_norm = norm(names.query_norm, head_width),
                       .key_norm = norm(names.key_norm, head_width),
                       .has_window = config.window.applies_to(layer)};
  if (config.position_encoding == PositionEncoding::relative) {
    block.distance = into_heads(names.distance, config.width, 0);
    block.content_bias = bias(names.content_bias);
    block.distance_bias = bias(names.distance_bias);
  }
  return block;
}

/// Sines in the first half of a row and cosines in the second.
at::Tensor sinusoids(const TransformerConfig& config) {
  const std::int64_t half = (config.width + 1) / 2;
  const bool as_fairseq = config.position_encoding == PositionEncoding::fairseq_sinusoidal;
  const auto steps = static_cast<double>(as_fairseq ? config.width - 2 : config.width);
  std::vector<float> table;
  for (std::int64_t position = config.first_position; position < config.positions; ++position) {
    for (std::int64_t column = 0; column < config.width; ++column) {
      const double exponent = 2 * static_cast<double>(column % half) / steps;
      const double angle = static_cast<double>(position) / std::pow(10'000.0, exponent);
      table.push_back(static_cast<float>(column < half ? std::sin(angle) : std::cos(angle)));
    }
  }
  return at::from_blob(table.data(), {config.positions - config.first_position, config.width}, at::kFloat).clone();
}

/// The tensor is undefined where positions are not added to the embeddings.
at::Tensor load_positions(const TransformerConfig& config, const Weights& weights) {
  if (config.names.positions.empty()) return {};
  const std::string name = config.names.positions + ".weight";
  if (config.position_encoding != PositionEncoding::learned && !weights.has(name))
    return sinusoids(config).to(weights.placement().device);
  return weights.load({name}, {config.positions, config.width})
      .narrow(0, config.first_position, config.positions - config.first_position);
}

}  // namespace

TransformerLayer::TransformerLayer(const TransformerConfig& config, const Weights& weights, std::size_t number)
    : pre_norm_(config.pre_norm),
      activation_(config.activation),
      self_attention_(load_attention(config, weights, number, config.names.self_attention)),
      expand_(load_expansion(config, weights, number, 1)),
      contract_(StoredLinear{name_in_layer(config, number, config.names.feed_forward.contract), config.inner_width,
                             config.width, config.biases.feed_forward}
                    .load(weights)),
      feed_forward_norm_(weights, name_in_layer(config, number, config.names.feed_forward.norm), config) {
  if (!config.names.feed_forward.gate.empty()) gate_ = load_expansion(config, weights, number, 0);
  if (!config.names.cross_attention.query.empty())
    cross_attention_ = load_attention(config, weights, number, config.names.cross_attention);
}

const AttentionBlock& TransformerLayer::cross_attention() const {
  if (!cross_attention_) throw std::logic_error("this layer has no cross-attention");
  return *cross_attention_;
}

at::Tensor TransformerLayer::operator()(const at::Tensor& input, const at::Tensor& wanted, const Attend& attend_self,
                                        const Attend& attend_source) const {
  const auto before = [&](const LayerNorm& norm, const at::Tensor& rows) { return pre_norm_ ? norm(rows) : rows; };
  const auto after = [&](const LayerNorm& norm, const at::Tensor& rows) { return pre_norm_ ? rows : norm(rows); };
  const auto add_attention = [&](const AttentionBlock& block, const Attend& attend, const at::Tensor& rows,
                                 const at::Tensor& residual) {
    const at::Tensor gathered = attend(block, block.query.operand(before(block.norm, rows)));
    return after(block.norm, block.output.added_to(residual, gathered));
  };

  at::Tensor states =
      add_attention(self_attention_, attend_self, input, wanted.defined() ? input.index_select(0, wanted) : input);
  if (cross_attention_) states = add_attention(*cross_attention_, attend_source, states, states);
  const at::Tensor rows = expand_.operand(before(feed_forward_norm_, states));
  const at::Tensor inner =
      gate_ ? gate_->activated(rows, activation_).mul_(expand_(rows)) : expand_.activated(rows, activation_);
  return after(feed_forward_norm_, contract_.added_to(states, inner));
}

Transformer::Transformer(const TransformerConfig& config, const Weights& weights, at::Tensor words)
    : config_(config),
      placement_(weights.placement()),
      words_(std::move(words)),
      positions_(load_positions(config, weights)),
      rotations_{Rotary(config.rotary, config.positions, placement_)},
      embedding_norm_(weights.in_fp32(), config.names.embedding_norm, config),
      final_norm_(weights.in_fp32(), config.names.final_norm, config) {
  const RotaryConfig& near = config.window.rotary;
  rotations_.near = near.rates.empty() ? rotations_.whole : Rotary(near, config.positions, placement_);
  if (config.token_types > 0)
    types_ = weights.load({config.names.token_types + ".weight"}, {config.token_types, config.width});
}

void Transformer::load_layers(const Weights& weights, std::size_t count) {
  while (layers_.size() < count && std::ssize(layers_) < config_.layers) {
    layers_.emplace_back(config_, weights, layers_.size());
    // The tensors that were read and then packed leave holes, which the heap would otherwise hold on to.
    malloc_trim(0);
  }
}

at::Tensor Transformer::embed(const Tokens& tokens) const {
  const at::Tensor sum = rows_of(words_, tokens.ids);
  if (config_.scaled_embeddings) sum.mul_(std::sqrt(static_cast<double>(config_.width)));
  if (types_.defined()) sum.add_(rows_of(types_, tokens.types));
  if (positions_.defined()) sum.add_(rows_of(positions_, tokens.places));
  return in_type(embedding_norm_(sum), placement_.activations());
}

at::Tensor Transformer::final_states(const at::Tensor& output) const {
  return final_norm_(in_type(output, at::kFloat));
}

}  // namespace lexgrid
