#include "models/networks/layers/token_tree.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "models/networks/layers/attention.h"
#include "models/networks/layers/tensors.h"

namespace lexgrid {
namespace {

/// Takes the same rows from each layer's matrix, without a copy where they are consecutive.
class RowChoice {
 public:
  RowChoice() = default;
  RowChoice(const std::vector<std::int64_t>& rows, at::Device device) : first_(rows.front()), count_(std::ssize(rows)) {
    const auto is_gap = [](std::int64_t row, std::int64_t next) { return next != row + 1; };
    if (std::ranges::adjacent_find(rows, is_gap) != rows.end()) scattered_ = indices_on(device, rows);
  }

  at::Tensor from(const at::Tensor& matrix) const {
    return scattered_.defined() ? matrix.index_select(0, scattered_) : matrix.narrow(0, first_, count_);
  }

 private:
  std::int64_t first_ = 0;
  std::int64_t count_ = 0;
  at::Tensor scattered_;
};

}  // namespace

class TokenTree::View {
 public:
  /// `viewers` are the numbers of the nodes, of which there is at least one.
  View(const TokenTree& tree, std::span<const std::int64_t> viewers) : tree_(tree) {
    std::vector<std::int64_t> depths;
    for (const std::int64_t node : viewers) depths.push_back(tree.depths_[node]);
    const SlidingWindow& window = tree.decoder_.config().window;
    has_window_ = !window.layers.empty() && std::ranges::max(depths) > window.reach;
    while (!viewers.empty()) {
      const std::size_t source = tree.nodes_[viewers.front()].source;
      const auto end =
          std::ranges::find_if(viewers, [&](std::int64_t node) { return tree.nodes_[node].source != source; });
      add_source(source, {viewers.begin(), end});
      viewers = {end, viewers.end()};
    }

    const Transformer& decoder = tree.decoder_;
    const at::Device device = decoder.placement().device;
    rotations_ = decoder.rotations().at_places(indices_on(device, depths));
    seen_nodes_ = RowChoice(seen_, device);
    to_ancestors_ = {attention_pattern(decoder, std::move(whole_))};
    if (has_window_) to_ancestors_.near = attention_pattern(decoder, std::move(near_));
    if (crossing_.empty()) return;
    seen_source_rows_ = RowChoice(source_rows_, device);
    to_sources_ = attention_pattern(decoder, std::move(crossing_));
  }

  const Rotations& rotations() const { return rotations_; }

  /// `rows` are the viewers'. The tree must hold the layer's keys and values of all nodes.
  at::Tensor attend_self(const AttentionBlock& block, const at::Tensor& rows) const {
    return to_ancestors_(block, block.queries(rows, rotations_), seen_nodes_.from(tree_.keys_[block.layer]),
                         seen_nodes_.from(tree_.values_[block.layer]));
  }

  Attend attend_source() const {
    return [this](const AttentionBlock& block, const at::Tensor& rows) {
      return to_sources_(block.query(rows), seen_source_rows_.from(tree_.sources_.keys[block.layer]),
                         seen_source_rows_.from(tree_.sources_.values[block.layer]));
    };
  }

 private:
  /// Returns the nodes that any of the viewers sees, in their order. Branches that a search has left are not among
  /// them.
  std::vector<std::int64_t> ancestors_of(std::span<const std::int64_t> viewers) const {
    std::vector<bool> is_seen(tree_.nodes_.size());
    std::vector<std::int64_t> ancestors;
    for (std::int64_t node : viewers) {
      for (; node >= 0 && !is_seen[node]; node = tree_.nodes_[node].parent) {
        is_seen[node] = true;
        ancestors.push_back(node);
      }
    }
    std::ranges::sort(ancestors);
    return ancestors;
  }

  /// A row for each viewer, and a column for each of `ancestors`.
  std::vector<std::uint8_t> mask_of(std::span<const std::int64_t> viewers, std::span<const std::int64_t> ancestors,
                                    std::int64_t reach) const {
    std::vector<std::int64_t> columns(tree_.nodes_.size());
    for (std::int64_t column = 0; column < std::ssize(ancestors); ++column) columns[ancestors[column]] = column;
    std::vector<std::uint8_t> mask(viewers.size() * ancestors.size());
    std::uint8_t* row = mask.data();
    for (std::int64_t node : viewers) {
      for (std::int64_t distance = 0; node >= 0 && distance <= reach; ++distance, node = tree_.nodes_[node].parent)
        row[columns[node]] = 1;
      row += ancestors.size();
    }
    return mask;
  }

