#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "models/networks/architectures/model_config.h"

// The networks as the rest of the program sees them, with no tensors. Failures throw std::runtime_error.
namespace lexgrid {

/// Thrown when a batch does not fit in memory. A smaller one may succeed.
class OutOfMemory : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Processor {
  /// Such as "cpu" or "cuda:1".
  std::string device = "cpu";
  std::string precision = "fp32";
};

struct StoredTensor {
  enum class Type { float32, float16, bfloat16 };

  Type type = Type::float32;
  std::vector<std::int64_t> shape;
};

/// Named weights on disk.
class Checkpoint {
 public:
  virtual ~Checkpoint() = default;

  virtual std::optional<StoredTensor> find(const std::string& name) const = 0;
  /// Copies a tensor that `find` knows, in row-major order, into a buffer of its size.
  virtual void read(const std::string& name, std::span<char> buffer) const = 0;
};

/// How much of a masked network to load, beside its embeddings.
struct EncoderParts {
  /// How many of the lowest layers. A number beyond the last stands for all.
  std::size_t layers = std::numeric_limits<std::size_t>::max();
  /// Without its output head, a network gives states alone.
  bool head = true;
};

struct MaskedSequence {
  std::vector<TokenId> ids;
  /// Tokens from this place on have type 1.
  std::size_t second_segment = 0;
  /// The place of the slot.
  std::size_t mask = 0;
  /// For an injection: the pieces whose embeddings draw the prediction, and what their similarity is divided by.
  std::vector<TokenId> target;
  double temperature = 0;
  /// How many tokens stand in the slot. Only `hidden_states` and `distributions` take more than one.
  std::size_t masks = 1;
};

struct ScoredToken {
  TokenId id = 0;
  float score = 0;
};

struct LikelyToken {
  TokenId id = 0;
  double probability = 0;
};

/// A masked language model. The sequences of a call run as one batch, and may differ in length.
class MaskedNetwork {
 public:
  virtual ~MaskedNetwork() = default;

  /// Reads those of the parts that it does not have yet. `hidden_states` needs the layers that it runs, and the other
  /// methods need all parts.
  virtual void load(const Checkpoint& checkpoint, EncoderParts parts) = 0;

  /// A row for each token of a slot: the mean of the outputs of these layers, counted from 1.
  virtual std::vector<float> hidden_states(std::span<const MaskedSequence> batch, std::size_t first_layer,
                                           std::size_t last_layer) const = 0;

  /// The likeliest tokens at each sequence's mask, best first. Either all sequences have a target to inject, or none
  /// has. With targets, `words` gives for each token the one that its probability is added to, or -1 to leave it out.
  virtual std::vector<std::vector<LikelyToken>> predict(std::span<const MaskedSequence> batch, std::size_t count,
                                                        std::span<const std::int64_t> words) const = 0;

  /// The log-probability of each of a sequence's `tokens` at its mask, one sequence after another.
  virtual std::vector<float> log_probabilities(std::span<const MaskedSequence> batch,
                                               std::span<const std::vector<TokenId>> tokens) const = 0;

  /// The distribution at each mask of the batch, in a row that is small enough to store: what the output matrix
  /// multiplies, then the logarithm of the softmax's divisor.
  virtual std::vector<float> distributions(std::span<const MaskedSequence> batch) const = 0;
  /// The log-probabilities of the tokens in such rows, which it only reads: a row for each, and a column for each
  /// token.
  virtual std::vector<float> look_up(std::span<float> distributions, std::span<const TokenId> tokens) const = 0;
};

/// A byte for each token of a model's vocabulary, which is 1 for those in the set.
using TokenSet = std::span<const std::uint8_t>;

/// The log-probabilities of the token that comes next, in a row for each node that was asked about.
class NextTokens {
 public:
  struct Cell {
    std::size_t row = 0;
    TokenId token = 0;
  };

  virtual ~NextTokens() = default;

