#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

// The networks as the rest of the program sees them, with no tensors. Failures throw std::runtime_error.
namespace lexgrid {

using TokenId = std::int32_t;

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

struct EncoderConfig {
  /// Families compute alike, and differ in their tensors' names.
  enum class Family { bert, roberta, distilbert };
  enum class Activation { gelu, gelu_tanh, relu };

  Family family = Family::bert;
  Activation activation = Activation::gelu;
  std::int64_t layers = 0;
  std::int64_t heads = 0;
  std::int64_t width = 0;
  std::int64_t inner_width = 0;
  std::int64_t vocabulary = 0;
  std::int64_t positions = 0;
  std::int64_t first_position = 0;
  /// 0 where the family has no token types.
  std::int64_t token_types = 0;
  double norm_epsilon = 0;
  /// The output matrix is the input embeddings.
  bool tied = true;

  std::size_t max_tokens() const { return static_cast<std::size_t>(positions - first_position); }
};

struct MaskedSequence {
  std::vector<TokenId> ids;
  /// Tokens from this place on have type 1.
  std::size_t second_segment = 0;
  std::size_t mask = 0;
};

struct ScoredToken {
  TokenId id = 0;
  float probability = 0;
};

class MaskedNetwork {
 public:
  virtual ~MaskedNetwork() = default;

  /// The likeliest tokens at each sequence's mask, best first. The sequences run as one batch, without padding.
  virtual std::vector<std::vector<ScoredToken>> predict(std::span<const MaskedSequence> batch,
                                                        std::size_t count) const = 0;
};

class Backend {
 public:
  virtual ~Backend() = default;

  virtual std::string version() const = 0;
  /// Throws unless the device, such as "cpu" or "cuda:1", is present.
  virtual void check_device(const std::string& device) const = 0;
  /// For the whole process; 0 leaves the number as it is. Returns the number in force.
  virtual int use_threads(int threads) const = 0;
  /// The network keeps no reference to the checkpoint.
  virtual std::unique_ptr<MaskedNetwork> load_encoder(const EncoderConfig& config, const Checkpoint& checkpoint,
                                                      const std::string& device) const = 0;
};

/// For programs that link lexgrid::networks. Others call load_backend().
const Backend& torch_backend();

}  // namespace lexgrid
