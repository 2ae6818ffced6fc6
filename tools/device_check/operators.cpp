#include <algorithm>
#include <cstring>

#include <ATen/ops/tensor.h>
#include <torch/library.h>

#include "models/networks/backend.h"

// One network at a time, from the tensors of a transformers model.
namespace lexgrid {
namespace {

using Tensors = c10::Dict<std::string, at::Tensor>;
using Sizes = c10::Dict<std::string, std::int64_t>;
using Rows = std::vector<std::vector<std::int64_t>>;

class HeldCheckpoint : public Checkpoint {
 public:
  explicit HeldCheckpoint(const Tensors& tensors) : tensors_(tensors) {}

  std::optional<StoredTensor> find(const std::string& name) const override {
    if (!tensors_.contains(name)) return std::nullopt;
    return StoredTensor{.shape = tensors_.at(name).sizes().vec()};
  }

  void read(const std::string& name, std::span<char> buffer) const override {
    std::memcpy(buffer.data(), tensors_.at(name).contiguous().const_data_ptr<float>(), buffer.size());
  }

 private:
  const Tensors& tensors_;
};

std::unique_ptr<MaskedNetwork> masked_network;
std::unique_ptr<TextNetwork> text_network;

void load_encoder(const Tensors& tensors, const Sizes& sizes, double epsilon, std::string device,
                  std::string precision) {
  const EncoderConfig config{.family = static_cast<EncoderConfig::Family>(sizes.at("family")),
                             .layers = sizes.at("layers"),
                             .heads = sizes.at("heads"),
                             .width = sizes.at("width"),
                             .inner_width = sizes.at("inner_width"),
                             .vocabulary = sizes.at("vocabulary"),
                             .positions = sizes.at("positions"),
                             .first_position = sizes.at("first_position"),
                             .token_types = sizes.at("token_types"),
                             .norm_epsilon = epsilon};
  masked_network.reset();
  masked_network =
      torch_backend().load_encoder(config, HeldCheckpoint(tensors), {std::move(device), std::move(precision)});
  masked_network->load(HeldCheckpoint(tensors), {});
}

void load_writer(const Tensors& tensors, const Sizes& sizes, std::string device, std::string precision) {
  const Seq2SeqConfig::Sizes side{sizes.at("layers"), sizes.at("heads"), sizes.at("inner_width")};
  const Seq2SeqConfig config{.family = static_cast<Seq2SeqConfig::Family>(sizes.at("family")),
                             .encoder = side,
                             .decoder = side,
                             .width = sizes.at("width"),
                             .vocabulary = sizes.at("vocabulary"),
                             .positions = sizes.at("positions")};
  text_network =
      torch_backend().load_text_network(config, HeldCheckpoint(tensors), {std::move(device), std::move(precision)});
}

/// Each has its slot in the middle, and its first token for a target.
std::vector<MaskedSequence> sequences_of(const Rows& rows, bool with_targets = false) {
  std::vector<MaskedSequence> batch;
  for (const auto& ids : rows) {
    batch.push_back({{ids.begin(), ids.end()}, ids.size(), ids.size() / 2, {}, 1});
    if (with_targets) batch.back().target.push_back(batch.back().ids.front());
  }
  return batch;
}

void append_scores(std::vector<float>& scores, const std::vector<std::vector<ScoredToken>>& rows) {
  for (const auto& row : rows) std::ranges::transform(row, std::back_inserter(scores), &ScoredToken::score);
}

at::Tensor logits(const Rows& rows) {
  return at::tensor(masked_network->logits_at_slots(sequences_of(rows))).view({std::ssize(rows), -1});
}

at::Tensor states(const Rows& rows, std::int64_t layers) {
  std::vector<MaskedSequence> batch = sequences_of(rows);
  for (MaskedSequence& sequence : batch) {
    sequence.mask = 1;
    sequence.masks = sequence.ids.size() - 1;
  }
  return at::tensor(masked_network->states(batch, 1, static_cast<std::size_t>(layers)));
}

/// The 20 highest probabilities of each.
at::Tensor predict(const Rows& rows) {
  std::vector<float> scores;
  append_scores(scores, masked_network->predict(sequences_of(rows), 20));
  return at::tensor(scores);
}

/// The 20 highest log-probabilities of each with an injection, then the losses of token 1.
at::Tensor log_probabilities(const Rows& rows, const std::vector<std::int64_t>& words) {
  std::vector<float> scores;
  append_scores(scores, masked_network->predict_injected(sequences_of(rows, true), words, 20));
  std::ranges::copy(masked_network->losses(sequences_of(rows), std::vector(rows.size(), std::vector<TokenId>{1})),
                    std::back_inserter(scores));
  return at::tensor(scores);
}

/// The 20 highest log-probabilities at each step, as each source is made to write its own first tokens.
at::Tensor write(const Rows& rows, std::int64_t steps) {
  std::vector<std::vector<TokenId>> sources;
  for (const auto& ids : rows) sources.emplace_back(ids.begin(), ids.end());
  const auto decoder = text_network->start(sources, static_cast<std::size_t>(steps));
  std::vector<float> scores;
  for (std::int64_t step = 0; step < steps; ++step) {
    std::vector<Decoder::Node> nodes;
    nodes.reserve(sources.size());
    for (const auto& source : sources) nodes.push_back({nodes.size(), step - 1, source.at(step)});
    append_scores(scores, decoder->step(nodes, 20));
  }
  return at::tensor(scores);
}

TORCH_LIBRARY(lexgrid, library) {
  library.def("precisions", [](const std::string& device) { return torch_backend().precisions(device); });
  library.def("load_encoder", load_encoder).def("load_writer", load_writer);
  library.def("logits", logits).def("states", states).def("predict", predict);
  library.def("log_probabilities", log_probabilities).def("write", write);
}

}  // namespace
}  // namespace lexgrid
