#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <numeric>

#include <ATen/ops/tensor.h>
#include <torch/library.h>

#include "models/networks/architectures/architectures.h"
#include "models/networks/backend.h"

// These operators hold one network at a time, made from the tensors and the configuration of a transformers model.
namespace lexgrid {
namespace {

using Tensors = c10::Dict<std::string, at::Tensor>;
using Numbers = c10::Dict<std::string, double>;
using Texts = c10::Dict<std::string, std::string>;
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

void load(const Tensors& tensors, const Numbers& numbers, const Texts& texts, std::string device,
          std::string precision) {
  std::map<std::string, ConfigFile::Value> values;
  for (const auto& entry : numbers) values[entry.key()] = entry.value();
  for (const auto& entry : texts) values[entry.key()] = entry.value();
  const ConfigFile file(values);
  const HeldCheckpoint checkpoint(tensors);
  const Processor processor{std::move(device), std::move(precision)};
  masked_network.reset();
  text_network.reset();
  if (writes_text(file.text("model_type"))) {
    text_network = torch_backend().load_text_network(seq2seq_config(file), checkpoint, processor);
  } else {
    masked_network = torch_backend().load_encoder(encoder_config(file), checkpoint, processor);
    masked_network->load(checkpoint, {});
  }
}

/// Each sequence has its slot in the middle, and its first token for a target.
std::vector<MaskedSequence> sequences_of(const Rows& rows, bool with_targets = false) {
  std::vector<MaskedSequence> batch;
  for (const auto& ids : rows) {
    batch.push_back({{ids.begin(), ids.end()}, ids.size(), ids.size() / 2, {}, 1});
    if (with_targets) batch.back().target.push_back(batch.back().ids.front());
  }
  return batch;
}

/// The log-probability of every token at each slot.
at::Tensor log_probabilities(const Rows& rows, std::int64_t vocabulary) {
  std::vector<TokenId> all(static_cast<std::size_t>(vocabulary));
  std::iota(all.begin(), all.end(), 0);
  return at::tensor(masked_network->log_probabilities(sequences_of(rows), std::vector(rows.size(), all)));
}

at::Tensor states(const Rows& rows, std::int64_t layers) {
  std::vector<MaskedSequence> batch = sequences_of(rows);
  for (MaskedSequence& sequence : batch) {
    sequence.mask = 1;
    sequence.masks = sequence.ids.size() - 1;
  }
  return at::tensor(masked_network->hidden_states(batch, 1, static_cast<std::size_t>(layers)));
}

/// The 20 highest log-probabilities at each slot. Targets are injected unless `words` is empty.
at::Tensor predict(const Rows& rows, const std::vector<std::int64_t>& words) {
  std::vector<double> scores;
  for (const auto& row : masked_network->predict(sequences_of(rows, !words.empty()), 20, words)) {
    for (const LikelyToken& prediction : row) scores.push_back(std::log(prediction.probability));
  }
  return at::tensor(scores).to(at::kFloat);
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
    for (const auto& row : decoder->step(nodes, 20))
      std::ranges::transform(row, std::back_inserter(scores), &ScoredToken::score);
  }
  return at::tensor(scores);
}

TORCH_LIBRARY(lexgrid, library) {
  library.def("precisions", [](const std::string& device) { return torch_backend().precisions(device); });
  library.def("load", load).def("states", states).def("predict", predict);
  library.def("log_probabilities", log_probabilities).def("write", write);
}

}  // namespace
}  // namespace lexgrid