  void add_source(std::size_t source, std::span<const std::int64_t> viewers) {
    const TransformerConfig& config = tree_.decoder_.config();
    const std::vector<std::int64_t> ancestors = ancestors_of(viewers);
    seen_.insert(seen_.end(), ancestors.begin(), ancestors.end());
    const std::int64_t queries = std::ssize(viewers);
    whole_.push_back({queries, std::ssize(ancestors), mask_of(viewers, ancestors, config.positions)});
    if (has_window_)
      near_.push_back({queries, std::ssize(ancestors), mask_of(viewers, ancestors, config.window.reach)});
    if (tree_.sources_.keys.empty()) return;
    const std::vector<std::int64_t>& starts = tree_.sources_.starts;
    for (std::int64_t row = starts.at(source); row < starts.at(source + 1); ++row) source_rows_.push_back(row);
    crossing_.push_back({queries, starts[source + 1] - starts[source]});
  }

  const TokenTree& tree_;
  bool has_window_ = false;
  // Each source adds to these: the nodes and the encoded rows that its viewers see, and a sequence for each pattern.
  std::vector<std::int64_t> seen_;
  std::vector<std::int64_t> source_rows_;
  std::vector<AttendedSequence> whole_;
  std::vector<AttendedSequence> near_;
  std::vector<AttendedSequence> crossing_;

  Rotations rotations_;
  RowChoice seen_nodes_;
  RowChoice seen_source_rows_;
  WindowedAttention to_ancestors_;
  AttentionPattern to_sources_;
};

TokenTree::TokenTree(const Transformer& decoder, EncodedSources sources)
    : decoder_(decoder), sources_(std::move(sources)), keys_(decoder.layers().size()), values_(keys_.size()) {}

at::Tensor TokenTree::extend(std::size_t kept, std::span<const Decoder::Node> nodes) {
  nodes_.resize(kept);
  depths_.resize(kept);
  for (const Decoder::Node& node : nodes) {
    depths_.push_back(node.parent < 0 ? 0 : depths_.at(node.parent) + 1);
    nodes_.push_back(node);
    if (std::cmp_greater_equal(depths_.back(), decoder_.config().max_tokens()))
      throw std::logic_error("a branch is longer than the model can read");
  }
  return run_layers(nodes, static_cast<std::int64_t>(kept));
}

at::Tensor TokenTree::run_layers(std::span<const Decoder::Node> nodes, std::int64_t first) {
  Tokens tokens{.places = {depths_.begin() + first, depths_.end()}};
  std::vector<std::int64_t> all;
  std::vector<std::int64_t> asked;
  std::vector<std::int64_t> asked_places;
  for (std::int64_t row = 0; row < std::ssize(nodes); ++row) {
    tokens.ids.push_back(nodes[row].token);
    all.push_back(first + row);
    // The last layer must compute some row, so the newest stands in where none is asked about.
    if (!nodes[row].is_asked && (!asked.empty() || row + 1 < std::ssize(nodes))) continue;
    asked.push_back(first + row);
    asked_places.push_back(row);
  }
  const View of_all(*this, all);
  const View of_asked(*this, asked);
  const at::Tensor asked_rows = indices_on(decoder_.placement().device, asked_places);
  const auto remember = [&](const AttentionBlock& block, const at::Tensor& rows) {
    store(keys_[block.layer], first, block.keys(rows, of_all.rotations()));
    store(values_[block.layer], first, block.value(rows));
  };
  const Attend from_all = [&](const AttentionBlock& block, const at::Tensor& rows) {
    remember(block, rows);
    return of_all.attend_self(block, rows);
  };
  at::Tensor states = decoder_.embed(tokens);
  for (const TransformerLayer& layer : std::span(decoder_.layers()).first(keys_.size() - 1))
    states = layer(states, {}, from_all, of_all.attend_source());

  const Attend from_asked = [&](const AttentionBlock& block, const at::Tensor& rows) {
    remember(block, rows);
    return of_asked.attend_self(block, rows.index_select(0, asked_rows));
  };
  states = decoder_.layers().back()(states, asked_rows, from_asked, of_asked.attend_source());
  return decoder_.final_states(states).narrow(0, 0, std::ranges::count_if(nodes, &Decoder::Node::is_asked));
}

void TokenTree::store(at::Tensor& stored, std::int64_t first, const at::Tensor& rows) {
  const std::int64_t needed = first + rows.size(0);
  if (!stored.defined() || stored.size(0) < needed) {
    const at::Tensor larger = rows.new_empty({needed + needed / 4, rows.size(1)});
    if (first > 0) larger.narrow(0, 0, first).copy_(stored.narrow(0, 0, first));
    stored = larger;
  }
  stored.narrow(0, first, rows.size(0)).copy_(rows);
}

}  // namespace lexgrid
