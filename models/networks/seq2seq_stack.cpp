#include "models/networks/seq2seq_stack.h"

#include <cmath>

#include <ATen/ops/from_blob.h>

namespace lexgrid {
namespace {

constexpr double norm_epsilon = 1e-5;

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

at::Tensor load_positions(const Weights& weights, const std::string& name, const Seq2SeqConfig& config) {
  if (config.family == Seq2SeqConfig::Family::bart) {
    constexpr std::int64_t unused = 2;
    return weights.load({name}, {config.positions + unused, config.width}).narrow(0, unused, config.positions);
  }
  return weights.has(name) ? weights.load({name}, {config.positions, config.width})
                           : sinusoids(config.positions, config.width).to(weights.placement().device);
}

AttentionBlock load_attention(const Weights& weights, const std::string& name, std::int64_t width) {
  return {load_linear(weights, name + ".q_proj", width, width), load_linear(weights, name + ".k_proj", width, width),
          load_linear(weights, name + ".v_proj", width, width), load_linear(weights, name + ".out_proj", width, width),
          load_norm(weights, name + "_layer_norm", width, norm_epsilon)};
}

}  // namespace

Seq2SeqStack::Seq2SeqStack(const Seq2SeqConfig& config, Side side, const Weights& weights, at::Tensor words)
    : config_(config), words_(std::move(words)) {
  const bool decoder = side == Side::decoder;
  const std::string name = decoder ? "decoder." : "encoder.";
  const auto& sizes = decoder ? config.decoder : config.encoder;
  const bool bart = config.family == Seq2SeqConfig::Family::bart;
  positions_ = load_positions(weights, name + "embed_positions.weight", config);
  norm_ = load_norm(weights, name + (bart ? "layernorm_embedding" : "layer_norm"), config.width, norm_epsilon);
  for (std::int64_t number = 0; number < sizes.layers; ++number) {
    const std::string layer = name + "layers." + std::to_string(number) + '.';
    layers_.push_back({load_attention(weights, layer + "self_attn", config.width), std::nullopt,
                       load_linear(weights, layer + "fc1", config.width, sizes.inner_width),
                       load_linear(weights, layer + "fc2", sizes.inner_width, config.width),
                       load_norm(weights, layer + "final_layer_norm", config.width, norm_epsilon)});
    if (decoder) layers_.back().source = load_attention(weights, layer + "encoder_attn", config.width);
  }
}

at::Tensor Seq2SeqStack::operator()(const std::vector<std::int64_t>& ids, const std::vector<std::int64_t>& positions,
                                    const Attend& attend_own, const Attend& attend_source) const {
  const bool norm_first = config_.family == Seq2SeqConfig::Family::pegasus;
  at::Tensor states = rows_of(words_, ids);
  if (config_.scaled_embeddings) states.mul_(std::sqrt(static_cast<double>(config_.width)));
  states.add_(rows_of(positions_, positions));
  if (!norm_first) states = norm_(states);

  const auto add_block = [&](const LayerNorm& norm, const auto& block) {
    states = norm_first ? block(norm(states)).add_(states) : norm(block(states).add_(states));
  };
  for (std::size_t number = 0; number < layers_.size(); ++number) {
    const Seq2SeqLayer& layer = layers_[number];
    const auto add_attention = [&](const AttentionBlock& block, const Attend& attend) {
      add_block(block.norm, [&](const at::Tensor& rows) { return block.output(attend(number, block, rows)); });
    };
    add_attention(layer.own, attend_own);
    if (layer.source) add_attention(*layer.source, attend_source);
    add_block(layer.norm,
              [&](const at::Tensor& rows) { return layer.contract(layer.expand.activated(rows, config_.activation)); });
  }
  return norm_first ? norm_(states) : states;
}

}  // namespace lexgrid