  /// The likeliest tokens of each row, best first. Unless `among` is empty, only its tokens are considered.
  virtual std::vector<std::vector<ScoredToken>> likeliest(std::size_t count, TokenSet among) const = 0;
  virtual std::vector<float> look_up(std::span<const Cell> cells) const = 0;
  /// For each row, the log-probability that the token is one of these.
  virtual std::vector<float> any_of(TokenSet tokens) const = 0;
};

/// Reads trees of tokens from left to right: a node sees itself, its ancestors, and its source if there is an encoder.
/// Nodes are numbered from 0 as they are added. On a CPU, a node's result does not depend on any other node.
class Decoder {
 public:
  struct Node {
    std::size_t source = 0;
    /// -1 for a root. It may have been added in the same call.
    std::int64_t parent = -1;
    TokenId token = 0;
    /// Whether the token after it is asked about.
    bool is_asked = true;
  };

  virtual ~Decoder() = default;

  /// Adds nodes in one pass. Those of a source must stand together. If it throws, it has added none.
  virtual std::unique_ptr<NextTokens> extend(std::span<const Node> nodes) = 0;
  /// Forgets all nodes but the first `count`.
  virtual void keep_first(std::size_t count) = 0;
};

/// A causal model, or an encoder with a decoder.
class TextNetwork {
 public:
  virtual ~TextNetwork() = default;

  /// Encodes the sources, of which a causal model takes none. The network must outlive the decoder.
  virtual std::unique_ptr<Decoder> start(std::span<const std::vector<TokenId>> sources) const = 0;
};

/// Examples for a linear classifier in which the score of a class is the sum of those of its attributes.
struct HeadProblem {
  /// One row for each label. It is only read.
  std::span<float> inputs;
  std::span<const std::int64_t> labels;
  /// The attributes of each class.
  std::vector<std::vector<std::size_t>> classes;
  std::size_t attributes = 0;
  std::uint64_t seed = 0;
};

class Backend {
 public:
  virtual ~Backend() = default;

  virtual std::string version() const = 0;
  /// The devices that this machine has.
  virtual std::vector<std::string> devices() const = 0;
  virtual std::vector<std::string> precisions(const std::string& device) const = 0;
  /// Throws, with the choices, for a device that is absent or a precision that it cannot do.
  virtual void check(const Processor& processor) const = 0;
  /// How many more bytes the process could hold on the device. For a GPU it is the whole memory.
  virtual std::uint64_t free_memory(const std::string& device) const = 0;
  /// For the whole process; 0 leaves the number as it is, at first that of the job's CPUs. Returns the number in force.
  virtual int use_threads(int threads) const = 0;
  /// Reads the embeddings alone; MaskedNetwork::load reads the rest. No network keeps a reference to its checkpoint.
  virtual std::unique_ptr<MaskedNetwork> load_encoder(const EncoderConfig& config, const Checkpoint& checkpoint,
                                                      const Processor& processor) const = 0;
  virtual std::unique_ptr<TextNetwork> load_text_network(const TextConfig& config, const Checkpoint& checkpoint,
                                                         const Processor& processor) const = 0;
  /// One row for each token.
  virtual std::vector<float> read_embeddings(const EncoderConfig& config, const Checkpoint& checkpoint) const = 0;

  // These run on the CPU's threads.

  /// Calls `work` for each number below `count`, in no order.
  virtual void for_each(std::size_t count, const std::function<void(std::size_t)>& work) const = 0;
  /// Fills `products` with a row for each row of `left`: its product with each row of `right`, which stay as they are.
  virtual void dot_products(std::span<float> left, std::span<float> right, std::size_t width,
                            std::span<float> products) const = 0;
  /// Returns a row for each attribute: its weights, then its bias. The same seed gives the same rows, up to rounding.
  virtual std::vector<float> fit_head(const HeadProblem& problem) const = 0;
};

/// For programs that link lexgrid::networks. Others call load_backend().
const Backend& torch_backend();

}  // namespace lexgrid
