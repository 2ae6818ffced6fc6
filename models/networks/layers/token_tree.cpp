#include "models/networks/layers/token_tree.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <ATen/ops/zeros.h>

#include "models/networks/layers/attention.h"
#include "models/networks/layers/tensors.h"

namespace lexgrid {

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

    const Placement& placement = tree.decoder_.placement();
    places_ = indices_on(placement.device, depths);
    seen_nodes_ = indices_on(placement.device, seen_);
    to_ancestors_ = {AttentionPattern(whole_, placement)};
    if (has_window_) to_ancestors_.near = AttentionPattern(near_, placement);
    if (crossing_.empty()) return;
    seen_source_rows_ = indices_on(placement.device, source_rows_);
    to_sources_ = AttentionPattern(crossing_, placement);
  }

  const at::Tensor& places() const { return places_; }

  /// `rows` are the viewers'. The tree must hold the layer's keys and values of all nodes.
  at::Tensor attend_self(const AttentionBlock& block, const at::Tensor& rows) const {
    return to_ancestors_(block, block.queries(rows, places_), tree_.keys_[block.layer].index_select(0, seen_nodes_),
                         tree_.values_[block.layer].index_select(0, seen_nodes_));
  }

  Attend attend_source() const {
    return [this](const AttentionBlock& block, const at::Tensor& rows) {
      const auto seen = [&](const RowsByLayer& all) {
        const at::Tensor& own = all[block.layer];
        return own.size(0) == seen_source_rows_.size(0) && std::ranges::is_sorted(source_rows_)
                   ? own
                   : own.index_select(0, seen_source_rows_);
      };
      return to_sources_(block.query(rows), seen(tree_.sources_.keys), seen(tree_.sources_.values), block.heads);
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
  at::Tensor mask_of(std::span<const std::int64_t> viewers, std::span<const std::int64_t> ancestors,
                     std::int64_t reach) const {
    std::vector<std::int64_t> columns(tree_.nodes_.size());
    for (std::int64_t column = 0; column < std::ssize(ancestors); ++column) columns[ancestors[column]] = column;
    at::Tensor mask = at::zeros({std::ssize(viewers), std::ssize(ancestors)}, at::kBool);
    bool* row = mask.data_ptr<bool>();
    for (std::int64_t node : viewers) {
      for (std::int64_t distance = 0; node >= 0 && distance <= reach; ++distance, node = tree_.nodes_[node].parent)
        row[columns[node]] = true;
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
  std::vector<AttentionPattern::Sequence> whole_;
  std::vector<AttentionPattern::Sequence> near_;
  std::vector<AttentionPattern::Sequence> crossing_;

  at::Tensor places_;
  at::Tensor seen_nodes_;
  at::Tensor seen_source_rows_;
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
  std::vector<std::int64_t> asked_rows;
  for (std::int64_t row = 0; row < std::ssize(nodes); ++row) {
    tokens.ids.push_back(nodes[row].token);
    all.push_back(first + row);
    // The last layer must compute some row, so the newest stands in where none is asked about.
    if (!nodes[row].is_asked && (!asked.empty() || row + 1 < std::ssize(nodes))) continue;
    asked.push_back(first + row);
    asked_rows.push_back(row);
  }
  const View of_all(*this, all);
  const auto remember = [&](const AttentionBlock& block, const at::Tensor& rows) {
    store(keys_[block.layer], first, block.keys(rows, of_all.places()));
    store(values_[block.layer], first, block.value(rows));
  };
  const Attend from_all = [&](const AttentionBlock& block, const at::Tensor& rows) {
    remember(block, rows);
    return of_all.attend_self(block, rows);
  };
  at::Tensor states = decoder_.embed(tokens);
  for (const TransformerLayer& layer : std::span(decoder_.layers()).first(keys_.size() - 1))
    states = layer(states, {}, from_all, of_all.attend_source());

  const View of_asked(*this, asked);
  const Attend from_asked = [&](const AttentionBlock& block, const at::Tensor& rows) {
    remember(block, rows);
    return of_asked.attend_self(block, rows_of(rows, asked_rows));
  };
  states = decoder_.layers().back()(states, asked_rows, from_asked, of_asked.attend_source());
  return decoder_.final_norm()(states).narrow(0, 0, std::ranges::count_if(nodes, &Decoder::Node::is_asked));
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
