#include "models/networks/text_network.h"

#include <algorithm>
#include <cmath>

#include <ATen/ops/empty.h>
#include <ATen/ops/empty_like.h>
#include <ATen/ops/full.h>
#include <ATen/ops/scaled_dot_product_attention.h>
#include <ATen/ops/zeros.h>

#include "models/networks/layers/attention.h"
#include "models/networks/layers/tensors.h"
#include "models/networks/layers/transformer.h"

namespace lexgrid {
namespace {

struct Seq2SeqParts {
  Transformer encoder;
  Transformer decoder;
  Linear head;
};

/// Each is one sequence of the shape {1, heads, tokens, width of a head}.
struct KeysAndValues {
  at::Tensor keys;
  at::Tensor values;
};

/// Every token that a source's beams have had is a node of one tree. Its keys and values are stored once and never
/// moved, and a beam attends to its own ancestors through a mask.
struct Source {
  std::vector<std::int64_t> parents;
  /// The keys and values of the nodes, and those of the encoded source, for each layer.
  std::vector<KeysAndValues> own;
  std::vector<KeysAndValues> encoded;
};

/// The consecutive rows of one step that belong to one source.
struct Group {
  Source* source = nullptr;
  std::int64_t first_row = 0;
  std::int64_t rows = 0;
  at::Tensor mask;
};

class TreeDecoder : public Decoder {
 public:
  TreeDecoder(const Seq2SeqParts& parts, std::span<const std::vector<TokenId>> sources, std::size_t max_nodes)
      : parts_(parts), sources_(sources.size()) {
    Tokens tokens;
    std::vector<std::int64_t> lengths;
    for (const auto& source : sources) {
      tokens.ids.insert(tokens.ids.end(), source.begin(), source.end());
      for (std::int64_t place = 0; place < std::ssize(source); ++place) tokens.places.push_back(place);
      lengths.push_back(std::ssize(source));
    }
    const at::Tensor encoded = parts.encoder(tokens, within_sequences(lengths));

    const std::int64_t heads = parts.decoder.config().heads;
    const std::vector room{std::int64_t{1}, heads, static_cast<std::int64_t>(max_nodes),
                           parts.decoder.config().width / heads};
    for (const TransformerLayer& layer : parts.decoder.layers()) {
      const at::Tensor keys = layer.cross_attention().key(encoded);
      const at::Tensor values = layer.cross_attention().value(encoded);
      std::int64_t start = 0;
      for (std::size_t i = 0; i < sources_.size(); start += lengths[i++]) {
        sources_[i].encoded.push_back({by_head(keys, start, lengths[i], heads).contiguous(),
                                       by_head(values, start, lengths[i], heads).contiguous()});
        sources_[i].own.push_back({at::empty(room, keys.options()), at::empty(room, keys.options())});
      }
    }
  }

  std::vector<std::vector<ScoredToken>> step(std::span<const Node> nodes, std::size_t count) override {
    return inferring(
        [&] { return best_tokens(parts_.head.placement().widened(logits_after(nodes)).log_softmax(1), count); });
  }

 private:
  at::Tensor logits_after(std::span<const Node> nodes) {
    const std::vector<Group> groups = grow_trees(nodes);
    Tokens tokens{.places = std::vector(nodes.size(), position_++)};
    for (const Node& node : nodes) tokens.ids.push_back(node.token);
    const auto attend_self = [&](const AttentionBlock& block, const at::Tensor& rows) {
      const at::Tensor keys = block.key(rows);
      const at::Tensor values = block.value(rows);
      return attend_groups(groups, block.query(rows), true, [&](const Group& group) {
        const KeysAndValues& stored = group.source->own[block.layer];
        return KeysAndValues{append(stored.keys, keys, group), append(stored.values, values, group)};
      });
    };
    const auto attend_source = [&](const AttentionBlock& block, const at::Tensor& rows) {
      return attend_groups(groups, block.query(rows), false,
                           [&](const Group& group) { return group.source->encoded[block.layer]; });
    };
    return parts_.head(parts_.decoder(tokens, attend_self, attend_source));
  }

