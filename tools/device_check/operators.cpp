#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <numeric>
#include <utility>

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

ConfigFile config_file_of(const Numbers& numbers, const Texts& texts) {
  std::map<std::string, ConfigFile::Value> values;
  for (const auto& entry : numbers) values[entry.key()] = entry.value();
  for (const auto& entry : texts) values[entry.key()] = entry.value();
  return ConfigFile(values);
}

void load(const Tensors& tensors, const Numbers& numbers, const Texts& texts, std::string device,
          std::string precision) {
  const ConfigFile file = config_file_of(numbers, texts);
  const HeldCheckpoint checkpoint(tensors);
  const Processor processor{std::move(device), std::move(precision)};
  torch_backend().check(processor);
  masked_network.reset();
  text_network.reset();
  if (model_kind(file) != ModelKind::masked) {
    text_network = torch_backend().load_text_network(text_config(file), checkpoint, processor);
  } else {
    masked_network = torch_backend().load_encoder(encoder_config(file), checkpoint, processor);
    masked_network->load(checkpoint, {});
  }
}

at::Tensor read_embeddings(const Tensors& tensors, const Numbers& numbers, const Texts& texts) {
  return at::tensor(
      torch_backend().read_embeddings(encoder_config(config_file_of(numbers, texts)), HeldCheckpoint(tensors)));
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

std::vector<TokenId> all_tokens(std::int64_t vocabulary) {
  std::vector<TokenId> all(static_cast<std::size_t>(vocabulary));
  std::iota(all.begin(), all.end(), 0);
  return all;
}

/// The log-probability of every token at each slot.
at::Tensor log_probabilities(const Rows& rows, std::int64_t vocabulary) {
  return at::tensor(
      masked_network->log_probabilities(sequences_of(rows), std::vector(rows.size(), all_tokens(vocabulary))));
}

/// The same by way of the stored distributions, at each of so many masks.
at::Tensor read_slots(const Rows& rows, std::int64_t vocabulary, std::int64_t masks) {
  std::vector<MaskedSequence> batch = sequences_of(rows);
  for (MaskedSequence& sequence : batch) sequence.masks = static_cast<std::size_t>(masks);
  std::vector<float> distributions = masked_network->distributions(batch);
  return at::tensor(masked_network->look_up(distributions, all_tokens(vocabulary)));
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

/// Makes each source write its own first tokens, half of them in one pass and then one at a time. Returns what each
/// call of NextTokens says after them.
at::Tensor write(const Rows& rows, std::int64_t steps, std::int64_t vocabulary) {
  std::vector<std::vector<TokenId>> sources;
  for (const auto& ids : rows) sources.emplace_back(ids.begin(), ids.end());
  const auto decoder = text_network->start(sources);
  std::vector<std::uint8_t> first_half(static_cast<std::size_t>(vocabulary));
  std::fill_n(first_half.begin(), vocabulary / 2, 1);
  std::vector<std::int64_t> last_nodes(sources.size(), -1);
  std::int64_t node = 0;
  std::vector<float> scores;
  for (std::int64_t first = 0, end = steps / 2; end <= steps; first = end++) {
    std::vector<Decoder::Node> nodes;
    std::vector<NextTokens::Cell> cells;
    for (std::size_t source = 0; source < sources.size(); ++source) {
      for (std::int64_t step = first; step < end; ++step)
        nodes.push_back({source, std::exchange(last_nodes[source], node++), sources[source].at(step), step + 1 == end});
      cells.push_back({source, sources[source].at(end)});
    }
    const auto next = decoder->extend(nodes);
    for (const auto& row : next->likeliest(20, first_half))
      std::ranges::transform(row, std::back_inserter(scores), &ScoredToken::score);
    std::ranges::copy(next->look_up(cells), std::back_inserter(scores));
    std::ranges::copy(next->any_of(first_half), std::back_inserter(scores));
  }
  return at::tensor(scores);
}

/// Scores words as the feature `likelihood` does. Each prompt follows the examples, which are read once, and is
/// followed by every word. Returns the log-probability of each piece of each word after each prompt.
at::Tensor likelihood(const std::vector<std::int64_t>& examples, const Rows& prompts, const Rows& words) {
  const auto decoder = text_network->start({});
  std::vector<Decoder::Node> nodes;
  std::int64_t kept = 0;
  const auto add = [&](std::int64_t parent, std::int64_t token, bool is_asked) {
    nodes.push_back({0, parent, static_cast<TokenId>(token), is_asked});
    return kept + std::ssize(nodes) - 1;
  };
  for (const std::int64_t token : examples) add(std::ssize(nodes) - 1, token, false);
  decoder->extend(nodes);
  kept = std::ssize(examples);
  std::vector<float> scores;
  for (const auto& prompt : prompts) {
    decoder->keep_first(examples.size());
    nodes.clear();
    std::int64_t slot = kept - 1;
    for (const std::int64_t& token : prompt) slot = add(slot, token, &token == &prompt.back());
    std::vector<NextTokens::Cell> cells;
    std::size_t last_row = 0;
    for (const auto& pieces : words) {
      std::int64_t node = slot;
      for (std::size_t i = 0; i < pieces.size(); ++i) {
        if (i > 0) node = add(node, pieces[i - 1], true);
        cells.push_back({i == 0 ? 0 : ++last_row, static_cast<TokenId>(pieces[i])});
      }
    }
    std::ranges::copy(decoder->extend(nodes)->look_up(cells), std::back_inserter(scores));
  }
  return at::tensor(scores);
}

std::span<float> values_of(const at::Tensor& matrix) {
  return {matrix.data_ptr<float>(), static_cast<std::size_t>(matrix.numel())};
}

/// Each row of `left` times each row of `right`, a row on each thread.
at::Tensor dot_products(const at::Tensor& left, const at::Tensor& right) {
  const at::Tensor products = left.new_empty({left.size(0), right.size(0)});
  torch_backend().for_each(left.size(0), [&](std::size_t number) {
    const auto row = static_cast<std::int64_t>(number);
    torch_backend().dot_products(values_of(left[row]), values_of(right), left.size(1), values_of(products[row]));
  });
  return products;
}

/// The weights and the bias of each of two classes.
at::Tensor fit_head(const at::Tensor& inputs, const std::vector<std::int64_t>& labels) {
  return at::tensor(torch_backend().fit_head({values_of(inputs), labels, {{0}, {1}}, 2})).view({2, -1});
}

std::vector<std::string> all_model_types() {
  return {model_types(ModelKind::masked), model_types(ModelKind::seq2seq), model_types(ModelKind::causal)};
}

TORCH_LIBRARY(lexgrid, library) {
  library.def("version", [] { return torch_backend().version(); });
  library.def("devices", [] { return torch_backend().devices(); });
  library.def("threads", [] { return std::int64_t{torch_backend().use_threads(0)}; });
  library.def("precisions", [](const std::string& device) { return torch_backend().precisions(device); });
  library.def("free_memory",
              [](const std::string& device) { return static_cast<std::int64_t>(torch_backend().free_memory(device)); });
  library.def("model_types", all_model_types).def("load", load).def("read_embeddings", read_embeddings);
  library.def("states", states).def("predict", predict).def("log_probabilities", log_probabilities);
  library.def("read_slots", read_slots).def("write", write).def("likelihood", likelihood);
  library.def("dot_products", dot_products).def("fit_head", fit_head);
}

}  // namespace
}  // namespace lexgrid
