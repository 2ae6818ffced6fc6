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

Linear load_linear(const Weights& weights, const std::string& name, std::int64_t inputs, std::int64_t outputs) {
  return {weights.load({name + ".weight"}, {outputs, inputs}), weights.load({name + ".bias"}, {outputs}),
          weights.placement()};
}

AttentionBlock load_attention(const TransformerConfig& config, const Weights& weights, std::size_t layer,
                              const AttentionNames& names) {
  const std::int64_t head_width = config.width / config.heads;
  const auto projection = [&](const std::string& part, bool into_heads) {
    const std::string name = name_in_layer(config, layer, part);
    if (!config.projections_by_head) return load_linear(weights, name, config.width, config.width);
    const at::Tensor matrix = weights.load({name}, {config.width, config.heads, head_width}).flatten(1);
    return Linear(into_heads ? matrix.t() : matrix, {}, weights.placement());
  };
  const auto bias = [&](const std::string& part) {
    return weights.load({name_in_layer(config, layer, part)}, {config.heads, head_width}).unsqueeze(1);
  };
  AttentionBlock block{.layer = layer,
                       .heads = config.heads,
                       .query = projection(names.query, true),
                       .key = projection(names.key, true),
                       .value = projection(names.value, true),
                       .output = projection(names.output, false),
                       .norm = LayerNorm(weights, name_in_layer(config, layer, names.norm), config)};
  if (config.position_encoding == PositionEncoding::relative) {
    block.distance = projection(names.distance, true);
    block.content_bias = bias(names.content_bias);
    block.distance_bias = bias(names.distance_bias);
  }
  return block;
}

/// Sines in the first half of a row and cosines in the second.
at::Tensor sinusoids(std::int64_t positions, std::int64_t width) {
  const std::int64_t half = (width + 1) / 2;
  std::vector<float> table;
  for (std::int64_t position = 0; position < positions; ++position) {
    for (std::int64_t column = 0; column < width; ++column) {
      const double exponent = 2 * static_cast<double>(column % half) / static_cast<double>(width);
      const double angle = static_cast<double>(position) / std::pow(10'000.0, exponent);
      table.push_back(static_cast<float>(column < half ? std::sin(angle) : std::cos(angle)));
    }
  }
  return at::from_blob(table.data(), {positions, width}, at::kFloat).clone();
}

/// The tensor is undefined where positions are not added to the embeddings.
at::Tensor load_positions(const TransformerConfig& config, const Weights& weights) {
  if (config.names.positions.empty()) return {};
  const std::string name = config.names.positions + ".weight";
  if (config.position_encoding == PositionEncoding::sinusoidal && !weights.has(name))
    return sinusoids(config.positions, config.width).to(weights.placement().device);
  return weights.load({name}, {config.positions, config.width})
      .narrow(0, config.first_position, config.positions - config.first_position);
}

}  // namespace

TransformerLayer::TransformerLayer(const TransformerConfig& config, const Weights& weights, std::size_t number)
    : pre_norm_(config.pre_norm),
      activation_(config.activation),
      self_attention_(load_attention(config, weights, number, config.names.self_attention)),
      expand_(load_linear(weights, name_in_layer(config, number, config.names.feed_forward.expand), config.width,
                          config.inner_width)),
      contract_(load_linear(weights, name_in_layer(config, number, config.names.feed_forward.contract),
                            config.inner_width, config.width)),
      feed_forward_norm_(weights, name_in_layer(config, number, config.names.feed_forward.norm), config) {
  if (!config.names.cross_attention.query.empty())
    cross_attention_ = load_attention(config, weights, number, config.names.cross_attention);
}

const AttentionBlock& TransformerLayer::cross_attention() const {
  if (!cross_attention_) throw std::logic_error("this layer has no cross-attention");
  return *cross_attention_;
}

at::Tensor TransformerLayer::operator()(const at::Tensor& input, const std::vector<std::int64_t>& wanted,
                                        const Attend& attend_self, const Attend& attend_source) const {
  const auto before = [&](const LayerNorm& norm, const at::Tensor& rows) { return pre_norm_ ? norm(rows) : rows; };
  const auto after = [&](const LayerNorm& norm, const at::Tensor& rows) { return pre_norm_ ? rows : norm(rows); };
  const auto add_attention = [&](const AttentionBlock& block, const Attend& attend, const at::Tensor& rows,
                                 const at::Tensor& residual) {
    return after(block.norm, block.output.added_to(residual, attend(block, before(block.norm, rows))));
  };

  at::Tensor states =
      add_attention(self_attention_, attend_self, input, wanted.empty() ? input : rows_of(input, wanted));
  if (cross_attention_) states = add_attention(*cross_attention_, attend_source, states, states);
  states = contract_.added_to(states, expand_.activated(before(feed_forward_norm_, states), activation_));
  return after(feed_forward_norm_, states);
}

Transformer::Transformer(const TransformerConfig& config, const Weights& weights, at::Tensor words)
    : config_(config),
      words_(std::move(words)),
      positions_(load_positions(config, weights)),
      embedding_norm_(weights, config.names.embedding_norm, config),
      final_norm_(weights, config.names.final_norm, config) {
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
  return embedding_norm_(sum);
}

at::Tensor Transformer::operator()(const Tokens& tokens, const Attend& attend_self, const Attend& attend_source) const {
  at::Tensor states = embed(tokens);
  for (const TransformerLayer& layer : layers_) states = layer(states, {}, attend_self, attend_source);
  return final_norm_(states);
}

}  // namespace lexgrid