  std::vector<Group> grow_trees(std::span<const Node> nodes) {
    std::vector<Group> groups;
    std::int64_t row = 0;
    for (const Node& node : nodes) {
      Source* source = &sources_.at(node.source);
      if (groups.empty() || groups.back().source != source) groups.push_back({source, row, 0, {}});
      source->parents.push_back(node.parent);
      ++groups.back().rows;
      ++row;
    }
    for (Group& group : groups) group.mask = ancestors_mask(group);
    return groups;
  }

  static at::Tensor ancestors_mask(const Group& group) {
    const std::vector<std::int64_t>& parents = group.source->parents;
    const at::Tensor mask = at::full({group.rows, std::ssize(parents)}, -INFINITY, at::kFloat);
    auto cells = mask.accessor<float, 2>();
    for (std::int64_t row = 0; row < group.rows; ++row) {
      for (auto node = std::ssize(parents) - group.rows + row; node >= 0; node = parents.at(node)) cells[row][node] = 0;
    }
    return mask.to(group.source->own.front().keys.device());
  }

  /// Stores the group's rows as the newest nodes, and returns all nodes.
  static at::Tensor append(const at::Tensor& stored, const at::Tensor& rows, const Group& group) {
    const std::int64_t nodes = std::ssize(group.source->parents);
    stored.narrow(2, nodes - group.rows, group.rows).copy_(by_head(rows, group.first_row, group.rows, stored.size(1)));
    return stored.narrow(2, 0, nodes);
  }

  at::Tensor attend_groups(const std::vector<Group>& groups, const at::Tensor& queries, bool masked,
                           const std::function<KeysAndValues(const Group&)>& memory) const {
    const std::int64_t heads = parts_.decoder.config().heads;
    const Placement& placement = parts_.head.placement();
    at::Tensor output = at::empty_like(queries);
    for (const Group& group : groups) {
      const auto [keys, values] = memory(group);
      by_head(output, group.first_row, group.rows, heads)
          .copy_(at::scaled_dot_product_attention(
              placement.widened(by_head(queries, group.first_row, group.rows, heads)), placement.widened(keys),
              placement.widened(values), masked ? std::optional(placement.widened(group.mask)) : std::nullopt));
    }
    return output;
  }

  const Seq2SeqParts& parts_;
  std::vector<Source> sources_;
  std::int64_t position_ = 0;
};

Seq2SeqParts load_parts(const Seq2SeqConfig& config, const Weights& weights) {
  const at::Tensor words = weights.load(config.words, {config.vocabulary, config.encoder.width});
  const at::Tensor bias = weights.has(config.output_bias)
                              ? weights.load({config.output_bias}, {1, config.vocabulary}).squeeze(0)
                              : at::zeros({config.vocabulary}, words.options());
  const auto load_whole = [&](const TransformerConfig& side) {
    Transformer transformer(side, weights, words);
    transformer.load_layers(weights, static_cast<std::size_t>(side.layers));
    return transformer;
  };
  return {load_whole(config.encoder), load_whole(config.decoder), {words, bias, weights.placement().in_fp32()}};
}

class EncoderDecoder : public TextNetwork {
 public:
  explicit EncoderDecoder(Seq2SeqParts parts) : parts_(std::move(parts)) {}

  std::unique_ptr<Decoder> start(std::span<const std::vector<TokenId>> sources, std::size_t max_nodes) const override {
    return inferring([&] { return std::make_unique<TreeDecoder>(parts_, sources, max_nodes); });
  }

 private:
  Seq2SeqParts parts_;
};

}  // namespace

std::unique_ptr<TextNetwork> load_text_network(const Seq2SeqConfig& config, const Checkpoint& checkpoint,
                                               const Placement& placement) {
  return std::make_unique<EncoderDecoder>(load_parts(config, Weights(checkpoint, config.prefix, placement)));
}

}  // namespace lexgrid
